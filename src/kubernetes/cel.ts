import type { CelEnv, CelFunc } from '@bufbuild/cel';
import { onFirstUse } from '../support/on-first-use';

export const cel = onFirstUse((): typeof import('@bufbuild/cel') => require('@bufbuild/cel'));

/** CEL with the string extensions that Kubernetes always adds, and further functions. */
export function celEnvironment(functions: readonly CelFunc[]): CelEnv {
  const { strings }: typeof import('@bufbuild/cel/ext') = require('@bufbuild/cel/ext');
  return cel().celEnv({ funcs: [...strings, ...functions] });
}
