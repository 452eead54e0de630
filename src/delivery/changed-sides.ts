// The two sides that a synthesis compares. They hold only the clusters that a changed file concerns, so that the cost
// follows the change and not the fleet.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError } from '../files/input-error';
import { parseObjects, type SourcedObject } from '../files/object-reader';
import { readText } from '../files/text-file';
import { CLUSTER_RESOURCE_SET } from '../kubernetes/kinds';
import { Manifest } from '../manifests/manifest';
import { ManifestSet } from '../manifests/manifest-set';
import { allReferences, referencesOf, resolveReference } from '../manifests/references';
import type { Target } from '../manifests/target';
import { keyOf } from '../plan/membership';
import { isSame } from '../support/json';
import { entryOf, groupBy } from '../support/maps';
import { recordedObjects } from '../trees/load';
import {
  clusterOfFile,
  isDeliveryFile,
  joinedParts,
  type RecordedFile,
  recordKey,
  type RecordPart,
} from '../trees/record';
import { Tree } from '../trees/trees';
import { holdsObjects, signOfCut } from '../trees/wholeness';
import { clustersSelectedBy } from '../views/clusters';
import { textOf } from './file-tree';
import type { Fleet } from './fleet';
import type { Differences } from './tree-writer';

/** A file of the earlier tree that cannot tell what was deployed. */
export interface Damage {
  readonly path: string;
  readonly cluster: string;
  readonly problem: string;
}

export interface ChangedSides {
  readonly before: ManifestSet;
  readonly after: ManifestSet;
  readonly damages: readonly Damage[];
}

/** Reads the changed files of the tree in `outdir` and of the fleet's, with the files that a plan of them needs. */
export function changedSides(outdir: string, fleet: Fleet, record: RecordPart, differences: Differences): ChangedSides {
  const { earlier, added, replaced, stale } = differences;
  const changed = new Set([...added, ...replaced, ...stale]);
  const names = new Set([...record.targets, ...(earlier?.targets ?? [])].map(({ name }) => name));
  const clusterOf = (path: string): string => clusterOfFile(path, names);

  const newTree = new Tree(resolve(outdir), { ...record, reserved: [], parts: [] }, (path) =>
    textOf(fleet.tree.files.get(path)),
  );
  const files = earlierFiles(outdir, record, differences);
  const oldTree = new Tree(
    resolve(outdir),
    { ...joinedParts([]), reserved: [], parts: [], ...earlier, files },
    (path) => (existsSync(join(outdir, path)) ? readText(join(outdir, path)) : ''),
  );

  const parsed = new Map<string, SourcedObject[]>();
  const readNew = (path: string): SourcedObject[] =>
    entryOf(parsed, path, () => parseObjects(newTree.read(path), join(outdir, path)));
  const damages: Damage[] = [];
  const readOld = (file: RecordedFile): SourcedObject[] => {
    const { path } = file;
    const found = changed.has(path) ? readEarlier(oldTree, file) : readNew(path);
    if (typeof found !== 'string') return found;
    // A delivery's own files hold nothing to lose, and a merge can leave conflicts in them.
    if (isDeliveryFile(path)) return fleet.tree.files.has(path) ? readNew(path) : [];
    damages.push({ path, cluster: clusterOf(path), problem: found });
    return [];
  };
  const sides = [new Side(oldTree, clusterOf, readOld), new Side(newTree, clusterOf, ({ path }) => readNew(path))];

  const [older, newer] = sides.map((side) => side.objectsIn((path) => changed.has(path)));
  const concerned = new Set([...[...changed].map(clusterOf), ...linkedClusters(fleet, differing(older, newer))]);
  // A Set's iteration reaches what is added along the way: here, what is shared on each cluster that holds a file.
  for (const cluster of concerned) {
    for (const { path } of sides.flatMap((side) => side.filesOf(cluster))) concerned.add(path.split('/')[0]);
  }
  const [before, after] = sides.map((side) => side.setOf(concerned));
  return { before, after, damages };
}

/** The files that the record lists, and those on disk that it should list. An unfinished run has not moved them all. */
function earlierFiles(outdir: string, record: RecordPart, { earlier, added }: Differences): RecordedFile[] {
  if (earlier?.unfinished) {
    const paths = new Set([...earlier.unfinished, ...record.files.map(({ path }) => path)]);
    return [...paths].filter((path) => existsSync(join(outdir, path))).map((path) => ({ path }));
  }
  const recorded = earlier?.files ?? [];
  const known = new Set([...recorded.map(({ path }) => path), ...added]);
  return [...recorded, ...record.files.filter(({ path }) => !known.has(path)).map(({ path }) => ({ path }))];
}

/** Returns the objects of an earlier file, or what is wrong with it. */
function readEarlier(tree: Tree, file: RecordedFile): SourcedObject[] | string {
  const place = join(tree.folder, file.path);
  if (!existsSync(place)) return 'The record lists this file, but it is missing.';
  try {
    const text = tree.read(file.path);
    const objects = parseObjects(text, file.path);
    const sign = signOfCut(file, text, objects);
    return sign ? `It was cut short or edited: ${sign}.` : objects;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

/** One tree, whose files are read when they are first asked for. */
class Side {
  private readonly byCluster: ReadonlyMap<string, RecordedFile[]>;
  private readonly targets: Map<string, Target>;
  private readonly byFile = new Map<RecordedFile, Manifest[]>();

  constructor(
    private readonly tree: Tree,
    clusterOf: (path: string) => string,
    private readonly read: (file: RecordedFile) => SourcedObject[],
  ) {
    this.byCluster = groupBy(tree.record.files, ({ path }) => clusterOf(path));
    this.targets = new Map(tree.record.targets.map((target) => [target.name, target]));
  }

  public filesOf(cluster: string): readonly RecordedFile[] {
    return this.byCluster.get(cluster) ?? [];
  }

  public objectsIn(isWanted: (path: string) => boolean): Manifest[] {
    return this.tree.record.files.filter(({ path }) => isWanted(path)).flatMap((file) => this.objectsOf(file));
  }

  public setOf(clusters: ReadonlySet<string>): ManifestSet {
    const written = [...clusters].flatMap((cluster) => this.filesOf(cluster)).flatMap((file) => this.objectsOf(file));
    const provisions = this.tree.record.provided.filter(({ target }) => clusters.has(target));
    const provided = recordedObjects(this.tree, provisions, written, ({ name }) => this.targetNamed(name));
    return ManifestSet._from(
      [...written, ...provided],
      [...clusters].flatMap((name) => this.targets.get(name) ?? []),
    );
  }

  private objectsOf(recorded: RecordedFile): Manifest[] {
    return entryOf(this.byFile, recorded, () => {
      const { tree } = this;
      const [file, target] = [join(tree.folder, recorded.path), this.targetNamed(recorded.path.split('/')[0])];
      const sources = holdsObjects(recorded.path) ? this.read(recorded) : [];
      return sources.map((source) => Manifest._from({ ...source, target, file, tree }));
    });
  }

  private targetNamed(name: string): Target {
    return entryOf(this.targets, name, () => ({ name }));
  }
}

/** The objects that one list lacks, or has with other content. */
function differing(older: readonly Manifest[], newer: readonly Manifest[]): Manifest[] {
  const pairs = [...groupBy([...older, ...newer], recordKey).values()];
  return pairs.filter(([first, second]) => !second || !isSame(first.json, second.json)).flat();
}

/** The clusters with an object that refers to one of `objects`, that one of them refers to, or that such an addon selects. */
function linkedClusters({ manifests, staging }: Fleet, objects: readonly Manifest[]): string[] {
  const [names, keys] = [new Set(objects.map(({ name }) => name)), new Set(objects.map(recordKey))];
  const users = allReferences(manifests)
    .filter((reference) => names.has(reference.name) && keys.has(keyOf(reference)))
    .map(({ from }) => from);
  const used = objects.flatMap(referencesOf).flatMap((reference) => resolveReference(manifests, reference) ?? []);
  const selected = [...objects, ...users]
    .filter(({ groupKind }) => groupKind === CLUSTER_RESOURCE_SET)
    .flatMap((addon) => clustersSelectedBy(manifests, addon));
  return [...users, ...used, ...selected].map((each) => staging.stageOf.get(each)?.unit.creates ?? each.target.name);
}
