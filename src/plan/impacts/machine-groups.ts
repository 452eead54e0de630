import { counted } from '../../support/wording';
import { clusterOf, type MachineGroup } from '../../views/clusters';
import { Impact, type Risk } from '../change';
import type { Comparison } from '../comparison';
import { harmsOfNewMachines, withHarms } from '../harms';
import { isOneOf } from '../harms/endpoints';
import { groupOf } from '../membership';
import { risk } from '../risks';
import { hasOwnEtcd, risksOfState } from './live-health';
import { judgeRefusal } from './refusals';
import { courseOfRollout, riskToNextRollout, shortageOfHosts } from './rollout';
import { judgeSelector } from './selectors';
import { obstacleToJoining } from './skew';
import { byOlderRelease, editsWithTemplates, isOnDelete, outdatedMachines, reachesNewMachines } from './triggers';
import { sentences, type Update, type Verdict } from './verdict';

/** An update of a control plane or a pool. */
export function judgeGroup(update: Update, comparison: Comparison): Verdict | undefined {
  const after = groupOf(comparison.after, update.after);
  const before = comparison.formerly(after);
  if (!before || !after) return undefined;

  const outdated = outdatedMachines(comparison, after);
  const harm = judgeRefusal(comparison, after) ?? judgeSelector(comparison, before, after);
  if (!outdated) {
    const verdict = harm ?? judgeInPlace(comparison, before, after);
    const stall = harm ? [] : riskToNextRollout(before, after);
    if (stall.length === 0) return verdict;
    const risks = [...(verdict?.risks ?? []), ...stall];
    return { impact: Impact.SAFE, summary: 'Is updated in place.', ...verdict, risks };
  }

  const edits = editsWithTemplates(comparison, before, after);
  if (harm) return { ...harm, edits };
  if (before.replicas === 0 || after.replicas === 0) {
    const scaling = judgeScaling(comparison, before, after);
    return { impact: Impact.SAFE, summary: 'The pool has no machine to replace.', ...scaling, edits };
  }
  const harms = harmsOfNewMachines(comparison, before, after, edits);
  if (isOnDelete(after)) {
    const summary = 'The strategy is OnDelete, so each machine stays as it is until you delete it.';
    const risks = judgeScaling(comparison, before, after)?.risks;
    return withHarms({ impact: Impact.NO_EFFECT, summary, risks, edits, hosts: comparison.hostsInUse(before) }, harms);
  }
  const course = courseOfRollout(comparison, before, after);
  const risks = [...(outdated.risks ?? []), ...(judgeScaling(comparison, before, after)?.risks ?? []), ...course.risks];
  const rollout = { impact: Impact.ROLLOUT, summary: `Replaces ${outdated.machines}.`, edits, ...course, risks };
  return withHarms(rollout, [...course.harms, ...harms]);
}

/** What keeps a group from getting the machines that it asks for. */
export function obstaclesToGrowth(comparison: Comparison, group: MachineGroup): Risk[] {
  const obstacle = group.replicas !== 0 && obstacleToJoining(comparison, group);
  return [...shortageOfHosts(group), ...risk('pool-cannot-grow', obstacle && `The pool cannot grow: ${obstacle}.`)];
}

function judgeInPlace(comparison: Comparison, before: MachineGroup, after: MachineGroup): Verdict | undefined {
  const scaling = judgeScaling(comparison, before, after);
  if (!reachesNewMachines(comparison, after)) return scaling;
  const summary =
    'Cluster API does not compare discovery or the timeout for components, so just new machines get this.';
  return {
    impact: Impact.NO_EFFECT,
    hosts: comparison.hostsInUse(before),
    ...scaling,
    summary: sentences(scaling?.summary, summary),
    risks: [...(scaling?.risks ?? []), ...byOlderRelease(after, comparison.editsOf(after.object))],
  };
}

function judgeScaling(comparison: Comparison, before: MachineGroup, after: MachineGroup): Verdict | undefined {
  const growth = (after.replicas ?? NaN) - (before.replicas ?? NaN);
  if (!growth || !comparison.editsOf(after.object).some(({ field }) => field === 'spec.replicas')) return undefined;
  const machines = counted(Math.abs(growth), 'machine');
  if (growth > 0) {
    // A dead worker does not keep its pool from growing.
    const state = risksOfState(comparison, before).filter(({ id }) => after.isControlPlane || id !== 'dead-machine');
    const risks = [...obstaclesToGrowth(comparison, after), ...state];
    return { impact: Impact.SAFE, summary: `Adds ${machines}, and replaces none.`, risks };
  }
  const hosts = comparison.hostsInUse(before);
  const risks = [...risksOfShrinking(comparison, before, after), ...risksOfState(comparison, before)];
  return { impact: Impact.SAFE, summary: `Drains and removes ${machines}, and replaces none.`, hosts, risks };
}

function risksOfShrinking(comparison: Comparison, before: MachineGroup, after: MachineGroup): Risk[] {
  const [older, newer] = [before, after].map(({ replicas = 0 }) => Math.max(0, Math.floor((replicas - 1) / 2)));
  const endpoint = after.isControlPlane ? clusterOf(comparison.after, after.object)?.endpoint : undefined;
  const left = after.replicas === 0 ? 'no machine' : `${after.replicas} of ${before.replicas} machines`;
  return [
    ...risk('drained-machines', `That leaves ${left}. The hosts are wiped, and their Pods need room elsewhere.`),
    ...risk(
      'etcd-quorum',
      hasOwnEtcd(after) && newer < older && `etcd then survives the loss of ${counted(newer, 'member')}, not ${older}.`,
    ),
    ...risk(
      'lost-endpoint',
      isOneOf(endpoint, comparison.hostsInUse(before)) && 'The endpoint is one of these hosts, and may be lost.',
    ),
  ];
}
