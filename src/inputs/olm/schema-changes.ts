import { isDeepStrictEqual } from 'node:util';
import { childField, listAt, numberAt, objectAt } from '../../support/fields';
import { isObject, type JsonObject } from '../../support/json';
import type { Release } from './releases';

const LOWER_BOUNDS = ['minimum', 'minItems', 'minLength', 'minProperties'];
const UPPER_BOUNDS = ['maximum', 'maxItems', 'maxLength', 'maxProperties'];

/** The changes between two schemas that OLM refuses, each as `field: what happened`. */
export function unsafeSchemaChanges(before: JsonObject, after: JsonObject, release: Release, field = ''): string[] {
  const keywords = [...new Set([...Object.keys(before), ...Object.keys(after)])].sort();
  const own = keywords.flatMap((keyword) => unsafeChange(keyword, before, after, release) ?? []);
  const kept = childrenOf(after, field);
  const below = [...childrenOf(before, field)].flatMap(([child, schema]) => {
    const next = kept.get(child);
    return next ? unsafeSchemaChanges(schema, next, release, child) : [`${child}: removed`];
  });
  return [...own.map((change) => `${field || 'the root'}: ${change}`), ...below];
}

function childrenOf(schema: JsonObject, field: string): Map<string, JsonObject> {
  const children: [string, unknown][] = [
    ...Object.entries(objectAt(schema, 'properties') ?? {}).map(([key, child]): [string, unknown] => [
      childField(field, key),
      child,
    ]),
    [`${field}[]`, schema.items],
    [`${field}.*`, schema.additionalProperties],
  ];
  return new Map(children.filter((entry): entry is [string, JsonObject] => isObject(entry[1])));
}

function unsafeChange(keyword: string, before: JsonObject, after: JsonObject, release: Release): string | undefined {
  if (keyword === 'properties' || keyword === 'items') return undefined;
  if (keyword === 'additionalProperties' && isObject(before[keyword])) return undefined;
  if (keyword === 'description' && release.minor >= 4) return undefined;
  if (isDeepStrictEqual(stored(keyword, before), stored(keyword, after))) return undefined;

  const missingFrom = (list: JsonObject, all: JsonObject): unknown[] =>
    listAt(all, keyword).filter((item) => !listAt(list, keyword).some((each) => isDeepStrictEqual(each, item)));
  if (keyword === 'required') {
    const added = missingFrom(before, after);
    return added.length > 0 ? `now requires ${added.join(', ')}` : undefined;
  }
  if (keyword === 'enum' && before.enum && after.enum) {
    const removed = missingFrom(after, before);
    return removed.length > 0
      ? `no longer allows ${removed.map((value) => JSON.stringify(value)).join(', ')}`
      : undefined;
  }
  if (keyword === 'enum' && before.enum) return undefined;
  const sign = LOWER_BOUNDS.includes(keyword) ? 1 : UPPER_BOUNDS.includes(keyword) ? -1 : 0;
  const strictness = (schema: JsonObject): number => sign * (numberAt(schema, keyword) ?? -sign * Infinity);
  if (sign !== 0 && strictness(after) < strictness(before)) return undefined;
  return `${keyword} ${before[keyword] === undefined ? 'added' : after[keyword] === undefined ? 'removed' : 'changed'}`;
}

/** Returns a keyword's value as the server stores it. Empty values are dropped, except a meaningful `false`. */
function stored(keyword: string, schema: JsonObject): unknown {
  const value = schema[keyword] ?? undefined;
  const isEmpty = value === false || value === '' || (Array.isArray(value) && value.length === 0);
  return isEmpty && keyword !== 'default' && keyword !== 'additionalProperties' ? undefined : value;
}
