import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { objectsOf, orderOf } from '../manifests/order';
import { onFirstUse } from '../support/on-first-use';
import {
  controllerOf,
  creatorOf,
  type Deliveries,
  type Stage,
  type Staging,
  stagingOf,
  type Unit,
} from '../views/stages';
import { FileTree } from './file-tree';
import { guardedObjects } from './guarded';
import type { OwnObject } from './patches';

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
  /** The Flux or Argo CD objects of each delivery that has patches. */
  public readonly ownObjects: OwnObject[] = [];

  constructor(
    public readonly manifests: ManifestSet,
    public readonly deliveryOf: Deliveries,
    /** The app's `outdir` prop, as it was given. */
    public readonly outdir?: string,
  ) {
    this.staging = stagingOf(manifests);
  }

  /** The targets that have objects. One that creates clusters comes before them. */
  public get targets(): string[] {
    const firstLevel = (target: string): number =>
      this.stagesOf(target).reduce((least, { level }) => (level > 0 ? Math.min(least, level) : least), 2 ** 30);
    return [...this.staging.unitsByTarget.keys()]
      .map((target) => ({ target, level: firstLevel(target) }))
      .sort((a, b) => a.level - b.level)
      .map(({ target }) => target);
  }

  public unitsOf(target: string): readonly Unit[] {
    return this.staging.unitsByTarget.get(target) ?? [];
  }

  public stagesOf(target: string): Stage[] {
    return this.unitsOf(target).flatMap(({ stages }) => stages);
  }

  /** The extensions or addons that bring, or may bring, the CRD of an object. */
  public operatorsOf(manifest: Manifest): Manifest[] {
    const edges = orderOf(this.manifests).steps.get(manifest)?.edges ?? [];
    return edges.filter(({ reason }) => reason === 'operator').flatMap(({ to }) => objectsOf(to));
  }

  public creatorOf(target: string): Manifest | undefined {
    return creatorOf(this.manifests, target);
  }

  public controllerOf(target: string): string {
    return controllerOf(this.manifests, this.deliveryOf, target);
  }
}
