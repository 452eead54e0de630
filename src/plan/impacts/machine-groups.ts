import { counted } from '../../support/wording';
import type { MachineGroup } from '../../views/clusters';
import { Impact } from '../change';
import type { Comparison } from '../comparison';
import { groupOf } from '../membership';
import { judgeRefusal } from './refusals';
import { courseOfRollout, sparesOf } from './rollout';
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
  if (!outdated) return harm ?? judgeInPlace(comparison, before, after);

  const edits = editsWithTemplates(comparison, before, after);
  if (harm) return { ...harm, edits };
  if (before.replicas === 0 || after.replicas === 0) {
    const scaling = judgeScaling(comparison, before, after);
    return { impact: Impact.SAFE, summary: 'The pool has no machine to replace.', ...scaling, edits };
  }
  if (isOnDelete(after)) {
    const summary = 'The strategy is OnDelete, so each machine stays as it is until you delete it.';
    return { impact: Impact.NO_EFFECT, summary, edits, hosts: comparison.hostsInUse(before) };
  }
  const course = courseOfRollout(comparison, before, after);
  return {
    impact: Impact.ROLLOUT,
    summary: `Replaces ${outdated.machines}.`,
    edits,
    ...course,
    caveats: [...(outdated.caveats ?? []), ...(course.caveats ?? [])],
  };
}

/** What keeps a group from getting the machines that it asks for. */
export function obstaclesToGrowth(comparison: Comparison, group: MachineGroup): string {
  const missing = -sparesOf(group);
  const obstacle = obstacleToJoining(comparison, group);
  return sentences(
    missing > 0 && `The inventory is ${counted(missing, 'host')} short.`,
    obstacle && `The pool cannot grow: ${obstacle}.`,
  );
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
    caveats: byOlderRelease(after, comparison.editsOf(after.object)),
  };
}

function judgeScaling(comparison: Comparison, before: MachineGroup, after: MachineGroup): Verdict | undefined {
  const growth = (after.replicas ?? NaN) - (before.replicas ?? NaN);
  if (!growth || !comparison.editsOf(after.object).some(({ field }) => field === 'spec.replicas')) return undefined;
  const machines = counted(Math.abs(growth), 'machine');
  if (growth > 0) {
    const detail = obstaclesToGrowth(comparison, after);
    return { impact: Impact.SAFE, summary: `Adds ${machines}, and replaces none.`, detail };
  }
  const summary = `Drains and removes ${machines}, and replaces none.`;
  return { impact: Impact.SAFE, summary, hosts: comparison.hostsInUse(before) };
}
