import type { SourcedObject } from '../../files/object-reader';
import { groupKind, groupOf, namesOf, pluralOf } from '../../kubernetes/kinds';
import { compareVersions } from '../../kubernetes/semver';
import { listAt, textAt, valueAt } from '../../support/fields';
import { derived } from '../../support/on-first-use';
import { type Bundle, crdsOf, nameOf } from './bundle';
import { type Permission, permissionsIn } from './permissions';
import type { Release } from './releases';
import { RBAC_GROUP, renderBundle, type Site } from './render';

/** A permission that the installer account needs, and why. */
export interface Need extends Permission {
  readonly reason: string;
  /** Whether one of the bundle's own roles grants it. */
  readonly inherited?: boolean;
}

/** How the API server addresses a rendered object. */
export interface Address {
  readonly group: string;
  readonly resource: string;
  readonly namespace?: string;
  readonly name: string;
}

export function oldestFirst(bundles: readonly Bundle[]): Bundle[] {
  return [...bundles].sort((a, b) => compareVersions(a.version, b.version));
}

/** A node of the cache: the needs for one list of renderings, and the nodes of the lists that extend it. */
interface Memo {
  needs?: readonly Need[];
  readonly next: (rendering: object) => Memo;
}

function newMemo(): Memo {
  return { next: derived(newMemo) };
}

const memos = newMemo();

/**
 * Returns the permissions that OLM needs to reach `bundle`. Clusters that install it alike share one list. The oldest
 * of `upgradesFrom` is only replaced. The others can be steps on the way, so they are applied too.
 */
export function installerNeeds(bundle: Bundle, upgradesFrom: readonly Bundle[], site: Site): readonly Need[] {
  const memo = [bundle, ...upgradesFrom].reduce((known, each) => known.next(renderBundle(each, site)), memos);
  const [installed, ...steps] = oldestFirst(upgradesFrom);
  return (memo.needs ??= [
    ...[bundle, ...steps].flatMap((each) => needsToApply(renderBundle(each, site))),
    ...(installed ? needsToReplace(installed, site) : []),
  ]);
}

/** Every object gets an owner reference that blocks deletion, and an admission plugin guards those. */
export function ownerNeeds(extensionName: string, { revisionResource }: Release): Need[] {
  const need = { verb: 'update', group: 'olm.operatorframework.io', reason: 'OLM sets an owner on each object.' };
  return [
    { ...need, resource: 'clusterextensions/finalizers', name: extensionName },
    ...(revisionResource ? [{ ...need, resource: `${revisionResource}/finalizers` }] : []),
  ];
}

export function addressOf(object: SourcedObject, siblings: readonly SourcedObject[]): Address {
  const group = groupOf(String(object.json.apiVersion));
  const kind = String(object.json.kind);
  const crd = crdsOf(siblings).find(
    ({ json }) => textAt(json, 'spec.group') === group && textAt(json, 'spec.names.kind') === kind,
  )?.json;
  const known = namesOf(groupKind(group, kind));
  const namespaced = crd ? textAt(crd, 'spec.scope') !== 'Cluster' : known?.namespaced !== false;
  return {
    group,
    resource: textAt(crd, 'spec.names.plural') ?? known?.plural ?? pluralOf(kind),
    namespace: namespaced ? textAt(object.json, 'metadata.namespace') : undefined,
    name: nameOf(object),
  };
}

function needsToApply(objects: readonly SourcedObject[]): Need[] {
  return objects.flatMap((object) => {
    const address = addressOf(object, objects);
    const { group, resource, namespace, name } = address;
    const { kind } = object.json;
    return [
      ...needs(['list', 'watch'], { group, resource }, `OLM watches the bundle's ${resource} in the whole cluster.`),
      ...needs(
        ['create'],
        { group, resource, namespace },
        `OLM creates ${resource}, and RBAC cannot limit that by name.`,
      ),
      ...needs(['get', 'update', 'patch', 'delete'], address, `OLM manages the ${kind} ${name}.`),
      ...(group === RBAC_GROUP ? [...needsOfRole(object, address), ...needsOfBinding(object, address, objects)] : []),
    ];
  });
}

function needsToReplace(installed: Bundle, site: Site): Need[] {
  const objects = renderBundle(installed, site);
  return objects.flatMap((object) => {
    const reason = `An upgrade from ${installed.version.text} replaces or removes the ${object.json.kind} ${nameOf(object)}.`;
    return needs(['get', 'patch', 'delete'], addressOf(object, objects), reason);
  });
}

function needsOfRole({ json }: SourcedObject, { namespace, name }: Address): Need[] {
  const reason = `The ${json.kind} ${name} grants it, and nobody can grant what they lack.`;
  const held = permissionsIn(listAt(json, 'rules'), namespace).map((each) => ({ ...each, reason, inherited: true }));
  if (!valueAt(json, 'aggregationRule')) return held;
  const clusterRoles = { group: RBAC_GROUP, resource: 'clusterroles' };
  return [...held, ...needs(['escalate'], clusterRoles, `The ClusterRole ${name} has an aggregationRule.`)];
}

/**
 * Returns the need for `bind` on a binding's role. There is none if the bundle has the role and it aggregates nothing,
 * because the installer then holds its rules.
 */
function needsOfBinding({ json }: SourcedObject, binding: Address, objects: readonly SourcedObject[]): Need[] {
  const [kind, name] = [textAt(json, 'roleRef.kind'), textAt(json, 'roleRef.name')];
  if (!kind || !name) return [];
  const role = objects.find((each) => each.json.kind === kind && nameOf(each) === name);
  if (role && !valueAt(role.json, 'aggregationRule')) return [];
  const address = { group: RBAC_GROUP, resource: pluralOf(kind), namespace: binding.namespace, name };
  return needs(
    ['bind'],
    address,
    `The ${json.kind} ${binding.name} grants a role whose rules the bundle does not show.`,
  );
}

function needs(verbs: readonly string[], on: Omit<Permission, 'verb'>, reason: string): Need[] {
  return verbs.map((verb) => ({ ...on, verb, reason }));
}
