import { InputError } from '../files/input-error';
import { Manifest } from '../manifests/manifest';
import { ManifestSet } from '../manifests/manifest-set';
import { MANAGEMENT, type Target } from '../manifests/target';
import { groupBy } from '../support/maps';
import { listed } from '../support/wording';

/** The two sides of a plan, with the same names for the same clusters. */
export interface Sides {
  readonly before: ManifestSet;
  readonly after: ManifestSet;
  /** What the reader should know about how they were compared. */
  readonly notes: string[];
}

/**
 * Gives both sides the same cluster names. A bundle or a dump does not name its cluster, so it is matched with the
 * tree's target that has most of its objects. The tree's other targets are left out.
 */
export function alignTargets(before: ManifestSet, after: ManifestSet, wanted?: string): Sides {
  const trees = [before, after].filter((side) => !isFlat(side));
  const flat = [before, after].find((side) => isFlat(side) && side.objects.length > 0);
  if (wanted === undefined && (!flat || trees.length === 0)) return { before, after, notes: [] };

  const targets = trees.flatMap((tree) => tree.targets);
  const name = wanted ?? likeliestTarget(flat ?? before, trees[0]);
  const target = targets.find((each) => each.name === name);
  if (wanted !== undefined && trees.length > 0 && !target) {
    throw new InputError(wanted, 'neither side has a target of this name. The targets are the top folders of a tree.');
  }
  const others = new Set(trees.flatMap(({ objects }) => objects.map((object) => object.target.name)));
  others.delete(name);
  const narrow = (side: ManifestSet): ManifestSet =>
    trees.includes(side) ? onlyOn(side, name) : movedTo(side, target ?? { name });
  const leftOut = `Only the target ${name} is compared, and not the other ${others.size} in the tree.`;
  return { before: narrow(before), after: narrow(after), notes: others.size > 0 ? [leftOut] : [] };
}

function isFlat({ targets, objects: [first] }: ManifestSet): boolean {
  if (targets.some(({ name }) => name !== MANAGEMENT)) return false;
  return !first || (first._source.file !== undefined && !first._source.tree);
}

function likeliestTarget(flat: ManifestSet, tree: ManifestSet): string {
  const identities = new Set(flat.objects.map((object) => object._identity));
  const shared = groupBy(
    tree.objects.filter((object) => identities.has(object._identity)),
    (object) => object.target.name,
  );
  const most = Math.max(0, ...[...shared.values()].map(({ length }) => length));
  const likeliest = [...shared.keys()].filter((name) => shared.get(name)?.length === most).sort();
  if (likeliest.length === 1) return likeliest[0];
  const problem =
    most === 0
      ? 'none of its objects is in the tree. Is it of another cluster or namespace? If not, name'
      : `it matches ${listed(likeliest)} equally well. Name`;
  throw new InputError(flat.objects[0]._source.file ?? '', `${problem} its cluster with --target.`);
}

function onlyOn({ objects, provided }: ManifestSet, name: string): ManifestSet {
  return ManifestSet._from([...objects, ...provided].filter(({ target }) => target.name === name));
}

function movedTo(side: ManifestSet, target: Target): ManifestSet {
  if (target.name === MANAGEMENT) return side;
  return ManifestSet._from(
    [...side.objects, ...side.provided].map(({ _source }) => Manifest._from({ ..._source, target })),
  );
}
