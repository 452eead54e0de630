import type { CelEnv, CelInput, CelList, CelMap, CelResult, CelValue } from '@bufbuild/cel';
import { addMeters, BUDGET, CHARGE_SIZE, CHARGE_STEPS, spend, spendOn } from './budget';
import { amountFunctions } from './functions/amounts';
import { listFunctions, optionalFunctions } from './functions/lists';
import { addressFunctions, urlFunctions } from './functions/network';
import { stringFunctions } from './functions/strings';
import { cel, evaluation, type Expr, stockFunctions, unsure } from './library';
import { celFunctions, type Overloads } from './overloads';
import { expandMacros, nameOf, visit } from './syntax';
import { opaqueOf } from './values';

export { cel, type Expr };

/** What a program gives when it has used up its budget. */
export const OVER_BUDGET = Symbol('over budget');

/** Gives a value, an error that the server gets too, or nothing where only the server can tell. */
export type Program = (variables: Record<string, CelInput>) => CelResult | typeof OVER_BUDGET | undefined;

/** Any other error can be a gap in this evaluator. */
const SHARED_ERROR =
  /^field not found|out of bounds|by zero|overflow|^not a valid |overload for '(_[<>]=?_|compareTo|is\w+Than)'/;

/** What the library evaluates without a function. */
const BUILT_IN = /^(_&&_|_\|\|_|_\?_:_|_\[_\]|@not_strictly_false)$/;

const meters: Overloads = {
  [`${CHARGE_SIZE}(dyn)`]: (value: CelValue) => {
    spendOn(value);
    return opaqueOf(value)?.type === 'unknown' ? unsure() : value;
  },
  [`${CHARGE_STEPS}(dyn, int)`]: (value: CelValue, steps: bigint) => {
    spend(Number(steps) + ((value as Partial<CelList | CelMap> | null)?.size ?? 0));
    return value;
  },
};

/** CEL with Kubernetes' libraries, and further functions. */
export function celEnvironment(further: Overloads = {}): CelEnv {
  const overloads = {
    ...meters,
    ...stringFunctions,
    ...listFunctions,
    ...optionalFunctions,
    ...addressFunctions,
    ...urlFunctions,
    ...amountFunctions,
    ...further,
  };
  return cel().celEnv({ funcs: [...stockFunctions(), ...celFunctions(overloads)] });
}

export function celProgram(environment: CelEnv, tree: Expr): Program {
  const copy = structuredClone(tree);
  expandMacros(copy);
  const lacksFunction = callsUnknownFunction(environment, copy);
  addMeters(copy);
  const evaluate = cel().plan(environment, copy);
  return (variables) => {
    Object.assign(evaluation, { stepsLeft: BUDGET, isUnsure: lacksFunction });
    const result = evaluate(variables);
    // An error can be absorbed by || or &&, or hidden behind another, so the result does not tell.
    if (evaluation.stepsLeft < 0) return OVER_BUDGET;
    return cel().isCelError(result) && (evaluation.isUnsure || !isShared(result)) ? undefined : result;
  };
}

function isShared({ message, cause }: Error): boolean {
  return SHARED_ERROR.test(message) && (!Array.isArray(cause) || cause.every(isShared));
}

function callsUnknownFunction({ funcs }: CelEnv, tree: Expr): boolean {
  let found = false;
  visit(tree, ({ exprKind: kind }) => {
    if (kind.case !== 'callExpr') return;
    const { function: name, target } = kind.value;
    found ||= !BUILT_IN.test(name) && !funcs.find(name) && !funcs.find(`${nameOf(target)}.${name}`);
  });
  return found;
}
