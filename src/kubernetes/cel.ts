import type { CelEnv, CelFunc, CelInput, CelResult, CelValue, parse } from '@bufbuild/cel';
import { createContext, Script } from 'node:vm';
import { onFirstUse } from '../support/on-first-use';

export const cel = onFirstUse((): typeof import('@bufbuild/cel') => require('@bufbuild/cel'));

export type Expr = ReturnType<typeof parse>['expr'];

/** What a program gives when it has used up its budget. */
export const OVER_BUDGET = Symbol('over budget');

export type Program = (variables: Record<string, CelInput>) => CelResult | typeof OVER_BUDGET;

/** The steps that one evaluation may take. The server's limit is the same figure, in units of about the same size. */
const BUDGET = 1_000_000;
const CHARACTERS_PER_STEP = 10;

/** Two functions that return their first argument and charge for it. No expression can spell their names. */
const [CHARGE_SIZE, CHARGE_STEPS] = ['@size', '@steps'];

/** Calls whose cost does not grow with their arguments. */
const CHEAP = /^(_&&_|_\|\|_|!_|_\?_:_|_\[_\]|@not_strictly_false|size)$/;
/** Names that are no value of the user's: the first part of a function's name, and a loop's result so far. */
const NO_VALUE = /^(sets|strings|@result|__result__)$/;

let left = 0;

function spend(steps: number): void {
  if ((left -= steps) < 0) throw new Error('over budget');
}

function spendOn(value: CelValue): void {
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
    left = -1;
    throw error;
  }
}

/** CEL with the string extensions that Kubernetes always adds, and further functions. */
export function celEnvironment(functions: readonly CelFunc[]): CelEnv {
  const { strings }: typeof import('@bufbuild/cel/ext') = require('@bufbuild/cel/ext');
  const { celEnv, celFunc, isCelList, isCelMap, CelScalar } = cel();
  const { DYN, INT } = CelScalar;
  const meters = [
    celFunc(CHARGE_SIZE, [DYN], DYN, (value) => {
      spendOn(value);
      return value;
    }),
    celFunc(CHARGE_STEPS, [DYN, INT], DYN, (value, steps) => {
      spend(Number(steps) + (isCelList(value) || isCelMap(value) ? value.size : 0));
      return value;
    }),
  ];
  return celEnv({ funcs: [...strings, ...meters, ...functions] });
}

/** Compiles an expression so that each evaluation has a budget. The library has none of its own. */
export function celProgram(environment: CelEnv, tree: Expr): Program {
  const copy = structuredClone(tree);
  addMeters(copy);
  const evaluate = cel().plan(environment, copy);
  return (variables) => {
    left = BUDGET;
    const result = evaluate(variables);
    // An error can be absorbed by || or &&, so the result does not tell.
    return left < 0 ? OVER_BUDGET : result;
  };
}

/** Makes, in place, each loop pay for its turns and each call for its arguments. Returns the number of nodes. */
function addMeters(expr: Expr | undefined): number {
  const all = (parts: readonly (Expr | undefined)[]): number => parts.reduce((sum, part) => sum + addMeters(part), 1);
  const kind = expr?.exprKind;
  switch (kind?.case) {
    case 'selectExpr':
      return all([kind.value.operand]);
    case 'listExpr':
      return all(kind.value.elements);
    case 'structExpr':
      return all(
        kind.value.entries.flatMap(({ keyKind, value }) =>
          keyKind.case === 'mapKey' ? [keyKind.value, value] : value,
        ),
      );
    case 'callExpr': {
      const parts = [kind.value.target, ...kind.value.args];
      const nodes = all(parts);
      if (!CHEAP.test(kind.value.function)) parts.filter(isValue).forEach((part) => wrap(part, CHARGE_SIZE));
      return nodes;
    }
    case 'comprehensionExpr': {
      const { iterRange, accuInit, loopCondition, loopStep, result } = kind.value;
      const turn = all([loopCondition, loopStep]);
      const once = all([iterRange, accuInit, result]);
      wrap(iterRange, CHARGE_STEPS, '1');
      wrap(loopCondition, CHARGE_STEPS, String(turn));
      return once;
    }
    default:
      return 1;
  }
}

function isValue(expr: Expr | undefined): boolean {
  return expr?.exprKind.case !== 'identExpr' || !NO_VALUE.test(expr.exprKind.value.name);
}

function wrap(expr: Expr | undefined, name: string, steps?: string): void {
  if (!expr) return;
  const args = [{ ...expr }, ...(steps ? [cel().parse(steps).expr] : [])];
  expr.exprKind = { case: 'callExpr', value: { $typeName: 'cel.expr.Expr.Call', function: name, args } };
}
