import { isObject, type JsonObject } from './json';
import { remembered } from './on-first-use';

/** One step into JSON: a key or a list index. */
export type Step = string | number;

const PLAIN_KEY = /^[^.[\]"\s]+$/;
const STEP = /\[(\d+)\]|\[("(?:[^"\\]|\\.)*")\]|([^.[\]]+)/g;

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

export const stepsOf = remembered((field): readonly Step[] =>
  [...field.matchAll(STEP)].map(([, index, quoted, key]) => key ?? (quoted ? JSON.parse(quoted) : +index)),
);

const aroundFirstList = remembered((pattern): readonly [head: string, rest?: string] => {
  const split = pattern.indexOf('[]');
  return split < 0 ? [pattern] : [pattern.slice(0, split), pattern.slice(split + 2)];
});

/** Whether `field` is `ancestor` or lies below it. */
export function isWithin(field: string, ancestor: string): boolean {
  return ancestor === '' || (field.startsWith(ancestor) && '.['.includes(field.charAt(ancestor.length)));
}

export function valueAt(json: unknown, field: string): unknown {
  let value = json;
  for (const step of stepsOf(field)) {
    if (typeof value !== 'object' || value === null) return undefined;
    const child: unknown = (value as Record<Step, unknown>)[step];
    // All else that JSON inherits is a function.
    if ((typeof child === 'function' || step === '__proto__') && !Object.hasOwn(value, step)) return undefined;
    value = child;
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
  const [head, rest] = aroundFirstList(pattern);
  if (rest === undefined) {
    const value = valueAt(json, pattern);
    return value === undefined || value === null ? [] : [{ field: prefix + pattern, value }];
  }
  const found: FieldValue[] = [];
  listAt(json, head).forEach((item, index) => {
    for (const each of valuesAt(item, rest, `${prefix}${head}[${index}]`)) found.push(each);
  });
  return found;
}
