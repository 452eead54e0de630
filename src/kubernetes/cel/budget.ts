// The library has no limit of its own on what an expression may cost.
import type { CelValue } from '@bufbuild/cel';
import { createContext, Script } from 'node:vm';
import { onFirstUse } from '../../support/on-first-use';
import { cel, evaluation, type Expr } from './library';
import { nameOf, partsOf } from './syntax';

/** The steps that one evaluation may take. The server's limit is the same figure, in units of about the same size. */
export const BUDGET = 1_000_000;
const CHARACTERS_PER_STEP = 10;

/** Two functions that return their first argument and charge for it. No expression can spell their names. */
export const [CHARGE_SIZE, CHARGE_STEPS] = ['@size', '@steps'];

/** Calls whose cost does not grow with their arguments. */
const CHEAP = /^(_&&_|_\|\|_|!_|_\?_:_|_\[_\]|@not_strictly_false|size|optionalField|hasValue|value)$/;
/** Names that are no value of the user's: the first part of a function's name, and a loop's result so far. */
const NO_VALUE = /^(sets|strings|lists|optional|ip|format|@result|__result__)$/;

export function spend(steps: number): void {
  if ((evaluation.stepsLeft -= steps) < 0) throw new Error('over budget');
}

export function spendOn(value: CelValue): void {
  spend(typeof value === 'string' || value instanceof Uint8Array ? 1 + value.length / CHARACTERS_PER_STEP : 1);
  if (typeof value !== 'object') return;
  if (cel().isCelList(value)) for (const item of value) spendOn(item);
  else if (cel().isCelMap(value)) for (const item of value.values()) spendOn(item);
}

const MATCH_MILLISECONDS = 2000;
const matcher = onFirstUse(() => ({ script: new Script('text.match(pattern)'), context: createContext() }));

/** A JavaScript pattern can backtrack without end, in steps that nothing counts. One that does uses up the budget. */
export function budgetedMatch(text: string, pattern: RegExp): string[] {
  const { script, context } = matcher();
  try {
    return [...(script.runInContext(Object.assign(context, { text, pattern }), { timeout: MATCH_MILLISECONDS }) ?? [])];
  } catch (error) {
    evaluation.stepsLeft = -1;
    throw error;
  }
}

/** Makes, in place, each loop pay for its turns and each call for its arguments. Returns the number of nodes. */
export function addMeters(expr: Expr): number {
  const [kind, parts] = [expr.exprKind, partsOf(expr)];
  const sizes = parts.map(addMeters);
  if (kind.case === 'callExpr' && !CHEAP.test(kind.value.function)) {
    for (const part of parts) if (!NO_VALUE.test(nameOf(part) ?? '')) wrap(part, CHARGE_SIZE);
  } else if (kind.case === 'comprehensionExpr') {
    const [condition, step] = sizes.splice(2, 2);
    wrap(parts[0], CHARGE_STEPS, '1');
    wrap(parts[2], CHARGE_STEPS, String(1 + condition + step));
  }
  return sizes.reduce((sum, size) => sum + size, 1);
}

function wrap(expr: Expr, name: string, steps?: string): void {
  const args = [{ ...expr }, ...(steps ? [cel().parse(steps).expr] : [])];
  expr.exprKind = { case: 'callExpr', value: { $typeName: 'cel.expr.Expr.Call', function: name, args } };
}
