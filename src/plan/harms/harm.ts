import type { Effect } from '../../kubernetes/settings';
import { groupBy } from '../../support/maps';
import { listed } from '../../support/wording';
import { Impact } from '../change';
import { sentences, type Verdict } from '../impacts/verdict';
import { risk, type RiskId } from '../risks';

export type Operation = 'added' | 'changed' | 'removed';

/** What follows from one changed setting. */
export interface Harm {
  /** The risk that it is. Absent where it surely happens. */
  readonly id?: RiskId;
  /** What the change does, such as `removes the flag etcd-prefix`. */
  readonly cause: string;
  /** What follows, as a sentence. */
  readonly result: string;
}

/** A setting, as messages name it, and what happens to it. */
export interface Touch {
  readonly subject: string;
  readonly operation: Operation;
}

const VERBS: Readonly<Record<Operation, string>> = { added: 'adds', changed: 'changes', removed: 'removes' };

export function operationOf(before: unknown, after: unknown): Operation {
  return before === undefined ? 'added' : after === undefined ? 'removed' : 'changed';
}

export function causeOf({ subject, operation }: Touch): string {
  return `${VERBS[operation]} ${subject}`;
}

export function unjudged(cause: string): Harm {
  return { id: 'unjudged-change', cause, result: 'The plan has no rule for what that does.' };
}

/** Reads a row of a table of effects. What has no row is a risk. */
export function harmsBy(effect: Effect | undefined, touch: Touch, id: RiskId = 'risky-setting'): Harm[] {
  const cause = causeOf(touch);
  if (!effect) return [unjudged(cause)];
  const outcome = effect[touch.operation];
  return outcome === 'harmless' ? [] : [{ id: outcome === 'risk' ? id : undefined, cause, result: effect.harm ?? '' }];
}

/** Adds harms to a verdict. Those that surely happen make it destructive, and causes of one result are told together. */
export function withHarms(verdict: Verdict, harms: readonly Harm[]): Verdict {
  const told = [...groupBy(harms, ({ id, result }) => `${id} ${result}`).values()].map((same) => {
    const causes = listed([...new Set(same.map(({ cause }) => cause))], 8);
    return { id: same[0].id, message: `It ${causes}. ${same[0].result}` };
  });
  const losses = told.filter(({ id }) => !id).map(({ message }) => message);
  return {
    ...verdict,
    ...(losses.length > 0 && {
      impact: Impact.DESTRUCTIVE,
      summary: sentences(verdict.summary, ...losses),
      replacesMachines: verdict.replacesMachines || verdict.impact === Impact.ROLLOUT,
    }),
    risks: [...(verdict.risks ?? []), ...told.flatMap(({ id, message }) => (id ? risk(id, message) : []))],
  };
}
