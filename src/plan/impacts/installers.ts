import { describePermission, type Permission, PermissionSet, permissionsIn } from '../../inputs/olm/permissions';
import * as kinds from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { type Reference, referencesOf, resolveReference } from '../../manifests/references';
import { listAt } from '../../support/fields';
import { groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { Impact } from '../change';
import type { Comparison } from '../comparison';
import { keyOf, referencesTo } from '../membership';
import type { Verdict } from './verdict';

const BINDINGS: readonly string[] = [kinds.CLUSTER_ROLE_BINDING, kinds.ROLE_BINDING];
const ROLES: readonly string[] = [kinds.CLUSTER_ROLE, kinds.ROLE];

function accountsOf(object: Manifest): string[] {
  return referencesOf(object)
    .filter(({ groupKind }) => groupKind === kinds.SERVICE_ACCOUNT)
    .map(keyOf);
}

function byAccount(objects: readonly Manifest[]): (account: string) => Manifest[] {
  const uses = objects.flatMap((object) => accountsOf(object).map((account) => ({ account, object })));
  const index = groupBy(uses, ({ account }) => account);
  return (account) => index.get(account)?.map(({ object }) => object) ?? [];
}

const bindingsOf = derived((side: ManifestSet) => byAccount(BINDINGS.flatMap((kind) => side.ofKind(kind))));
const extensionsOf = derived((side: ManifestSet) => byAccount(side.ofKind(kinds.CLUSTER_EXTENSION)));

function roleReference(binding: Manifest): Reference | undefined {
  return referencesOf(binding).find(({ groupKind }) => ROLES.includes(groupKind));
}

/** What a binding grants. A role whose rules are not at hand counts as one permission, by its name. */
function grantedBy(side: ManifestSet, binding: Manifest): Permission[] {
  const reference = roleReference(binding);
  if (!reference) return [];
  const { namespace } = binding;
  const role = resolveReference(side, reference);
  if (role && !role.provided && !role.json.aggregationRule) return permissionsIn(listAt(role.json, 'rules'), namespace);
  return reference.name === 'cluster-admin'
    ? permissionsIn([{ verbs: ['*'], apiGroups: ['*'], resources: ['*'] }], namespace)
    : [{ namespace, verb: 'all of', group: '', resource: reference.kind, name: reference.name }];
}

/** Returns the bindings that grant a change to a role or binding. If both changed, only the role reports it. */
function bindingsThrough({ after, pairs, editsOf }: Comparison, object: Manifest): Manifest[] {
  if (ROLES.includes(object.groupKind)) return referencesTo(after, object).map(({ from }) => from);
  const reference = BINDINGS.includes(object.groupKind) ? roleReference(object) : undefined;
  if (!reference) return [];
  const role = resolveReference(after, reference);
  return role && !role.provided && (!pairs.otherOf(role) || editsOf(role).length > 0) ? [] : [object];
}

/** A new or edited role or binding that lets an extension's installer do what it could not before. */
export function judgeWidening(comparison: Comparison, object: Manifest): Verdict | undefined {
  const { before, after } = comparison;
  const gains = bindingsThrough(comparison, object).flatMap((binding) =>
    accountsOf(binding).flatMap((account) => {
      const [extension] = extensionsOf(after)(account);
      if (!extension) return [];
      const held = new PermissionSet(bindingsOf(before)(account).flatMap((each) => grantedBy(before, each)));
      const gained = grantedBy(after, binding).filter((permission) => !held.widest(permission));
      return gained.length > 0 ? [{ extension, gained, role: roleReference(binding)?.name }] : [];
    }),
  );
  if (gains.length === 0) return undefined;
  const installers = [...new Set(gains.map(({ extension }) => extension.name))].join(' and ');
  const through = BINDINGS.includes(object.groupKind) ? `, through ${gains[0].role}` : '';
  return {
    impact: Impact.SAFE,
    summary: `Widens what the installer of ${installers} may do${through}.`,
    grants: describeGrants(gains.flatMap(({ gained }) => gained)),
  };
}

function describeGrants(permissions: readonly Permission[]): string[] {
  const bySubject = groupBy(permissions, (permission) => describePermission({ ...permission, verb: '' }));
  return [...bySubject.values()].map((same) =>
    describePermission({ ...same[0], verb: [...new Set(same.map(({ verb }) => verb))].join(', ') }),
  );
}
