import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { entryOf, groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { clusters, clustersSelectedBy, type ClusterView } from '../clusters';
import { type Contents, holdersBySet, type Payload, payloadsIn } from './payloads';

/** What the set puts on one cluster that it creates. */
export interface Installed {
  readonly cluster: ClusterView;
  /** What its ClusterResourceSets apply. */
  readonly addons: readonly Payload[];
  /** The addons, and one payload for each object that is written for the cluster itself. */
  readonly payloads: readonly Payload[];
  /** Whether some addon of it cannot be read here. */
  readonly hasUnknownAddon: boolean;
}

/** An object that is applied by itself, in the form of a payload that holds only it. */
export function asPayload(manifest: Manifest): Payload {
  return { holder: manifest, field: '', contents: { objects: [manifest] } };
}

const isUnreadable = derived(
  ({ fault, objects }: Contents) => fault !== undefined || objects.some(({ kind }) => !kind),
);

export const installed = derived((manifests: ManifestSet): Installed[] => {
  const holdersOf = new Map<Manifest, Set<Manifest | undefined>>();
  holdersBySet(manifests).forEach((holders, resourceSet) =>
    clustersSelectedBy(manifests, resourceSet).forEach((cluster) =>
      holders.forEach((holder) => entryOf(holdersOf, cluster, () => new Set()).add(holder)),
    ),
  );
  const written = groupBy(manifests.objects, ({ target }) => target.name);
  return clusters(manifests).map((cluster) => {
    const byHolder = [...(holdersOf.get(cluster.object) ?? [])].map((each) =>
      each ? payloadsIn(manifests, each) : [],
    );
    const addons = byHolder.flat();
    return {
      cluster,
      addons,
      payloads: addons.concat(written.get(cluster.object.name)?.map(asPayload) ?? []),
      hasUnknownAddon:
        byHolder.some(({ length }) => length === 0) || addons.some((each) => isUnreadable(each.contents)),
    };
  });
});
