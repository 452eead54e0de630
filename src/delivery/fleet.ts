import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { objectsOf, orderOf } from '../manifests/order';
import { clusterObjects } from '../manifests/order/needs';
import type { IDelivery } from '../manifests/target';
import { groupBy } from '../support/maps';
import { onFirstUse } from '../support/on-first-use';
import { FileTree } from './file-tree';
import { guardedObjects } from './guarded';
import { type Stage, type Staging, stagingOf, type Unit } from './stages';

/** What users must do for one cluster's files to reach it. */
export interface Instructions {
  readonly target: string;
  /** The command that starts the delivery. `<dir>` stands for the target's folder. */
  readonly command: string;
  readonly needs: readonly string[];
}

/** Writes the files of the targets that share one delivery. */
export type Layout = (fleet: Fleet, targets: readonly string[]) => Instructions[];

/** All that a layout reads, and the tree that it adds to. */
export class Fleet {
  public readonly tree = new FileTree();
  public readonly staging: Staging;
  public readonly guarded = onFirstUse(() => guardedObjects(this.manifests));
  private readonly unitsByTarget: ReadonlyMap<string, Unit[]>;

  constructor(
    public readonly manifests: ManifestSet,
    public readonly deliveryOf: (target: string) => IDelivery,
    /** The app's `outdir` prop, as it was given. */
    public readonly outdir?: string,
  ) {
    this.staging = stagingOf(manifests);
    this.unitsByTarget = groupBy(this.staging.units, ({ target }) => target);
  }

  /** The targets that have objects. One that creates clusters comes before them. */
  public get targets(): string[] {
    const firstLevel = (target: string): number =>
      this.stagesOf(target).reduce((least, { level }) => (level > 0 ? Math.min(least, level) : least), 2 ** 30);
    return [...this.unitsByTarget.keys()]
      .map((target) => ({ target, level: firstLevel(target) }))
      .sort((a, b) => a.level - b.level)
      .map(({ target }) => target);
  }

  public unitsOf(target: string): readonly Unit[] {
    return this.unitsByTarget.get(target) ?? [];
  }

  public stagesOf(target: string): Stage[] {
    return this.unitsOf(target).flatMap(({ stages }) => stages);
  }

  /** The extensions or addons that bring, or may bring, the CRD of an object. */
  public operatorsOf(manifest: Manifest): Manifest[] {
    const edges = orderOf(this.manifests).steps.get(manifest)?.edges ?? [];
    return edges.filter(({ reason }) => reason === 'operator').flatMap(({ to }) => objectsOf(to));
  }

  /** The Cluster object that creates a target from another one. */
  public creatorOf(target: string): Manifest | undefined {
    const cluster = clusterObjects(this.manifests).get(target);
    return cluster?.target.name === target ? undefined : cluster;
  }

  /**
   * Returns the cluster whose controller applies a target's files. That is its management cluster if the two share a
   * delivery. A target that manages clusters runs its own controller, because it holds their kubeconfigs.
   */
  public controllerOf(target: string): string {
    const manager = this.creatorOf(target)?.target.name;
    const manages = this.unitsOf(target).some(({ creates }) => creates !== undefined);
    return manager && !manages && this.deliveryOf(manager) === this.deliveryOf(target) ? manager : target;
  }
}
