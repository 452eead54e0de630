import { canonicalOf } from '../../manifests/canonical';
import { textAt } from '../../support/fields';
import { counted } from '../../support/wording';
import type { MachineGroup } from '../../views/clusters';
import { Impact } from '../change';
import type { Comparison } from '../comparison';
import { groupOf } from '../membership';
import { judgeImmutable } from './immutable';
import { courseOfRollout, sparesOf } from './rollout';
import { cannotJoin, judgeVersion } from './skew';
import { editsWithTemplates, outdatedMachines } from './triggers';
import { sentences, type Update, type Verdict } from './verdict';

/** An update of a control plane or a pool. */
export function judgeGroup(update: Update, comparison: Comparison): Verdict | undefined {
  const after = groupOf(comparison.after, update.after);
  const before = comparison.formerly(after);
  if (!before || !after) return undefined;

  const outdated = outdatedMachines(comparison, after);
  const refusal = judgeImmutable(update) ?? judgeVersion(comparison, after);
  if (!outdated) return refusal ?? judgeScaling(comparison, before, after);

  const edits = editsWithTemplates(comparison, before, after);
  if (refusal) return { ...refusal, edits };
  if (before.replicas === 0 || after.replicas === 0) {
    const scaling = judgeScaling(comparison, before, after);
    return { impact: Impact.SAFE, summary: 'The pool has no machine to replace.', ...scaling, edits };
  }
  if (textAt(canonicalOf(after.object), 'spec.strategy.type') === 'OnDelete') {
    const summary = 'The strategy is OnDelete, so each machine stays as it is until you delete it.';
    return { impact: Impact.NO_EFFECT, summary, edits, hosts: comparison.hostsInUse(before) };
  }
  return {
    impact: Impact.ROLLOUT,
    summary: `Replaces ${outdated}.`,
    edits,
    ...courseOfRollout(comparison, before, after),
  };
}

/** What keeps a group from getting the machines that it asks for. */
export function obstaclesToGrowth(comparison: Comparison, group: MachineGroup): string {
  const missing = -sparesOf(group);
  return sentences(
    missing > 0 && `The inventory is ${counted(missing, 'host')} short.`,
    cannotJoin(comparison, group) && "No machine can join until the pool has the control plane's minor version.",
  );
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
