import { SERVICE_ACCOUNT } from '../../../kubernetes/kinds';
import { describeObject, type Manifest } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { groupBy } from '../../../support/maps';
import { type Extension, extensionsIn } from '../../../views/operators/extensions';
import { installedBy } from '../../../views/operators/installations';
import { type IRule, Severity, type Violation } from '../../rule';

export const bundleObjectExists: IRule = {
  id: 'bundle-object-exists',
  severity: Severity.ERROR,
  summary: 'Nothing that a bundle installs is on the cluster already, the installer account included.',
  check(manifests) {
    if (extensionsIn(manifests).length === 0) return [];
    const others = manifests.provided.filter(({ _source }) => _source.providedBy?.kind !== 'ClusterExtension');
    const present = groupBy(others, keyOf);
    return extensionsIn(manifests).flatMap((extension) =>
      (installedBy(manifests).get(extension.object) ?? []).flatMap((installed) =>
        clash(extension, installed, writtenTwin(manifests, installed) ?? present.get(keyOf(installed))?.[0]),
      ),
    );
  },
};

function keyOf({ target, _identity }: Manifest): string {
  return `${target.name} ${_identity}`;
}

function writtenTwin(manifests: ManifestSet, { target, groupKind, name, namespace }: Manifest): Manifest | undefined {
  const found = manifests.find(target, groupKind, name, namespace);
  return found?.provided ? undefined : found;
}

function clash({ object, namespace, accountName }: Extension, installed: Manifest, twin?: Manifest): Violation[] {
  const consequence = 'OLM adopts nothing, so the install fails.';
  if (installed.groupKind === SERVICE_ACCOUNT && installed.name === accountName && installed.namespace === namespace) {
    const message = `The bundle has an account of its own named ${accountName}. ${consequence}`;
    return [{ object, field: 'spec.serviceAccount.name', message, fix: 'Give the installer account another name.' }];
  }
  if (!twin) return [];
  const message = `The bundle installs ${describeObject(installed)}, which also comes from ${twin.originOf()}. ${consequence}`;
  return [{ object, message, fix: 'Leave that object to the bundle.' }];
}
