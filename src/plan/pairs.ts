import { HASH_SUFFIX_LENGTH } from '../manifests/canonical';
import { identityOf, type Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { groupBy } from '../support/maps';
import { type MachineGroup, machineGroups } from '../views/clusters';
import { groupOf, partsOf } from './membership';

const HASH = new RegExp(`-[0-9a-f]{${HASH_SUFFIX_LENGTH - 1}}$`);
const CLUSTER_API = /\.(cluster\.x-k8s\.io|konvoy\.d2iq\.io)$/;

/** Which object of one side is which of the other. */
export class Pairs {
  /** The written objects of each side, less those that repeat an identity. */
  public readonly older: readonly Manifest[];
  public readonly newer: readonly Manifest[];
  private readonly others = new Map<Manifest, Manifest>();

  constructor(before: ManifestSet, after: ManifestSet) {
    this.older = distinct(before);
    this.newer = distinct(after);
    for (const object of this.newer) {
      const { target, groupKind, name, namespace } = object;
      const older = before.find(target, groupKind, name, namespace);
      if (older && !older.provided) this.join(older, object);
    }
    // A kind of unknown scope has no namespace until a server has seen it.
    this.joinBy(({ target, groupKind, namespace, name }) =>
      [target.name, identityOf(groupKind, namespace ?? 'default', name)].join(' '),
    );
    // `clusterctl move` takes a cluster's objects to another target.
    this.joinBy(({ groupKind, _identity }) => (CLUSTER_API.test(groupKind) ? _identity : undefined));
    for (const group of machineGroups(after)) this.joinParts(groupOf(before, this.otherOf(group.object)), group);
    this.joinBy(({ target, groupKind, kind, namespace, name }) =>
      kind.endsWith('Template') ? [target.name, groupKind, namespace, name.replace(HASH, '')].join(' ') : undefined,
    );
  }

  /** What an object was, or what it becomes. */
  public otherOf(object: Manifest | undefined): Manifest | undefined {
    return object && this.others.get(object);
  }

  private join(before: Manifest, after: Manifest): void {
    this.others.set(before, after).set(after, before);
  }

  private isSingle(object: Manifest | undefined): object is Manifest {
    return object !== undefined && !object.provided && !this.others.has(object);
  }

  /** Joins the objects that are left, where a key belongs to just one on each side. */
  private joinBy(keyOf: (object: Manifest) => string | undefined): void {
    const [older, newer] = [this.older, this.newer].map((side) =>
      groupBy(
        side.filter((object) => this.isSingle(object)),
        keyOf,
      ),
    );
    for (const [key, candidates] of older) {
      const successors = newer.get(key) ?? [];
      if (key !== undefined && candidates.length === 1 && successors.length === 1) {
        this.join(candidates[0], successors[0]);
      }
    }
  }

  /** A pool's template or inventory is the same one under any name. */
  private joinParts(before: MachineGroup | undefined, after: MachineGroup): void {
    const successors = partsOf(after);
    (before ? partsOf(before) : []).forEach((part, index) => {
      const successor = successors[index];
      if (this.isSingle(part) && this.isSingle(successor)) this.join(part, successor);
    });
  }
}

function distinct(side: ManifestSet): Manifest[] {
  return side.objects.filter(
    (object) => side.find(object.target, object.groupKind, object.name, object.namespace) === object,
  );
}
