import { traitsOf } from '../../kubernetes/kind-traits';
import { CLUSTER_ROLE_BINDING, isCustomKind } from '../../kubernetes/kinds';
import { SYNC_WAVE } from '../../kubernetes/labels';
import { POD_PLACES } from '../../kubernetes/pod-places';
import { podsOf } from '../../kubernetes/pods';
import type { Manifest } from '../../manifests/manifest';
import { orderOf, type Step } from '../../manifests/order';
import { textAt } from '../../support/fields';
import { bindingsOf } from '../../views/bindings';
import type { Unit } from '../../views/stages';
import type { Fleet } from '../fleet';
import { annotationOf } from '../stage-files';

/**
 * Returns the wave of each object that Argo CD should apply before the last one.
 *
 * Argo CD starts a wave when all of the one before is healthy, and waits for ever. It does not wait for the last. So an
 * object whose health may depend on a later stage goes in the latest wave that its dependents allow.
 *
 * The last wave is 0, the default. Counting up would not do: an object that has left the tree keeps its wave, and if
 * that were the highest, Argo CD would wait for all the others.
 */
export function earlyWaves(fleet: Fleet, unit: Unit): ReadonlyMap<Manifest, number> {
  const { steps } = orderOf(fleet.manifests);
  const fixed = stageWaves(fleet, unit);
  const movable = movableObjects(fleet, [...fixed.keys()]);
  const staying = [...fixed].filter(([each]) => !movable.has(each)).sort(([, a], [, b]) => a - b);
  const waves = new Map(staying);
  const reached = new Set<Step>();
  // Earlier waves go first, so a movable object is reached by the earliest object that needs it.
  for (const [object, wave] of staying) {
    const open = [steps.get(object) as Step];
    for (const { edges } of open) {
      for (const { to } of edges) {
        if (reached.has(to) || (to.manifest && !movable.has(to.manifest))) continue;
        reached.add(to);
        open.push(to);
        if (to.manifest) waves.set(to.manifest, wave);
      }
    }
  }
  return waves;
}

/**
 * Returns the wave of each object's stage, if that is before the last. A wave of the object's own can make it earlier,
 * counted from the first ordinary stage, or later if nothing waits for it. A Helm hook's wave is its weight.
 */
function stageWaves({ staging }: Fleet, { stages }: Unit): Map<Manifest, number> {
  const waves = new Map<Manifest, number>();
  const first = (stages[0].level === 0 ? 2 : 1) - stages.length;
  stages.slice(0, -1).forEach(({ objects }, index) => {
    for (const object of objects.filter((each) => annotationOf(each, 'helm.sh/hook') === undefined)) {
      const own = ownWave(object);
      const wave = index + 1 - stages.length;
      if (own === undefined) waves.set(object, wave);
      else if (own <= 0 || staging.awaited.has(object)) waves.set(object, Math.min(wave, first + own));
    }
  });
  return waves;
}

/** Argo CD ignores a wave that is no whole number. */
function ownWave(manifest: Manifest): number | undefined {
  const text = String(annotationOf(manifest, SYNC_WAVE));
  return /^[+-]?\d+$/.test(text) ? Number(text) : undefined;
}

/**
 * Returns the objects that wait for an address, a volume or metrics, and the workloads that nothing seems to need. An
 * awaited workload may need others in its namespace without saying so, as a migration needs its database.
 */
function movableObjects(fleet: Fleet, objects: readonly Manifest[]): ReadonlySet<Manifest> {
  // A custom workload stays, since others may name it in ways that the reference table lacks.
  const workloads = objects.filter(({ groupKind, _type }) => POD_PLACES.has(groupKind) && !isCustomKind(_type));
  const needed = new Set(workloads.filter((each) => fleet.staging.awaited.has(each)).map((each) => each.namespace));
  const unneeded = workloads.filter((each) => !needed.has(each.namespace) && !servesTheCluster(fleet, each));
  return new Set([...objects.filter(waitsForProvider), ...unneeded].filter((each) => ownWave(each) === undefined));
}

function waitsForProvider({ groupKind, json }: Manifest): boolean {
  return (
    traitsOf(groupKind).waitsForProvider ?? (groupKind === 'Service' && textAt(json, 'spec.type') === 'LoadBalancer')
  );
}

/** Whether a workload looks like a network plugin, a driver or a controller, which anything may need. */
function servesTheCluster({ manifests }: Fleet, { groupKind, json, target, namespace }: Manifest): boolean {
  if (groupKind === 'DaemonSet.apps') return true;
  return podsOf({ groupKind, json }).some(({ value: pod }) => {
    const name = textAt(pod, 'serviceAccountName') ?? 'default';
    const bindings = bindingsOf(manifests, { target, namespace, name });
    return pod.hostNetwork === true || bindings.some((each) => each.groupKind === CLUSTER_ROLE_BINDING);
  });
}
