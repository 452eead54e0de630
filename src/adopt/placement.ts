// Bundles and dumps do not say which cluster holds their objects, so the user can.
import * as kinds from '../kubernetes/kinds';
import { Manifest } from '../manifests/manifest';
import { ManifestSet } from '../manifests/manifest-set';
import { referencesOf, resolveReference } from '../manifests/references';
import { MANAGEMENT, type Target } from '../manifests/target';
import { clusterNameOf } from '../plan/membership';
import { groupBy } from '../support/maps';
import { UserError } from '../support/user-error';
import { listed } from '../support/wording';

export interface PlacementOptions {
  /** The cluster that the objects are on. */
  readonly management?: string;
  /** The clusters that hold their own objects. */
  readonly selfManaged?: readonly string[];
}

/** Moves each object to the cluster that holds it. One that several clusters need is copied to each. */
export function placed(manifests: ManifestSet, { management, selfManaged = [] }: PlacementOptions): ManifestSet {
  if (management === undefined && selfManaged.length === 0) return manifests;
  if (manifests.objects.some(({ _source }) => _source.tree)) {
    throw new UserError('a synthesized tree already says where its objects go. Drop --management and --self-managed.');
  }
  const names = manifests.ofKind(kinds.CLUSTER).map(({ name }) => name);
  const unknown = selfManaged.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const known = names.length > 0 ? `They have ${listed(names, 10)}.` : 'They have none.';
    throw new UserError(`--self-managed ${unknown}: the files have no Cluster of that name. ${known}`);
  }

  const own = new Set(selfManaged);
  const byHolder = groupBy(manifests.objects, (object) => {
    const cluster = clusterNameOf(manifests, object);
    return cluster !== undefined && own.has(cluster) ? cluster : undefined;
  });
  const homes = [...own].map((name): [Target, Set<Manifest>] => [{ name }, withNeeds(manifests, byHolder.get(name))]);
  const rest = (byHolder.get(undefined) ?? []).filter((object) => !homes.some(([, objects]) => objects.has(object)));
  homes.push([{ name: management ?? MANAGEMENT }, withNeeds(manifests, rest)]);
  return ManifestSet._from(
    homes.flatMap(([target, objects]) => [...objects].map(({ _source }) => Manifest._from({ ..._source, target }))),
  );
}

/** Some objects, with all that they refer to and their namespaces. */
function withNeeds(manifests: ManifestSet, objects: readonly Manifest[] = []): Set<Manifest> {
  const all = new Set(objects);
  // A Set's iteration reaches what is added along the way.
  for (const object of all) {
    const needs = referencesOf(object).map((reference) => resolveReference(manifests, reference));
    for (const each of [...needs, manifests.find(object.target, kinds.NAMESPACE, object.namespace ?? '')]) {
      if (each) all.add(each);
    }
  }
  return all;
}
