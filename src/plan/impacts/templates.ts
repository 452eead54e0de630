import * as kinds from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import { textAt } from '../../support/fields';
import { Impact } from '../change';
import type { Comparison } from '../comparison';
import { editsWithin } from '../diff/edits';
import { groupsUsing, referencesTo } from '../membership';
import { outdatedMachines } from './triggers';
import { type Judgement, TOLD_ELSEWHERE, type Update, type Verdict } from './verdict';

/** A template of machines or of claims, edited or renamed. */
export function judgeTemplate({ before, after, edits }: Update, comparison: Comparison): Judgement {
  if (!after.kind.endsWith('Template')) return undefined;
  const users = groupsUsing(comparison.after, after);
  const staying = users.filter((group) => comparison.formerly(group) && !outdatedMachines(comparison, group));
  if (staying.length === 0 && users.some((group) => comparison.formerly(group))) return TOLD_ELSEWHERE;
  if (before.name !== after.name) {
    const summary = 'Takes a new name. What was made from the old template stays as it is.';
    return { impact: Impact.SAFE, summary, detail: `It was ${before.name}.` };
  }
  const hosts = hostsKeptBy(comparison, [after]);
  if (!hosts || editsWithin(edits, ['spec']).length === 0) return undefined;
  const summary =
    'Cluster API compares only the names of templates, so just new machines get this. Rename the template to roll it out.';
  return { impact: Impact.NO_EFFECT, summary, hosts };
}

/** A Secret or ConfigMap that is read once: when a machine is made, or when an addon is first applied. */
export function judgePayload({ after, edits }: Update, comparison: Comparison): Verdict | undefined {
  if (!/^ConfigMap$|Secret$/.test(after.kind) || edits.every(({ field }) => field.startsWith('metadata'))) {
    return undefined;
  }
  const readers = referencesTo(comparison.after, after).map(({ from }) => from);
  const hosts = hostsKeptBy(
    comparison,
    readers.filter(({ groupKind }) => groupKind !== kinds.PREPROVISIONED_INVENTORY),
  );
  if (hosts) {
    const summary =
      'It is read when a machine is made, so just new machines get this. Set rolloutAfter to roll it out.';
    return { impact: Impact.NO_EFFECT, summary, hosts };
  }
  const sets = readers.filter(({ groupKind }) => groupKind === kinds.CLUSTER_RESOURCE_SET);
  if (sets.length === 0) return undefined;
  return sets.some(({ json }) => textAt(json, 'spec.strategy') === 'Reconcile')
    ? { impact: Impact.SAFE, summary: 'The addon is applied again.' }
    : { impact: Impact.NO_EFFECT, summary: 'The addon has the strategy ApplyOnce, so just new clusters get this.' };
}

/** Returns the hosts of the running groups that use `parts` and are not rolled, or undefined without such groups. */
function hostsKeptBy(comparison: Comparison, parts: readonly Manifest[]): string[] | undefined {
  const kept = [...new Set(parts.flatMap((part) => groupsUsing(comparison.after, part)))]
    .filter((group) => !outdatedMachines(comparison, group))
    .flatMap((group) => comparison.formerly(group) ?? [])
    .filter(({ replicas }) => replicas !== 0);
  return kept.length > 0 ? kept.flatMap((group) => comparison.hostsInUse(group)) : undefined;
}
