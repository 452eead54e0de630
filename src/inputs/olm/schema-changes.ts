import { isDeepStrictEqual } from 'node:util';
import { childField, listAt, numberAt, objectAt } from '../../support/fields';
import { isObject, type JsonObject } from '../../support/json';
import type { CrdCheck } from './releases';

const LOWER_BOUNDS = ['minimum', 'minItems', 'minLength', 'minProperties'];
const UPPER_BOUNDS = ['maximum', 'maxItems', 'maxLength', 'maxProperties'];
const BRANCHES = ['allOf', 'anyOf', 'oneOf', 'not'];

/** OLM drops any other keyword when it reads a CRD. */
const KEYWORDS: ReadonlySet<string> = new Set([
  ...[...LOWER_BOUNDS, ...UPPER_BOUNDS, ...BRANCHES, 'additionalProperties', 'default', 'description', 'enum'],
  ...['example', 'exclusiveMaximum', 'exclusiveMinimum', 'externalDocs', 'format', 'items', 'multipleOf', 'nullable'],
  ...['pattern', 'properties', 'required', 'title', 'type', 'uniqueItems'],
]);

/** Passes the changes that some releases refuse although no stored object suffers. */
const HARM_ONLY: CrdCheck = {
  allowsRewording: true,
  allowsMoreValues: true,
  allowsItemChanges: true,
  forgivesOldFaults: true,
  seesLastBranchOnly: false,
};

/** The changes between two schemas that a release of OLM refuses, or else that may harm, as `field: what happened`. */
export function unsafeSchemaChanges(before: JsonObject, after: JsonObject, check = HARM_ONLY): string[] {
  return changesAt('', stored(before), stored(after), check);
}

function changesAt(field: string, before: JsonObject, after: JsonObject, check: CrdCheck): string[] {
  const [was, is] = [lastBranch(before), lastBranch(after)];
  const [a, b] = check.seesLastBranchOnly && was && is ? [was, is] : [before, after];
  const keywords = [...new Set([...Object.keys(a), ...Object.keys(b)])].sort();
  const own = keywords.flatMap((keyword) => unsafeChange(keyword, a, b, check) ?? []);
  const kept = childrenOf(after, field);
  const below = [...childrenOf(before, field)].flatMap(([child, schema]) => {
    const next = kept.get(child);
    return next ? changesAt(child, schema, next, check) : [`${child}: removed`];
  });
  return [...own.map((change) => `${field || 'the root'}: ${change}`), ...below];
}

function lastBranch(schema: JsonObject): JsonObject | undefined {
  const last = BRANCHES.flatMap((keyword) => schema[keyword])
    .filter(isObject)
    .at(-1);
  return last && (lastBranch(last) ?? last);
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

function unsafeChange(keyword: string, before: JsonObject, after: JsonObject, check: CrdCheck): string | undefined {
  if (keyword === 'properties' || (keyword === 'items' && check.allowsItemChanges)) return undefined;
  if (keyword === 'description' && check.allowsRewording) return undefined;
  const isMap = keyword === 'additionalProperties' && isObject(before[keyword]);
  if (check === HARM_ONLY && (isMap || (keyword === 'enum' && !after.enum))) return undefined;
  if (isDeepStrictEqual(before[keyword], after[keyword])) return undefined;

  const missingFrom = (list: JsonObject, all: JsonObject): unknown[] =>
    listAt(all, keyword).filter((item) => !listAt(list, keyword).some((each) => isDeepStrictEqual(each, item)));
  const [added, removed] = [missingFrom(before, after), missingFrom(after, before)];
  const quoted = (values: unknown[]): string => values.map((value) => JSON.stringify(value)).join(', ');
  if (keyword === 'required') return added.length > 0 ? `now requires ${added.join(', ')}` : undefined;
  if (keyword === 'enum' && before.enum && after.enum) {
    if (removed.length > 0) return `no longer allows ${quoted(removed)}`;
    return added.length > 0 && !check.allowsMoreValues ? `now allows ${quoted(added)}` : undefined;
  }
  const sign = LOWER_BOUNDS.includes(keyword) ? 1 : UPPER_BOUNDS.includes(keyword) ? -1 : 0;
  const strictness = (schema: JsonObject): number => sign * (numberAt(schema, keyword) ?? -sign * Infinity);
  if (sign !== 0 && strictness(after) < strictness(before)) return undefined;
  return `${keyword} ${before[keyword] === undefined ? 'added' : after[keyword] === undefined ? 'removed' : 'changed'}`;
}

/** A schema as the server stores it. Empty values are dropped, except a meaningful `false`. */
function stored(schema: JsonObject): JsonObject {
  const below = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(below) : isObject(value) ? stored(value) : value;
  const entries = Object.entries(schema).flatMap(([keyword, value]): [string, unknown][] => {
    if (value === null || !(KEYWORDS.has(keyword) || keyword.startsWith('x-kubernetes-'))) return [];
    if (keyword === 'default') return [[keyword, value]];
    if (keyword === 'properties' && isObject(value)) {
      const properties = Object.entries(value).map(([name, each]) => [name, below(each)]);
      return properties.length > 0 ? [[keyword, Object.fromEntries(properties)]] : [];
    }
    if (['additionalProperties', 'items', ...BRANCHES].includes(keyword)) return [[keyword, below(value)]];
    return value === false || value === '' || (Array.isArray(value) && value.length === 0) ? [] : [[keyword, value]];
  });
  return Object.fromEntries(entries);
}
