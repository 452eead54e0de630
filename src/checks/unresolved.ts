import { isBuiltInNamespace } from '../core/namespaces';
import { CLUSTER_ROLE, NAMESPACE, SERVICE_ACCOUNT } from '../kubernetes/kinds';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { allReferences, type Reference, resolveReference } from '../manifests/references';
import { secretProducer } from '../manifests/secret-producers';
import { groupBy } from '../support/maps';
import { nearest } from '../support/nearest';
import { derived, remembered } from '../support/on-first-use';

/** How many names one run compares to find suggestions, so that a fleet of broken references stays linear. */
const SUGGESTION_BUDGET = 300_000;

const BUILT_IN_ROLE = /^(cluster-admin|admin|edit|view|system:.*|extension-apiserver-authentication-reader)$/;

function isOnEveryCluster({ from, groupKind, kind, name, namespace }: Reference): boolean {
  if (groupKind === NAMESPACE) return isBuiltInNamespace(name, from.target.olm);
  if (groupKind === SERVICE_ACCOUNT) return name === 'default';
  return (groupKind === CLUSTER_ROLE || (kind === 'Role' && namespace === 'kube-system')) && BUILT_IN_ROLE.test(name);
}

/** The references to objects that nothing writes, provides or produces. */
export const unresolvedReferences = derived((manifests: ManifestSet): readonly Reference[] =>
  allReferences(manifests).filter(
    (each) => !resolveReference(manifests, each) && !secretProducer(manifests, each) && !isOnEveryCluster(each),
  ),
);

// Each index is built when a reference first asks for it, which in a sound fleet few do.

const everything = derived((manifests: ManifestSet) => manifests.objects.concat(manifests.provided));
const byKind = derived((manifests: ManifestSet) => groupBy(everything(manifests), ({ groupKind }) => groupKind));
const byName = derived((manifests: ManifestSet) =>
  groupBy(everything(manifests), ({ target, name }) => `${target.name} ${name}`),
);
const byKindAndName = derived(
  (manifests: ManifestSet) =>
    new Map(everything(manifests).map((object) => [`${object.groupKind} ${object.name}`, object])),
);

const placeKey = (target: string, namespace = ''): string => `${target} ${namespace}`;

const byKindAndPlace = derived((manifests: ManifestSet) =>
  remembered((kind) => {
    const placeOf = ({ target, namespace }: Manifest): string => placeKey(target.name, namespace);
    const all = byKind(manifests).get(kind) ?? [];
    const unused = all.filter((object) => !object.provided && !referents(manifests).has(object));
    return { all: groupBy(all, placeOf), unused: groupBy(unused, placeOf) };
  }),
);
const referents = derived(
  (manifests: ManifestSet) => new Set(allReferences(manifests).map((each) => resolveReference(manifests, each))),
);
const kindsAmong = derived((objects: readonly Manifest[]) => new Set(objects.map(({ groupKind }) => groupKind)));
const suggestionBudget = derived<ManifestSet, { left: number }>(() => ({ left: SUGGESTION_BUDGET }));

/** The objects of any kind and namespace, on the same cluster, that have the name that a reference gives. */
export function namesakes(manifests: ManifestSet, { from, name }: Reference): readonly Manifest[] {
  return byName(manifests).get(`${from.target.name} ${name}`) ?? [];
}

/** An object of the kind and name that a reference gives, on any cluster. */
export function namesakeAnywhere(manifests: ManifestSet, { groupKind, name }: Reference): Manifest | undefined {
  return byKindAndName(manifests).get(`${groupKind} ${name}`);
}

/** The objects of the right kind where a reference looks: all, or the written ones that nothing refers to. */
export function neighbours(manifests: ManifestSet, reference: Reference, which: 'all' | 'unused'): readonly Manifest[] {
  const byPlace = byKindAndPlace(manifests)(reference.groupKind)[which];
  return byPlace.get(placeKey(reference.from.target.name, reference.namespace)) ?? [];
}

/** The name that a reference most likely meant. */
export function likelyName(manifests: ManifestSet, reference: Reference, which: 'all' | 'unused'): string | undefined {
  const candidates = neighbours(manifests, reference, which);
  if (candidates.length === 0 || (suggestionBudget(manifests).left -= candidates.length) < 0) return undefined;
  return nearest(
    reference.name,
    candidates.map(({ name }) => name),
  );
}

/** Whether an absent target is a prerequisite, and no mistake. */
export function mayLiveElsewhere(manifests: ManifestSet, reference: Reference): boolean {
  const { row, groupKind } = reference;
  if (!row.separable) return row.external === true;
  return (
    neighbours(manifests, reference, 'all').every(({ provided }) => provided) &&
    !kindsAmong(namesakes(manifests, reference)).has(groupKind)
  );
}
