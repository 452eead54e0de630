import { parseKubernetesVersion } from '../../kubernetes/kubernetes-version';
import { clusterOf, type MachineGroup } from '../../views/clusters';
import { type Caveat, caveat } from '../caveat';
import { Impact } from '../change';
import type { Comparison } from '../comparison';
import { judgeRefusal } from './refusals';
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
export function skewCaveats(comparison: Comparison, before: MachineGroup, after: MachineGroup): Caveat[] {
  if (!after.isControlPlane) return [];
  const stranded = (clusterOf(comparison.after, after.object)?.pools ?? []).flatMap((pool) => {
    const former = comparison.formerly(pool);
    const skew = former && !skewOf(former, before.version) && skewOf(pool, after.version);
    return caveat('version-skew', skew && `The pool ${pool.object.name} cannot stay as it is: ${skew}.`);
  });
  const isDowngrade = minorOf(after.version) < minorOf(before.version);
  return [
    ...caveat('downgrade', isDowngrade && 'Nothing refuses this downgrade, but Kubernetes does not support it.'),
    ...stranded,
  ];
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
  const caveats = caveat('version-skew', `Cluster API holds them back, because ${skew}.`);
  return { impact: Impact.NO_EFFECT, summary: 'Creates the pool, but none of its machines.', caveats };
}
