import { sharers } from '../core/notes';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { objectsOf, orderOf, type Step } from '../manifests/order';
import { clusterObjects, isClusterPart } from '../manifests/order/needs';
import { type IDelivery, MANAGEMENT, placementOf, SHARED_FOLDER } from '../manifests/target';
import { entryOf, groupBy } from '../support/maps';
import { derived } from '../support/on-first-use';

/** A folder of stages: the objects that create one cluster, or all the others of a target. */
export interface Unit {
  readonly target: string;
  /** The cluster that the unit creates. */
  readonly creates?: string;
  readonly folder: string;
  readonly stages: Stage[];
}

/** A folder of objects that can be applied at once. */
export interface Stage {
  readonly unit: Unit;
  /** Its place in the unit, as it is written in names. */
  readonly number: string;
  readonly folder: string;
  /** Its place in the whole fleet. Every stage that it comes after has a lower level. */
  readonly level: number;
  readonly objects: readonly Manifest[];
  readonly after: Set<Stage>;
}

/** A fleet's objects, divided into folders. */
export interface Staging {
  readonly units: readonly Unit[];
  readonly unitsByTarget: ReadonlyMap<string, readonly Unit[]>;
  readonly stageOf: ReadonlyMap<Manifest, Stage>;
  /** The objects that must be ready before others are applied. */
  readonly awaited: ReadonlySet<Manifest>;
}

export const stagingOf = derived((manifests: ManifestSet): Staging => {
  const { steps } = orderOf(manifests);
  const stepOf = (manifest: Manifest): Step => steps.get(manifest) as Step;
  const units: Unit[] = [];
  const stageOf = new Map<Manifest, Stage>();
  for (const [target, ofTarget] of groupBy(manifests.objects, (manifest) => manifest.target.name)) {
    for (const [creates, objects] of groupBy(ofTarget, ownerOf)) {
      const unit = unitOf(
        target,
        creates,
        groupBy(objects, (manifest) => stepOf(manifest).level),
      );
      units.push(unit);
      unit.stages.forEach((stage) => stage.objects.forEach((manifest) => stageOf.set(manifest, stage)));
    }
  }

  const awaited = new Set<Manifest>();
  const lastStagesOf = derived((step: Step): Stage[] => {
    const last = new Map<Unit, Stage>();
    for (const manifest of objectsOf(step)) {
      const stage = stageOf.get(manifest) as Stage;
      if (stage.level > entryOf(last, stage.unit, () => stage).level) last.set(stage.unit, stage);
      awaited.add(manifest);
    }
    return [...last.values()];
  });
  stageOf.forEach((stage, manifest) =>
    stepOf(manifest).edges.forEach(({ to, wait, reason }) => {
      if (!wait || reason === 'cluster') return;
      for (const earlier of lastStagesOf(to)) if (earlier.unit !== stage.unit) stage.after.add(earlier);
    }),
  );
  return { units, unitsByTarget: groupBy(units, ({ target }) => target), stageOf, awaited };
});

/** The Cluster object that creates a target from another one. */
export function creatorOf(manifests: ManifestSet, target: string): Manifest | undefined {
  const cluster = clusterObjects(manifests).get(target);
  return cluster?.target.name === target ? undefined : cluster;
}

/** How each target's files reach it. */
export type Deliveries = (target: string) => IDelivery;

/**
 * Returns the cluster whose controller applies a target's files. That is its management cluster if the two share a
 * delivery. A target that manages clusters runs its own controller, because it holds their kubeconfigs.
 */
export function controllerOf(manifests: ManifestSet, deliveryOf: Deliveries, target: string): string {
  const manager = creatorOf(manifests, target)?.target.name;
  if (!manager || deliveryOf(manager) !== deliveryOf(target)) return target;
  const units = stagingOf(manifests).unitsByTarget.get(target);
  return units?.some(({ creates }) => creates !== undefined) ? target : manager;
}

/** The cluster that a unit creates, or else runs on. */
export function clusterOf({ creates, target }: Unit): string {
  return creates ?? target;
}

/** Returns the words of a unit's name, which is unique among the units that one controller applies. */
export function roleOf({ target, creates }: Unit): string[] {
  if (creates !== undefined) return [creates, 'cluster'];
  return [target, target === MANAGEMENT ? 'shared' : 'workload'];
}

/** The cluster that an object helps to create. A Namespace or an SSH key that several share belongs to none. */
function ownerOf(manifest: Manifest): string | undefined {
  const { construct, creates } = manifest._source;
  if (creates === undefined || !construct || isClusterPart(manifest)) return creates;
  return (sharers.on(construct) ?? []).every((user) => placementOf(user).creates === creates) ? creates : undefined;
}

function unitOf(target: string, creates: string | undefined, byLevel: ReadonlyMap<number, Manifest[]>): Unit {
  const subfolder = creates ?? (target === MANAGEMENT ? SHARED_FOLDER : undefined);
  const unit: Unit = { target, creates, folder: subfolder ? `${target}/${subfolder}` : target, stages: [] };
  // Stages are counted within the unit, so that a dependency on another unit moves no file.
  let rank = byLevel.has(0) ? 0 : 1;
  for (const [level, objects] of [...byLevel].sort(([a], [b]) => a - b)) {
    const number = stageNumber(rank++);
    const folder = `${unit.folder}/${number}_${level === 0 ? 'foundation' : 'stage'}`;
    unit.stages.push({ unit, number, folder, level, objects, after: new Set(unit.stages.slice(-1)) });
  }
  return unit;
}

/** Returns a stage's number in a form that sorts correctly as text, however many stages there are. */
function stageNumber(rank: number): string {
  return rank < 99 ? String(rank).padStart(2, '0') : `99-${String(rank).padStart(6, '0')}`;
}
