import { isDomain } from '../../inputs/dra/values';
import type { Syntax } from '../../kubernetes/name-syntax';
import type { Manifest } from '../../manifests/manifest';
import { childField, type FieldValue, listAt } from '../../support/fields';
import { nearest } from '../../support/nearest';
import { listed } from '../../support/wording';
import type { Violation } from '../rule';
import { syntaxFaults } from '../schema/syntax';
import { violation } from './claims';

/** Reports the values that break a syntax. `what` says what they are, such as `request name`. */
export function malformed(object: Manifest, values: readonly FieldValue[], syntax: Syntax, what: string): Violation[] {
  return values
    .flatMap(({ field, value }) => syntaxFaults(value, syntax, what, field))
    .map(({ field = '', message, fix }) => violation(object, field, message, fix));
}

/** The names that repeat an earlier one. */
export function repeated(object: Manifest, names: readonly FieldValue[], what: string): Violation[] {
  const seen = new Set<unknown>();
  return names.flatMap(({ field, value }) => {
    const isRepeat = typeof value === 'string' && seen.has(value);
    seen.add(value);
    return isRepeat ? [violation(object, field, `The ${what} ${value} is there twice.`, 'Rename or remove one.')] : [];
  });
}

export function malformedDrivers(object: Manifest, names: readonly FieldValue[]): Violation[] {
  const fix = 'Use a domain of up to 63 characters, such as gpu.nvidia.com.';
  return names.flatMap(({ field, value }) =>
    typeof value === 'string' && !isDomain(value)
      ? [violation(object, field, `"${value}" is no driver's name.`, fix)]
      : [],
  );
}

/** The fix for a name that is not among those that exist. */
export function useInstead(name: string, existing: readonly string[], otherwise: string): string {
  const meant = nearest(name, existing);
  if (meant) return `Did you mean ${meant}?`;
  return existing.length > 0 ? `Use ${listed(existing, 5, 'or')}.` : otherwise;
}

/** Returns the items of a list. A null item becomes `empty`, because the server reads it as an empty name or object. */
export function itemsIn({ field, value }: FieldValue, list: string, empty: unknown): FieldValue[] {
  return listAt(value, list).map((item, index) => ({ field: childField(field, list, index), value: item ?? empty }));
}
