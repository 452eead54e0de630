import { parseKubernetesVersion } from '../../kubernetes/kubernetes-version';
import { clusterOf, type MachineGroup } from '../../views/clusters';
import { Impact } from '../change';
import type { Comparison } from '../comparison';
import type { Verdict } from './verdict';

/** Returns NaN for an unreadable version, so every comparison fails. The checks report such a version. */
function minorOf(version: string | undefined): number {
  return parseKubernetesVersion(version)?.minor ?? NaN;
}

/** Refuses a control plane that leaves out a minor version. */
export function skippedMinor(from: string | undefined, to: string | undefined): Verdict | undefined {
  const next = minorOf(from) + 1;
  if (!(minorOf(to) > next)) return undefined;
  const summary = `The control plane cannot go from ${from} to ${to}. Upgrade one minor at a time, to 1.${next} first.`;
  return { impact: Impact.REJECTED, summary };
}

export function isDowngrade(before: MachineGroup, after: MachineGroup): boolean {
  return after.isControlPlane && minorOf(after.version) < minorOf(before.version);
}

/** The version that a new group's control plane will run: the old one, if its upgrade is refused. */
function controlPlaneVersion(comparison: Comparison, group: MachineGroup): string | undefined {
  const controlPlane = clusterOf(comparison.after, group.object)?.controlPlane;
  const former = comparison.formerly(controlPlane)?.version;
  return skippedMinor(former, controlPlane?.version) ? former : controlPlane?.version;
}

/** Whether kubeadm refuses a new machine of the pool, since it joins only a control plane of its own minor. */
export function cannotJoin(comparison: Comparison, pool: MachineGroup): boolean {
  return !pool.isControlPlane && minorOf(pool.version) < minorOf(controlPlaneVersion(comparison, pool));
}

/** Refuses a new version that Kubernetes' skew policy does not allow. A skew that was there before is no change. */
export function judgeVersion(comparison: Comparison, group: MachineGroup): Verdict | undefined {
  const former = comparison.formerly(group);
  if (former?.version === group.version) return undefined;
  if (!group.isControlPlane) {
    const problem = skewOf(group, controlPlaneVersion(comparison, group));
    return problem ? { impact: Impact.REJECTED, summary: `The pool gets no machine: ${problem}.` } : undefined;
  }
  const [stranded] = (clusterOf(comparison.after, group.object)?.pools ?? [])
    .filter((pool) => comparison.formerly(pool)?.version === pool.version)
    .filter((pool) => skewOf(pool, group.version) && !skewOf(pool, former?.version));
  if (!stranded) return skippedMinor(former?.version, group.version);
  const summary = `The pool ${stranded.object.name} cannot stay as it is: ${skewOf(stranded, group.version)}.`;
  return skippedMinor(former?.version, group.version) ?? { impact: Impact.REJECTED, summary };
}

function skewOf({ version }: MachineGroup, controlPlane: string | undefined): string | undefined {
  const behind = minorOf(controlPlane) - minorOf(version);
  const limit = minorOf(controlPlane) < 28 ? 2 : 3;
  if (behind < 0) return `its ${version} is ahead of the control plane's ${controlPlane}`;
  return behind > limit
    ? `its ${version} is over ${limit} minors behind the control plane's ${controlPlane}`
    : undefined;
}
