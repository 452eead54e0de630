import type { Fault } from '../../../manifests/fault';
import { valueAt, valuesAt } from '../../../support/fields';

/**
 * What a schema cannot say: where in a file to look, what must hold there, and that in words. The file has passed its
 * schema by then. No message quotes a value.
 */
export type Demand = readonly [pattern: string, holds: (value: unknown, minor: number) => boolean, message: string];

export function unmet(document: unknown, demands: readonly Demand[], minor: number): Fault[] {
  return demands.flatMap(([pattern, holds, message]) =>
    valuesAt(document, pattern)
      .filter(({ value }) => !holds(value, minor))
      .map(({ field }) => ({ field, message, fix: 'Mend the file.' })),
  );
}

/** Whether a field has a value. Go cannot tell an empty text or list from none. */
export function has(value: unknown, field: string): boolean {
  const found = valueAt(value, field) ?? '';
  return Array.isArray(found) ? found.length > 0 : found !== '';
}

/** How many of some fields have a value. */
export const countOf = (value: unknown, ...fields: string[]): number =>
  fields.filter((field) => has(value, field)).length;

export const matching =
  (pattern: RegExp) =>
  (value: unknown): boolean =>
    pattern.test(String(value));

/** Whether what a pattern reaches is all different. */
export const distinct =
  (pattern: string) =>
  (value: unknown): boolean => {
    const found = valuesAt(value, pattern).flatMap((each) => (each.value === '' ? [] : [each.value]));
    return new Set(found).size === found.length;
  };
