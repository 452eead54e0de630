import { isObject, type JsonObject } from './json';

/** One step into JSON: a key or a list index. */
export type Step = string | number;

const PLAIN_KEY = /^[^.[\]"\s]+$/;
const STEP = /\[(\d+)\]|\[("(?:[^"\\]|\\.)*")\]|([^.[\]]+)/g;
const CACHE_SIZE = 4096;
const parsed = new Map<string, readonly Step[]>();

/** Extends a field such as `spec.hosts`. A key with dots is quoted: `metadata.labels["example.com/rack"]`. */
export function childField(field: string, ...steps: readonly Step[]): string {
  let result = field;
  for (const step of steps) {
    if (typeof step === 'number') result += `[${step}]`;
    else if (!PLAIN_KEY.test(step)) result += `[${JSON.stringify(step)}]`;
    else result += result ? `.${step}` : step;
  }
  return result;
}

export function stepsOf(field: string): readonly Step[] {
  let steps = parsed.get(field);
  if (!steps) {
    steps = [...field.matchAll(STEP)].map(([, index, quoted, key]) => key ?? (quoted ? JSON.parse(quoted) : +index));
    if (parsed.size >= CACHE_SIZE) parsed.clear();
    parsed.set(field, steps);
  }
  return steps;
}

/** Whether `field` is `ancestor` or lies below it. */
export function isWithin(field: string, ancestor: string): boolean {
  return ancestor === '' || (field.startsWith(ancestor) && '.['.includes(field.charAt(ancestor.length)));
}

export function valueAt(json: unknown, field: string): unknown {
  let value = json;
  for (const step of stepsOf(field)) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, step)) return undefined;
    value = (value as Record<Step, unknown>)[step];
  }
  return value;
}

// Input can hold anything, and the schema rules report a wrong type. So these readers treat one as absent.

export function textAt(json: unknown, field: string): string | undefined {
  const value = valueAt(json, field);
  return typeof value === 'string' ? value : undefined;
}

export function numberAt(json: unknown, field: string): number | undefined {
  const value = valueAt(json, field);
  return typeof value === 'number' ? value : undefined;
}

export function objectAt(json: unknown, field: string): JsonObject | undefined {
  const value = valueAt(json, field);
  return isObject(value) ? value : undefined;
}

export function listAt(json: unknown, field: string): readonly unknown[] {
  const value = valueAt(json, field);
  return Array.isArray(value) ? value : [];
}

/** A value, and the field that holds it. */
export interface FieldValue {
  readonly field: string;
  readonly value: unknown;
}

/** Every value that a pattern reaches, where `[]` stands for each item of a list: `spec.hosts[].address`. */
export function valuesAt(json: unknown, pattern: string, prefix = ''): FieldValue[] {
  const split = pattern.indexOf('[]');
  if (split < 0) {
    const value = valueAt(json, pattern);
    return value === undefined || value === null ? [] : [{ field: prefix + pattern, value }];
  }
  const head = pattern.slice(0, split);
  const rest = pattern.slice(split + 2);
  return listAt(json, head).flatMap((item, index) => valuesAt(item, rest, `${prefix}${head}[${index}]`));
}
