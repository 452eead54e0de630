import { CLUSTER_RESOURCE_SET, namesOf, pluralOf } from '../kubernetes/kinds';
import { groupBy } from '../support/maps';
import { derived } from '../support/on-first-use';
import { UserError } from '../support/user-error';
import type { Manifest } from './manifest';
import type { Target } from './target';

const byName = derived((objects: readonly Manifest[]) => groupBy(objects, ({ name }) => name));

const heldByKind = derived((provided: readonly Manifest[]) =>
  groupBy(
    provided.filter(({ _source }) => _source.providedBy?.groupKind === CLUSTER_RESOURCE_SET),
    ({ groupKind }) => groupKind,
  ),
);

/** A kind and a group, with no version. */
const WITH_GROUP = /^[A-Z]\w*\.(extensions|(?!v\d)[a-z\d-]+\.[a-z\d.-]+)$/;

function listOfKind(byKind: ReadonlyMap<string, Manifest[]>, groupKind: string): Manifest[] {
  const found = byKind.get(groupKind);
  if (found || namesOf(groupKind) || WITH_GROUP.test(groupKind)) return [...(found ?? [])];
  // A rule that spells a kind in another way would otherwise pass without having looked at anything.
  const words = groupKind.toLowerCase().split(/[./]/);
  const meant = [...byKind.keys()].find((each) => {
    const [kind] = each.split('.');
    return [kind.toLowerCase(), pluralOf(kind)].some((word) => word === words[0] || word === words.at(-1));
  });
  if (meant)
    throw new UserError(`Write ${groupKind} as ${meant}: the kind, then its group if it has one, and no version.`);
  return [];
}

/**
 * Every object of an app or of some files, as plain data. This is all that a rule reads.
 */
export class ManifestSet {
  /** @internal */
  public static _from(manifests: readonly Manifest[], targets: readonly Target[] = []): ManifestSet {
    return new ManifestSet([...manifests], [...targets]);
  }

  /**
   * The objects that are written.
   */
  public readonly objects: Manifest[];

  /**
   * The objects that will exist without being written.
   */
  public readonly provided: Manifest[];

  /**
   * The clusters that the app declares or applies objects to.
   */
  public readonly targets: Target[];

  private readonly byKind: ReadonlyMap<string, Manifest[]>;
  private readonly byPlace: ReadonlyMap<string, ReadonlyMap<string, Manifest[]>>;

  private constructor(manifests: Manifest[], targets: Target[]) {
    this.objects = manifests.filter(({ provided }) => !provided);
    this.provided = manifests.filter(({ provided }) => provided);
    this.byKind = groupBy(this.objects, ({ groupKind }) => groupKind);
    const known = new Map(targets.map((target) => [target.name, target]));
    const byTarget = [...groupBy(this.objects.concat(this.provided), ({ target }) => target.name)];
    for (const [name, [{ target }]] of byTarget) if (!known.has(name)) known.set(name, target);
    this.byPlace = new Map(byTarget.map(([name, all]) => [name, groupBy(all, ({ namespace }) => namespace ?? '')]));
    this.targets = [...known.values()];
  }

  /**
   * The written objects of one kind, in any version and on any cluster. Each call gives a new list.
   *
   * @param groupKind the kind and its group, as kubectl writes it: `Secret`, `Cluster.cluster.x-k8s.io`
   */
  public ofKind(groupKind: string): Manifest[] {
    return listOfKind(this.byKind, groupKind);
  }

  /**
   * The objects of one kind that addons hold, once for each cluster that gets them. `ofKind` leaves them out.
   * They lie in the scope of their stack and of their `AddonChart`, but not in that of `stack.workload`.
   *
   * @param groupKind the kind and its group, as kubectl writes it: `DaemonSet.apps`
   */
  public inAddons(groupKind: string): Manifest[] {
    return listOfKind(heldByKind(this.provided), groupKind);
  }

  /**
   * A written or provided object on one cluster.
   *
   * @param target the cluster to look in
   * @param groupKind the kind and its group, as kubectl writes it
   * @param name the object's name
   * @param namespace its namespace, unless it is cluster-scoped
   */
  public find(target: Target, groupKind: string, name: string, namespace?: string): Manifest | undefined {
    if (typeof target?.name !== 'string')
      throw new UserError("find needs a Target with a name, such as an object's target.");
    const neighbours = this.byPlace.get(target.name)?.get(namespace ?? '');
    return (
      neighbours &&
      byName(neighbours)
        .get(name)
        ?.find((each) => each.groupKind === groupKind)
    );
  }
}
