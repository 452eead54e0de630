import type { ApiObject } from 'cdk8s';
import type { Construct } from 'constructs';
import { ServiceAccount } from '../../imports/core_v1';
import { ClusterRole, ClusterRoleBinding, Role, RoleBinding } from '../../imports/rbac_v1';
import type { Bundle } from '../inputs/olm/bundle';
import { grantsFor, type InstallerGrant } from '../inputs/olm/installer-grants';
import { installerNeeds, ownerNeeds } from '../inputs/olm/installer-needs';
import { PermissionSet, permissionsIn } from '../inputs/olm/permissions';
import { withPowers } from '../inputs/olm/powers';
import { RBAC_GROUP, type Site } from '../inputs/olm/render';
import { entryOf, groupBy } from '../support/maps';
import { derived } from '../support/on-first-use';
import type { PermissionSource } from './installer-permissions';

/** What an installer is for. */
export interface InstallerSpec {
  readonly extensionName: string;
  readonly accountName?: string;
  readonly site: Site;
  readonly source: PermissionSource;
  readonly bundle?: Bundle;
  readonly upgradesFrom: readonly Bundle[];
}

/** The account with which OLM installs one extension, and what was written for it. */
export interface Installer {
  readonly accountName?: string;
  readonly account?: ApiObject;
  readonly rbac: ApiObject[];
  readonly grants: readonly InstallerGrant[];
}

export function addInstaller(scope: Construct, spec: InstallerSpec): Installer {
  const { extensionName, site, source } = spec;
  if (!site.release.usesInstaller) return { rbac: [], grants: [] };
  if (source.from === 'account') return { accountName: source.name, rbac: [], grants: [] };

  const name = `${extensionName}-installer`;
  const accountName = spec.accountName ?? name;
  const account = new ServiceAccount(scope, 'account', { metadata: { name: accountName, namespace: site.namespace } });
  const subjects = [{ kind: 'ServiceAccount', name: accountName, namespace: site.namespace }];
  const bindInCluster = (role: string): ApiObject =>
    new ClusterRoleBinding(scope, 'cluster-role-binding', {
      // A binding cannot change its role, so this one must not share a name with the one that may replace it.
      metadata: { name: role === name ? name : `${name}-${role}` },
      roleRef: { apiGroup: RBAC_GROUP, kind: 'ClusterRole', name: role },
      subjects,
    });
  if (source.from === 'cluster-admin')
    return { accountName, account, rbac: [bindInCluster('cluster-admin')], grants: [] };

  const grants = source.from === 'rules' ? givenGrants(source, spec) : derivedGrants(spec);
  const rbac = [...groupBy(grants, ({ namespace }) => namespace)].flatMap(([namespace, held]) => {
    const role = { metadata: { name, namespace }, rules: held.map(({ rule }) => rule) };
    if (namespace === undefined) return [new ClusterRole(scope, 'cluster-role', role), bindInCluster(name)];
    const roleRef = { apiGroup: RBAC_GROUP, kind: 'Role', name };
    return [
      new Role(scope, `role-in-${namespace}`, role),
      new RoleBinding(scope, `role-binding-in-${namespace}`, { metadata: role.metadata, roleRef, subjects }),
    ];
  });
  return { accountName, account, rbac, grants };
}

function givenGrants(
  source: PermissionSource & { from: 'rules' },
  { extensionName, site }: InstallerSpec,
): InstallerGrant[] {
  const reasons = ['It was given to InstallerPermissions.fromRules().'];
  const given = new PermissionSet(permissionsIn(source.rules));
  return [
    ...source.rules.map((rule) => ({ rule, reasons })),
    ...grantsFor(ownerNeeds(extensionName, site.release).filter((need) => !given.widest(need))),
    ...source.namespaceRules.map((rule) => ({ namespace: site.namespace, rule, reasons })),
  ];
}

const grantsByNeeds = derived<object, Map<string, InstallerGrant[]>>(() => new Map());

function derivedGrants({ extensionName, site, bundle, upgradesFrom }: InstallerSpec): InstallerGrant[] {
  const needs = bundle ? installerNeeds(bundle, upgradesFrom, site) : [];
  return entryOf(grantsByNeeds(needs), extensionName, () =>
    withPowers(grantsFor([...needs, ...ownerNeeds(extensionName, site.release)]), needs),
  );
}
