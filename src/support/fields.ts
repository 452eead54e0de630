import { isObject, type JsonObject, textOf } from './json';
import { remembered } from './on-first-use';

/** One step into JSON: a key or a list index. */
export type Step = string | number;

const isPlainKey = remembered((key) => /^[^.[\]"\s]+$/.test(key));
const STEP = /\[(\d+)\]|\[("(?:[^"\\]|\\.)*")\]|([^.[\]]+)/g;

/** Extends a field such as `spec.hosts`. A key with dots is quoted: `metadata.labels["example.com/rack"]`. */
export function childField(field: string, ...steps: readonly Step[]): string {
  let result = field;
  for (const step of steps) {
    if (typeof step === 'number') result += `[${step}]`;
    else if (!isPlainKey(step)) result += `[${JSON.stringify(step)}]`;
    else result += result ? `.${step}` : step;
  }
  return result;
}

export const stepsOf = remembered((field): readonly Step[] =>
  [...field.matchAll(STEP)].map(([, index, quoted, key]) => key ?? (quoted ? JSON.parse(quoted) : +index)),
);

const partsOf = remembered((pattern): readonly string[] => pattern.split(/(\[\]|\.\*)/));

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
  return textOf(valueAt(json, field));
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

/** Every value that a pattern such as `spec.hosts[].address` reaches. `[]` is each item of a list, `.*` of a map. */
export function valuesAt(json: unknown, pattern: string, prefix = ''): FieldValue[] {
  const found: FieldValue[] = [];
  gather(json, partsOf(pattern), 0, prefix, found);
  return found;
}

/** The texts that a pattern such as `spec.deployments[].name` reaches. */
export function textsAt(json: unknown, pattern: string): string[] {
  return valuesAt(json, pattern).flatMap(({ value }) => textOf(value) ?? []);
}

function gather(json: unknown, parts: readonly string[], depth: number, prefix: string, found: FieldValue[]): void {
  const part = parts[depth];
  const value = valueAt(json, part);
  if (value === undefined || value === null) return;
  if (depth === parts.length - 1) found.push({ field: prefix + part, value });
  else if (parts[depth + 1] === '.*') {
    if (!isObject(value)) return;
    for (const key of Object.keys(value)) gather(value[key], parts, depth + 2, childField(prefix + part, key), found);
  } else if (Array.isArray(value)) {
    value.forEach((item, index) => gather(item, parts, depth + 2, `${prefix}${part}[${index}]`, found));
  }
}

/** The values that a pattern reaches below another value. */
export function below({ field, value }: FieldValue, pattern: string): FieldValue[] {
  return valuesAt(value, pattern, `${field}.`);
}

/** Each key and text below a value about which `judge` has something to say, with its field and what was said. */
export function textsIn<T>(
  json: unknown,
  judge: (text: string, isKey: boolean) => T | undefined,
): { field: string; value: T }[] {
  const found: { field: string; value: T }[] = [];
  const steps: Step[] = [];
  const note = (value: T | undefined): unknown =>
    value === undefined || found.push({ field: childField('', ...steps), value });
  const walk = (value: unknown): void => {
    if (typeof value === 'string') note(judge(value, false));
    if (typeof value !== 'object' || value === null) return;
    for (const [step, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      steps.push(step);
      if (typeof step === 'string') note(judge(step, true));
      walk(child);
      steps.pop();
    }
  };
  walk(json);
  return found;
}

/** The fields that hold a field, outermost first. */
export function ancestorsOf(field: string): string[] {
  const steps = stepsOf(field);
  return steps.slice(1).map((_, index) => childField('', ...steps.slice(0, index + 1)));
}
