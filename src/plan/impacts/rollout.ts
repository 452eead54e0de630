import { canonicalOf } from '../../manifests/canonical';
import { textAt, valueAt } from '../../support/fields';
import { counted } from '../../support/wording';
import { clusterOf, hostsOf, type MachineGroup } from '../../views/clusters';
import type { Risk } from '../change';
import type { Comparison } from '../comparison';
import { isOneOf } from '../harms/endpoints';
import type { Harm } from '../harms/harm';
import { risk } from '../risks';
import { risksOfState } from './live-health';
import { awaitsUpgrade, harmsOfDowngrade, obstacleToJoining, skewRisks } from './skew';
import { sentences, type Verdict } from './verdict';

/** How a rollout goes: how many machines, in what order, on which hosts, and what holds it up. */
export function courseOfRollout(
  comparison: Comparison,
  before: MachineGroup,
  after: MachineGroup,
): Pick<Verdict, 'detail' | 'hosts'> & { risks: Risk[]; harms: Harm[] } {
  const cluster = clusterOf(comparison.after, after.object);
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
    ...(awaitsUpgrade(comparison, after) && maxUnavailable === 0 ? ['after the control plane'] : []),
  ];
  const obstacles = holdUps(comparison, after, count);
  const holdsEndpoint = after.isControlPlane && isOneOf(cluster?.endpoint, hosts);
  const lostEndpoint: Harm = {
    id: obstacles.length > 0 ? 'lost-endpoint' : undefined,
    cause: 'replaces the machine whose host is the endpoint',
    result: 'The endpoint is lost with that machine.',
  };
  return {
    hosts: order === 'Newest' && comparison.machinesOf(before) ? hosts.reverse() : hosts,
    detail: sentences(`${pace.join(', ')}.`, capacityOf(after), isPaused && 'It starts once the pause is lifted.'),
    risks: [
      ...obstacles,
      ...risk(
        'lost-workers',
        count > 1 && maxUnavailable >= count && 'All its machines may go at once, since maxUnavailable lets them.',
      ),
      ...skewRisks(comparison, before, after),
      ...risksOfState(comparison, before),
    ],
    harms: [...(holdsEndpoint ? [lostEndpoint] : []), ...harmsOfDowngrade(before, after)],
  };
}

/** What keeps new machines from coming. Cluster API deletes up to `maxUnavailable` old ones all the same. */
function holdUps(comparison: Comparison, group: MachineGroup, count: number): Risk[] {
  const { maxUnavailable = 0 } = group.rollout ?? {};
  const obstacle = obstacleToJoining(comparison, group);
  const until = obstacle
    ? 'for as long as it stalls'
    : awaitsUpgrade(comparison, group) && 'until the control plane is upgraded';
  const lost = Math.min(count, maxUnavailable);
  return [
    ...risk(
      'stalled-rollout',
      obstacle ? `It stalls: ${obstacle}.` : lacksSpare(group) && 'It stalls until a host is added.',
    ),
    ...risk(
      'lost-workers',
      lost > 0 && until && `The pool loses ${counted(lost, 'worker')} at once, and gets no new one ${until}.`,
    ),
  ];
}

/** Without limit where the inventory is not known. */
export function sparesOf({ inventory, replicas = 0 }: MachineGroup): number {
  return inventory ? hostsOf(inventory).filter(({ address }) => address).length - replicas : Infinity;
}

/** Says that a group loses the spare host, or the strategy, with which its rollouts could start. */
export function riskToNextRollout(before: MachineGroup, after: MachineGroup): Risk[] {
  const isNew = lacksSpare(after) && !lacksSpare(before) && sparesOf(after) === 0 && after.replicas !== 0;
  return risk('stalled-rollout', isNew && 'The next rollout will stall, since it needs a spare host and has none.');
}

function lacksSpare(group: MachineGroup): boolean {
  const { maxSurge = 0, maxUnavailable = 0 } = group.rollout ?? {};
  return maxSurge > 0 && maxUnavailable === 0 && sparesOf(group) <= 0;
}

export function shortageOfHosts(group: MachineGroup): Risk[] {
  const missing = -sparesOf(group);
  return risk('pool-cannot-grow', missing > 0 && `The inventory is ${counted(missing, 'host')} short.`);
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
  return maxUnavailable > 0 ? `${supply}, so it ${short}.` : `${supply}.`;
}
