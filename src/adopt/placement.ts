// Bundles and dumps do not say which cluster holds their objects, so the user can.
import { dirname, resolve } from 'node:path';
import { InputError } from '../files/input-error';
import * as kinds from '../kubernetes/kinds';
import { describeObject, Manifest } from '../manifests/manifest';
import { ManifestSet } from '../manifests/manifest-set';
import { isClusterPart } from '../manifests/order/needs';
import { referencesOf, resolveReference } from '../manifests/references';
import { MANAGEMENT, type Target } from '../manifests/target';
import { clusterNameOf } from '../plan/membership';
import { groupBy } from '../support/maps';
import { UserError } from '../support/user-error';
import { listed } from '../support/wording';
import { upFrom } from '../trees/spelling';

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
  const dumpedFrom = dumpOwners(manifests, management);
  const byHolder = groupBy(manifests.objects, (object) => {
    const [stated, dumped] = [clusterNameOf(manifests, object), dumpedFrom(object)];
    // Two dumps can each have a ConfigMap of one name, so its file says more than what refers to it.
    const cluster = isClusterPart(object) ? (stated ?? dumped) : (dumped ?? stated);
    return cluster !== undefined && own.has(cluster) ? cluster : undefined;
  });
  const homes = [...own].map((name): [Target, Set<Manifest>] => [{ name }, withNeeds(manifests, byHolder.get(name))]);
  const rest = (byHolder.get(undefined) ?? []).filter((object) => !homes.some(([, objects]) => objects.has(object)));
  homes.push([{ name: management ?? MANAGEMENT }, withNeeds(manifests, rest)]);
  return ManifestSet._from(
    homes.flatMap(([target, objects]) => [...objects].map(({ _source }) => Manifest._from({ ..._source, target }))),
  );
}

/** Throws if the program would write to a management cluster, though every cluster holds its own objects. */
export function refuseHomeless(adopted: readonly Manifest[], { management, selfManaged = [] }: PlacementOptions): void {
  if (management !== undefined || selfManaged.length === 0 || selfManaged.includes(MANAGEMENT)) return;
  const rest = adopted.filter(({ target }) => target.name === MANAGEMENT);
  if (rest.length === 0 || rest.some(({ groupKind }) => groupKind === kinds.CLUSTER)) return;
  throw new InputError(
    rest[0].originOf(),
    `nothing says which cluster holds ${listed(rest.map(describeObject))}. ` +
      "Give each cluster's objects a file or a folder of their own, or name the holder with --management.",
  );
}

/**
 * Tells the only Cluster in an object's file or, where that has none, in its folder. Where all
 * clusters manage themselves, the folders above count too.
 */
function dumpOwners(manifests: ManifestSet, management: string | undefined): (object: Manifest) => string | undefined {
  const fileOf = ({ _source }: Manifest): string => resolve(_source.file ?? '');
  const folderOf = (object: Manifest): string => dirname(fileOf(object));
  const [byFile, byFolder] = [fileOf, folderOf].map((placeOf) => groupBy(manifests.ofKind(kinds.CLUSTER), placeOf));
  // A lone folder may also hold the management cluster's files.
  if (management !== undefined && new Set(manifests.objects.map(folderOf)).size === 1) byFolder.clear();
  return (object) => {
    const folders = management === undefined ? upFrom(folderOf(object)) : [folderOf(object)];
    const clusters = byFile.get(fileOf(object)) ?? folders.map((each) => byFolder.get(each)).find(Boolean) ?? [];
    return clusters.length === 1 ? clusters[0].name : undefined;
  };
}

/** Some objects, with all that they refer to and their namespaces. What they have themselves is not looked for elsewhere. */
function withNeeds(manifests: ManifestSet, objects: readonly Manifest[] = []): Set<Manifest> {
  const all = new Set(objects);
  const own = ManifestSet._from(objects);
  // A Set's iteration reaches what is added along the way.
  for (const object of all) {
    const needs = referencesOf(object).map((each) => resolveReference(own, each) ?? resolveReference(manifests, each));
    const namespaceIn = (set: ManifestSet): Manifest | undefined =>
      set.find(object.target, kinds.NAMESPACE, object.namespace ?? '');
    for (const each of [...needs, namespaceIn(own) ?? namespaceIn(manifests)]) {
      if (each) all.add(each);
    }
  }
  return all;
}
