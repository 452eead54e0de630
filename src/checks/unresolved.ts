import { CLUSTER_ROLE, type GroupKind, NAMESPACE, SERVICE_ACCOUNT } from '../manifests/kinds';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { groupBy } from '../manifests/maps';
import { isBuiltInNamespace } from '../manifests/namespaces';
import { nearest } from '../manifests/nearest';
import { derived } from '../manifests/on-first-use';
import { allReferences, type Reference, resolveReference } from '../manifests/references';
import { secretProducer } from '../manifests/secret-producers';

/** How many names one run compares to find suggestions, so that a fleet of broken references stays linear. */
const SUGGESTION_BUDGET = 300_000;

const BUILT_IN_ROLE = /^(cluster-admin|admin|edit|view|system:.*|extension-apiserver-authentication-reader)$/;

function isOnEveryCluster({ groupKind, kind, name, namespace }: Reference): boolean {
  if (groupKind === NAMESPACE) return isBuiltInNamespace(name);
  if (groupKind === SERVICE_ACCOUNT) return name === 'default';
  return (groupKind === CLUSTER_ROLE || (kind === 'Role' && namespace === 'kube-system')) && BUILT_IN_ROLE.test(name);
}

/** The references to objects that nothing writes, provides or produces. */
export const unresolvedReferences = derived((manifests: ManifestSet): readonly Reference[] =>
  allReferences(manifests).filter(
    (each) => !resolveReference(manifests, each) && !secretProducer(manifests, each) && !isOnEveryCluster(each),
  ),
);

const placeKey = (target: string, kind: GroupKind, namespace = ''): string => `${target} ${kind} ${namespace}`;

const index = derived((manifests: ManifestSet) => {
  const all = [...manifests.objects, ...manifests.provided];
  const placeOf = ({ target, groupKind, namespace }: Manifest): string => placeKey(target.name, groupKind, namespace);
  const used = new Set(allReferences(manifests).map((reference) => resolveReference(manifests, reference)));
  return {
    byName: groupBy(all, ({ target, name }) => `${target.name} ${name}`),
    byKindAndName: new Map(all.map((object) => [`${object.groupKind} ${object.name}`, object])),
    byPlace: groupBy(all, placeOf),
    unusedByPlace: groupBy(
      manifests.objects.filter((object) => !used.has(object)),
      placeOf,
    ),
    budget: SUGGESTION_BUDGET,
  };
});

/** The objects of any kind and namespace, on the same cluster, that have the name that a reference gives. */
export function namesakes(manifests: ManifestSet, { from, name }: Reference): readonly Manifest[] {
  return index(manifests).byName.get(`${from.target.name} ${name}`) ?? [];
}

/** An object of the kind and name that a reference gives, on any cluster. */
export function namesakeAnywhere(manifests: ManifestSet, { groupKind, name }: Reference): Manifest | undefined {
  return index(manifests).byKindAndName.get(`${groupKind} ${name}`);
}

/** The objects of the right kind where a reference looks: all, or the written ones that nothing refers to. */
export function neighbours(manifests: ManifestSet, reference: Reference, which: 'all' | 'unused'): readonly Manifest[] {
  const { byPlace, unusedByPlace } = index(manifests);
  const place = placeKey(reference.from.target.name, reference.groupKind, reference.namespace);
  return (which === 'all' ? byPlace : unusedByPlace).get(place) ?? [];
}

/** The name that a reference most likely meant. */
export function likelyName(manifests: ManifestSet, reference: Reference, which: 'all' | 'unused'): string | undefined {
  const candidates = neighbours(manifests, reference, which);
  if ((index(manifests).budget -= candidates.length) < 0) return undefined;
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
    !namesakes(manifests, reference).some((object) => object.groupKind === groupKind)
  );
}
