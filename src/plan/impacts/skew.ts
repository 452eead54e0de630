import { parseKubernetesVersion } from '../../kubernetes/kubernetes-version';
import { clusterOf, type MachineGroup } from '../../views/clusters';
import { Impact, type Risk } from '../change';
import type { Comparison } from '../comparison';
import type { Harm } from '../harms/harm';
import { risk } from '../risks';
import { judgeRefusal } from './refusals';
import { outdatedMachines } from './triggers';
import type { Verdict } from './verdict';

/** Returns NaN for an unreadable version, so every comparison fails. The checks report such a version. */
function minorOf(version: string | undefined): number {
  return parseKubernetesVersion(version)?.minor ?? NaN;
}

/** The version that a new group's control plane will run: the old one, if its update is refused. */
function controlPlaneVersion(comparison: Comparison, group: MachineGroup): string | undefined {
  const controlPlane = clusterOf(comparison.after, group.object)?.controlPlane;
  return (controlPlane && judgeRefusal(comparison, controlPlane) ? comparison.formerly(controlPlane) : controlPlane)
    ?.version;
}

/** Whether a pool's new machines wait. Cluster API holds them back for an upgrade, but for no other rollout. */
export function awaitsUpgrade(comparison: Comparison, pool: MachineGroup): boolean {
  const former = comparison.formerly(clusterOf(comparison.after, pool.object)?.controlPlane);
  const [from, to] = [former?.version, controlPlaneVersion(comparison, pool)].map(parseKubernetesVersion);
  return !pool.isControlPlane && !!from && !!to && (to.minor - from.minor || (to.patch ?? 0) - (from.patch ?? 0)) > 0;
}

/** Why a pool gets no new machine. kubeadm joins only a control plane of its own minor. */
export function obstacleToJoining(comparison: Comparison, pool: MachineGroup): string | undefined {
  const controlPlane = controlPlaneVersion(comparison, pool);
  if (pool.isControlPlane || !(minorOf(pool.version) - minorOf(controlPlane))) return undefined;
  const isRefused = controlPlane !== clusterOf(comparison.after, pool.object)?.controlPlane?.version;
  const stays = isRefused ? ', whose own update is refused' : '';
  return `a new machine cannot join until the pool has the minor version of the control plane, at ${controlPlane}${stays}`;
}

/** What a control plane's new version does against Kubernetes' skew policy. No webhook refuses it. */
export function skewRisks(comparison: Comparison, before: MachineGroup, after: MachineGroup): Risk[] {
  if (!after.isControlPlane) return [];
  return (clusterOf(comparison.after, after.object)?.pools ?? []).flatMap((pool) => {
    const former = comparison.formerly(pool);
    if (!former) return [];
    const { name } = pool.object;
    const skew = !skewOf(former, before.version) && skewOf(pool, after.version);
    // A pool that is replaced too reports its own stall.
    const isLeftBehind = minorOf(before.version) === minorOf(pool.version) && !outdatedMachines(comparison, pool);
    const obstacle = !skew && isLeftBehind && pool.replicas !== 0 && obstacleToJoining(comparison, pool);
    return [
      ...risk('version-skew', skew && `The pool ${name} cannot stay as it is: ${skew}.`),
      ...risk(
        'pool-cannot-grow',
        obstacle && `The pool ${name} can neither grow nor replace a dead host: ${obstacle}.`,
      ),
    ];
  });
}

/** No webhook refuses a control plane's downgrade. */
export function harmsOfDowngrade(before: MachineGroup, after: MachineGroup): Harm[] {
  const [from, to] = [before.version, after.version].map(parseKubernetesVersion);
  if (!after.isControlPlane || !from || !to) return [];
  const cause = `downgrades Kubernetes from ${before.version} to ${after.version}`;
  if (to.minor < from.minor) {
    return [
      { cause, result: 'Kubernetes does not support that: the older release may not read what the newer one stored.' },
    ];
  }
  const isEarlier = to.minor === from.minor && (to.patch ?? 0) < (from.patch ?? 0);
  return isEarlier
    ? [{ id: 'downgrade', cause, result: 'That can bring back an older etcd, and faults that were fixed.' }]
    : [];
}

function skewOf({ version }: MachineGroup, controlPlane: string | undefined): string | undefined {
  const behind = minorOf(controlPlane) - minorOf(version);
  const limit = minorOf(controlPlane) < 28 ? 2 : 3;
  if (behind < 0) return `its ${version} is ahead of the control plane's ${controlPlane}`;
  return behind > limit
    ? `its ${version} is over ${limit} minors behind the control plane's ${controlPlane}`
    : undefined;
}

/** Judges a new pool that the server takes, but that is outside the skew policy and so gets no machine. */
export function judgeNewSkew(comparison: Comparison, pool: MachineGroup): Verdict | undefined {
  const skew = !pool.isControlPlane && skewOf(pool, controlPlaneVersion(comparison, pool));
  if (!skew) return undefined;
  const risks = risk('version-skew', `Cluster API holds them back, because ${skew}.`);
  return { impact: Impact.NO_EFFECT, summary: 'Creates the pool, but none of its machines.', risks };
}
