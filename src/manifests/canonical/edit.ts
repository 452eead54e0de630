import { stepsOf, valueAt } from '../../support/fields';
import { isObject, type JsonObject } from '../../support/json';

/** Takes a field out of an object and gives its value. The field must not end in an index. */
export function take(json: unknown, field: string): unknown {
  const steps = stepsOf(field);
  let parent = json;
  for (let index = 0; index < steps.length - 1; index++) {
    if (typeof parent !== 'object' || parent === null) return undefined;
    parent = (parent as JsonObject)[steps[index]];
  }
  const key = steps[steps.length - 1];
  if (!isObject(parent) || parent[key] === undefined) return undefined;
  const value = parent[key];
  parent[key] = undefined;
  return value;
}

/** Sets a field, making the objects on the way. An undefined value sets nothing. */
export function put(json: JsonObject, field: string, value: unknown): void {
  if (value === undefined) return;
  const steps = stepsOf(field);
  let parent = json;
  for (const step of steps.slice(0, -1)) {
    if (typeof parent[step] !== 'object' || parent[step] === null) parent[step] = {};
    parent = parent[step] as JsonObject;
  }
  parent[steps[steps.length - 1]] = value;
}

/** Takes out each field that holds the value that the server would give it anyway. */
export function dropDefaults(json: unknown, defaults: Readonly<Record<string, unknown>>): void {
  for (const field in defaults) if (valueAt(json, field) === defaults[field]) take(json, field);
}
