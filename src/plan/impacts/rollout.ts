import { canonicalOf } from '../../manifests/canonical';
import { textAt, valueAt } from '../../support/fields';
import { counted } from '../../support/wording';
import { clusterOf, hostsOf, type MachineGroup } from '../../views/clusters';
import type { Comparison } from '../comparison';
import { cannotJoin, isDowngrade } from './skew';
import { outdatedMachines } from './triggers';
import { sentences, type Verdict } from './verdict';

/** How a rollout goes: how many machines, in what order, on which hosts, and what holds it up. */
export function courseOfRollout(
  comparison: Comparison,
  before: MachineGroup,
  after: MachineGroup,
): Pick<Verdict, 'detail' | 'hosts'> {
  const cluster = clusterOf(comparison.after, after.object);
  const { controlPlane } = cluster ?? {};
  const waits = !after.isControlPlane && controlPlane && outdatedMachines(comparison, controlPlane);
  const isPaused = [after.object, cluster?.object].some((object) => valueAt(object?.json, 'spec.paused') === true);
  const policy = textAt(canonicalOf(after.object), 'spec.strategy.rollingUpdate.deletePolicy');
  const order = after.isControlPlane ? 'Oldest' : policy;
  const { maxSurge = 0, maxUnavailable = 0 } = after.rollout ?? {};
  const isScaled = comparison.editsOf(after.object).some(({ field }) => field === 'spec.replicas');
  const count = Math.min(comparison.machineCount(before), isScaled ? (after.replicas ?? 0) : Infinity);
  const hosts = comparison.hostsInUse(before);
  const pace = [
    counted(count, 'machine'),
    `${Math.max(1, Math.min(count, maxUnavailable + Math.min(maxSurge, sparesOf(after))))} at a time`,
    order === 'Oldest' || order === 'Newest' ? `${order.toLowerCase()} first` : 'in any order',
    ...(waits ? ['after the control plane'] : []),
  ];
  return {
    hosts: order === 'Newest' && comparison.machinesOf(before) ? hosts.reverse() : hosts,
    detail: sentences(
      `${pace.join(', ')}.`,
      capacityOf(after),
      cannotJoin(comparison, after) &&
        "It stalls: a new machine cannot join until the pool has the control plane's minor version.",
      isDowngrade(before, after) && 'Nothing refuses this downgrade, but Kubernetes does not support it.',
      after.isControlPlane &&
        cluster?.endpoint?.isVirtualIp === false &&
        hosts.includes(cluster.endpoint.host) &&
        'The endpoint is one of these hosts, and is lost with its machine.',
      isPaused && 'It starts once the pause is lifted.',
    ),
  };
}

/** Without limit where the inventory is not known. */
export function sparesOf({ inventory, replicas = 0 }: MachineGroup): number {
  return inventory ? hostsOf(inventory).filter(({ address }) => address).length - replicas : Infinity;
}

function capacityOf(group: MachineGroup): string | undefined {
  if (!group.inventory || !group.rollout) return undefined;
  const { maxSurge, maxUnavailable } = group.rollout;
  const spares = Math.max(0, sparesOf(group));
  const short = `runs up to ${counted(maxUnavailable, 'machine')} short`;
  if (maxSurge === 0) return `It needs no spare host, and ${short}.`;
  const supply = `It needs ${counted(maxSurge, 'spare host')} and has ${spares === 0 ? 'none' : spares}`;
  if (spares >= maxSurge) return maxUnavailable > 0 ? `${supply}, and ${short}.` : `${supply}.`;
  if (spares > 0) return `${supply}, so it goes more slowly.`;
  return maxUnavailable > 0 ? `${supply}, so it ${short}.` : `${supply}, so it stalls until a host is added.`;
}
