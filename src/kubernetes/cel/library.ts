import type { CelEnv, CelValue, parse } from '@bufbuild/cel';
import { onFirstUse } from '../../support/on-first-use';

export const cel = onFirstUse((): typeof import('@bufbuild/cel') => require('@bufbuild/cel'));

export type Expr = ReturnType<typeof parse>['expr'];

/** The library's functions, with its string extensions, before ours replace some of them. */
export const stockFunctions: () => CelEnv['funcs'] = onFirstUse(() => {
  const { strings }: typeof import('@bufbuild/cel/ext') = require('@bufbuild/cel/ext');
  return cel().celEnv({ funcs: strings }).funcs;
});

/** Calls one of those. */
export function stock(name: string, args: CelValue[], receiver?: CelValue): CelValue {
  const result = stockFunctions().find(name)?.call(0, receiver, args);
  if (cel().isCelError(result)) throw result;
  return result ?? unsure();
}

/** The state of the evaluation that is under way. */
export const evaluation = { stepsLeft: 0, isUnsure: false };

/** Ends a call whose result only the server can tell. */
export function unsure(): never {
  evaluation.isUnsure = true;
  throw new Error('not evaluated');
}

/** Ends a call that the server ends too. */
export function invalid(what: string): never {
  throw new Error(`not a valid ${what}`);
}
