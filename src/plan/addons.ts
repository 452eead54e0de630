// What ClusterResourceSets hold, as objects on the clusters that get them.
import { isList } from '../files/object-reader';
import { CLUSTER_RESOURCE_SET, isCustomKind } from '../kubernetes/kinds';
import { describeObject, Manifest } from '../manifests/manifest';
import { ManifestSet } from '../manifests/manifest-set';
import { textAt } from '../support/fields';
import { entryOf, groupBy } from '../support/maps';
import { derived } from '../support/on-first-use';
import { listed } from '../support/wording';
import { type Contents, holdersBySet, holdersOf, payloadsIn } from '../views/addons/payloads';
import { clustersSelectedBy } from '../views/clusters';
import type { Comparison } from './comparison';
import { editsWithin } from './diff/edits';

/** A ConfigMap or Secret, and a set that applies it. */
export interface Part {
  readonly holder: Manifest;
  readonly resourceSet: Manifest;
}

/** The parts that differ for one running cluster. Those that are equal on both sides are never parsed. */
export interface AddonChange {
  readonly cluster: string;
  readonly older: readonly Part[];
  readonly newer: readonly Part[];
}

/** The parts of each Cluster. A set that selects none here stands for its clusters itself. */
const partsByCluster = derived((side: ManifestSet): Map<Manifest, Part[]> => {
  const parts = new Map<Manifest, Part[]>();
  // Where the side is the folder of what clusters share, their sets lie around it.
  const around = side.provided.filter(({ groupKind }) => groupKind === CLUSTER_RESOURCE_SET);
  for (const resourceSet of [...side.ofKind(CLUSTER_RESOURCE_SET), ...around]) {
    const holders = holdersOf(side, resourceSet);
    const selected = clustersSelectedBy(side, resourceSet);
    const own = holders.flatMap((holder) => (holder && !holder.provided ? { holder, resourceSet } : []));
    for (const cluster of selected.length > 0 ? selected : [resourceSet])
      entryOf(parts, cluster, () => []).push(...own);
  }
  return parts;
});

/** The payloads that stay in the tree, but that the new side no longer shows to reach the clusters of an old set. */
export function sharedBehind({ before, after, pairs }: Comparison, resourceSet: Manifest): Manifest[] {
  if (isAppliedOnce({ resourceSet })) return [];
  const reached = clustersSelectedBy(before, resourceSet).map((cluster) => {
    const successor = pairs.otherOf(cluster);
    return ((successor && partsByCluster(after).get(successor)) ?? []).map(({ holder }) => holder);
  });
  return holdersOf(before, resourceSet)
    .flatMap((holder) => pairs.otherOf(holder) ?? [])
    .filter((holder) => reached.some((holders) => !holders.includes(holder)));
}

/** What the reader should know where a side is a folder of a tree, and an addon's payload lies in another folder. */
export function notesOnUnseenPayloads(side: ManifestSet): string[] {
  const unseen = [...holdersBySet(side).values()]
    .flat()
    .flatMap((holder) => (holder?.provided && holder._source.tree ? describeObject(holder) : []));
  if (unseen.length === 0) return [];
  return [`A shared addon lies outside this folder, and is not compared: ${listed([...new Set(unseen)])}.`];
}

export const addonChanges = derived((comparison: Comparison): AddonChange[] => {
  const { before, after, pairs, editsOf } = comparison;
  const formerParts = partsByCluster(before);
  return [...partsByCluster(after)].flatMap(([cluster, parts]) => {
    const former = cluster.provided
      ? before.find(cluster.target, cluster.groupKind, cluster.name, cluster.namespace)
      : pairs.otherOf(cluster);
    if (!former) return [];
    const had = formerParts.get(former) ?? [];
    const isEqual = ({ holder }: Part): boolean =>
      had.some((each) => each.holder === pairs.otherOf(holder)) && editsWithin(editsOf(holder), ['data']).length === 0;
    const equal = new Set(parts.filter(isEqual).map(({ holder }) => pairs.otherOf(holder)));
    const [older, newer] = [had.filter(({ holder }) => !equal.has(holder)), parts.filter((part) => !isEqual(part))];
    return older.length + newer.length > 0 ? { cluster: cluster.name, older, newer } : [];
  });
});

export function isAppliedOnce({ resourceSet }: Pick<Part, 'resourceSet'>): boolean {
  return textAt(resourceSet.json, 'spec.strategy') !== 'Reconcile';
}

export function contentsOf(side: ManifestSet, { holder }: Part): Contents[] {
  return payloadsIn(side, holder).map(({ contents }) => contents);
}

/** Whether a part is encrypted, or holds anything but objects with names. */
export function isUnreadable(side: ManifestSet, part: Part): boolean {
  return (
    part.holder.json.sops !== undefined ||
    contentsOf(side, part).some(
      ({ fault, objects }) => fault || objects.some(({ json, kind, name }) => !kind || !name || isList(json)),
    )
  );
}

/** The objects of some parts, each with its part. */
export function heldBy(side: ManifestSet, parts: readonly Part[], cluster: string): Map<Manifest, Part> {
  const target = { name: cluster };
  return new Map(
    parts
      .filter((part) => !isUnreadable(side, part))
      .flatMap((part) =>
        contentsOf(side, part)
          .flatMap(({ objects }) => objects)
          .map(({ json, originOf }) => [Manifest._from({ json, originOf, target }), part] as const),
      ),
  );
}

const customByTarget = derived((side: ManifestSet) =>
  groupBy(
    side.objects.filter((object) => isCustomKind(object._type)),
    ({ target }) => target.name,
  ),
);

/** The custom resources that are written for a cluster, and may need a CRD of an addon. */
export function customResourcesOn(side: ManifestSet, cluster: string): readonly Manifest[] {
  return customByTarget(side).get(cluster) ?? [];
}

/** Some objects of a running cluster as one side of a comparison, beside others that only exist there. */
export function sideOf(cluster: string, objects: Iterable<Manifest>, beside: readonly Manifest[] = []): ManifestSet {
  const provided = beside.map(({ _source }) => Manifest._from({ ..._source, provided: true }));
  return ManifestSet._from([...objects, ...provided], [{ name: cluster }]);
}
