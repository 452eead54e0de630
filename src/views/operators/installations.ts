import type { Bundle } from '../../inputs/olm/bundle';
import { installerNeeds, type Need } from '../../inputs/olm/installer-needs';
import { PermissionSet } from '../../inputs/olm/permissions';
import { RBAC_GROUP } from '../../inputs/olm/render';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { type SitedExtension, sitedExtensionsIn } from './extensions';

/** An extension that was given its bundle. */
export interface Installation extends SitedExtension {
  readonly bundle: Bundle;
  readonly upgradesFrom: readonly Bundle[];
}

export function installationsIn(manifests: ManifestSet): Installation[] {
  return sitedExtensionsIn(manifests).filter((extension): extension is Installation => extension.bundle !== undefined);
}

/** What each extension's bundle installs. A tree's record keeps this, so it is known without the bundle too. */
export const installedBy = derived((manifests: ManifestSet): ReadonlyMap<Manifest | undefined, Manifest[]> =>
  groupBy(manifests.provided, ({ _source }) => _source.providedBy),
);

export function hasDerivedRbac({ permissions, release }: Installation): boolean {
  return permissions === 'bundle' && release.usesInstaller;
}

/** The far-reaching things that an installer must be able to do, each as the need that causes it. */
export interface Powers {
  readonly admin?: Need;
  readonly escalate?: Need;
  readonly readSecrets?: Need;
}

export function powersOf(installation: Installation): Powers {
  return powersIn(installerNeeds(installation.bundle, installation.upgradesFrom, installation));
}

const powersIn = derived((needs: readonly Need[]): Powers => {
  const all = new PermissionSet(needs);
  const own = new PermissionSet(needs.filter(({ inherited }) => inherited));
  const roles = { group: RBAC_GROUP, resource: 'clusterroles' };
  const rewritesRoles = own.widest({ ...roles, verb: 'update' }) ?? own.widest({ ...roles, verb: 'patch' });
  const binds = own.widest({ group: RBAC_GROUP, resource: 'clusterrolebindings', verb: 'create' });
  const admin =
    (binds && own.widest({ ...roles, verb: 'bind', name: 'cluster-admin' })) ??
    (rewritesRoles && own.widest({ ...roles, verb: 'escalate' })) ??
    own.widest({ group: '', resource: 'users', verb: 'impersonate' }) ??
    needs.find(
      ({ verb, name, namespace, inherited }) => !inherited && verb === 'bind' && name === 'cluster-admin' && !namespace,
    );
  const secrets = { group: '', resource: 'secrets' };
  return {
    admin,
    escalate: all.widest({ ...roles, verb: 'escalate' }),
    readSecrets: ['list', 'watch', 'get'].map((verb) => all.widest({ ...secrets, verb })).find(Boolean),
  };
});
