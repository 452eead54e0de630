import { describePermission, type Permission, PermissionSet, permissionsIn } from '../../inputs/olm/permissions';
import * as kinds from '../../kubernetes/kinds';
import { canonicalOf } from '../../manifests/canonical';
import { describeObject, type Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { type Reference, referencesOf, resolveReference } from '../../manifests/references';
import { listAt, textAt } from '../../support/fields';
import { groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { listed } from '../../support/wording';
import { labelsOf } from '../../views/clusters';
import { extensionsIn } from '../../views/operators/extensions';
import { Impact } from '../change';
import type { Comparison } from '../comparison';
import { referencesTo } from '../membership';
import { risk } from '../risks';
import { isInNewNamespace } from './by-kind';
import type { Verdict } from './verdict';

const BINDINGS: readonly string[] = [kinds.CLUSTER_ROLE_BINDING, kinds.ROLE_BINDING];
const ROLES: readonly string[] = [kinds.CLUSTER_ROLE, kinds.ROLE];

/** A user, group or service account on one cluster. */
interface Subject {
  readonly kind: string;
  readonly namespace?: string;
  readonly name: string;
}

function subjectsOf({ json, namespace: own }: Manifest): Subject[] {
  return listAt(json, 'subjects').map((subject) => {
    const [kind = '', name = '', namespace = own] = ['kind', 'name', 'namespace'].map((key) => textAt(subject, key));
    return { kind, name, namespace: kind === kinds.SERVICE_ACCOUNT ? namespace : undefined };
  });
}

const keyOf = ({ target }: Manifest, subject: Subject): string => `${target.name} ${describeObject(subject)}`;

const bindingsBySubject = derived((side: ManifestSet) =>
  groupBy(
    BINDINGS.flatMap((kind) => side.ofKind(kind)).flatMap((binding) =>
      subjectsOf(binding).map((subject) => ({ binding, subject })),
    ),
    ({ binding, subject }) => keyOf(binding, subject),
  ),
);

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

/** Whether a permission leads to more than it names. */
function isPowerful({ namespace, verb, resource, name }: Permission): boolean {
  if (namespace === undefined || resource.includes('*') || /^(\*|all of|bind|escalate|impersonate)$/.test(verb))
    return true;
  return name === undefined && /^(secrets|serviceaccounts\/token|pods\/(attach|exec))$/.test(resource);
}

/** What each subject of a binding may now do, and could not before. A new account's plain rights are no gain. */
function gainsThrough(comparison: Comparison, binding: Manifest): { holder: string; gained: Permission[] }[] {
  const { before, after, pairs } = comparison;
  const granted = grantedBy(after, binding);
  return subjectsOf(binding).flatMap((subject) => {
    const former = bindingsBySubject(before).get(keyOf(binding, subject)) ?? [];
    const held = new PermissionSet(former.flatMap((each) => grantedBy(before, each.binding)));
    const gained = granted.filter((permission) => !held.widest(permission));
    const account = after.find(binding.target, subject.kind, subject.name, subject.namespace);
    const isNew = account?.provided === false && !pairs.otherOf(account) && account.name !== 'default';
    if (gained.length === 0 || (isNew && (isInNewNamespace(comparison, binding) || !gained.some(isPowerful))))
      return [];
    const extension = extensionsByAccount(after).get(keyOf(binding, subject))?.[0];
    return { holder: extension ? `the installer of ${extension.object.name}` : describeObject(subject), gained };
  });
}

const extensionsByAccount = derived((side: ManifestSet) =>
  groupBy(extensionsIn(side), ({ object, namespace, accountName: name = '' }) =>
    keyOf(object, { kind: kinds.SERVICE_ACCOUNT, namespace, name }),
  ),
);

/** What a role gains for holders that are not in the files: those bound elsewhere, and the roles that aggregate it. */
function gainsOfRole({ pairs }: Comparison, role: Manifest): { holder: string; gained: Permission[] }[] {
  const former = pairs.otherOf(role);
  const isAggregated = Object.keys(labelsOf(role)).some((label) => label.includes('aggregate'));
  if (!ROLES.includes(role.groupKind) || !(former || isAggregated)) return [];
  const [had, has] = [former, role].map((each) =>
    each ? permissionsIn(listAt(canonicalOf(each), 'rules'), each.namespace) : [],
  );
  const held = new PermissionSet(had);
  const gained = has.filter((permission) => !held.widest(permission));
  return gained.length > 0 ? [{ holder: 'whoever has this role', gained }] : [];
}

/** A new or edited role or binding that lets someone do what they could not before. */
export function judgeWidening(comparison: Comparison, object: Manifest): Verdict | undefined {
  const bindings = bindingsThrough(comparison, object);
  const bound = bindings.flatMap((binding) => gainsThrough(comparison, binding));
  const gains = bindings.length > 0 ? bound : gainsOfRole(comparison, object);
  if (gains.length === 0) return undefined;
  const holders = listed([...new Set(gains.map(({ holder }) => holder))]);
  const through = BINDINGS.includes(object.groupKind) ? `, through ${roleReference(object)?.name}` : '';
  return {
    impact: Impact.SAFE,
    summary: `Widens what ${holders} may do${through}.`,
    risks: risk('broader-rbac', 'Check that each new right is meant.'),
    grants: describeGrants(gains.flatMap(({ gained }) => gained)),
  };
}

function describeGrants(permissions: readonly Permission[]): string[] {
  const bySubject = groupBy(permissions, (permission) => describePermission({ ...permission, verb: '' }));
  return [...bySubject.values()].map((same) =>
    describePermission({ ...same[0], verb: [...new Set(same.map(({ verb }) => verb))].join(', ') }),
  );
}
