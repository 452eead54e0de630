import type { Schema } from 'js-yaml';
import { childField } from '../support/fields';
import { isObject, type JsonObject } from '../support/json';
import { InputError } from './input-error';
import { readText } from './text-file';
import { parseYaml } from './yaml-reader';

/** A Kubernetes object that was read from a file. */
export interface SourcedObject {
  readonly json: JsonObject;
  /** `file:line` of a field, or of the object. */
  originOf(field?: string): string;
}

/** Whether an object is a `List`, or a typed one such as `SecretList`. */
export function isList(json: JsonObject): json is JsonObject & { kind: string; items: unknown[] | null } {
  return (
    typeof json.kind === 'string' && json.kind.endsWith('List') && (Array.isArray(json.items) || json.items === null)
  );
}

/** The objects in YAML or JSON text, with Lists replaced by their items. */
export function parseObjects(source: string, path: string, linesAbove = 0, dialect?: Schema): SourcedObject[] {
  return parseYaml(source, path, dialect, linesAbove).flatMap(({ value, originOf }) => objectsIn(value, originOf));
}

export function readObjects(path: string): SourcedObject[] {
  return parseObjects(readText(path), path);
}

/** The objects of one document. */
export function objectsIn(value: unknown, originOf: SourcedObject['originOf']): SourcedObject[] {
  if (!isObject(value)) {
    const found = Array.isArray(value) ? 'a list' : 'a single value';
    throw new InputError(originOf(), `expected a Kubernetes object with apiVersion and kind, but found ${found}.`);
  }
  if (!isList(value)) return [{ json: value, originOf }];

  // The server leaves apiVersion and kind out of the items of a typed List.
  const kind = value.kind.slice(0, -'List'.length);
  return (value.items ?? []).flatMap((item, index) =>
    objectsIn(kind && isObject(item) ? { apiVersion: value.apiVersion, kind, ...item } : item, (field = '') =>
      originOf(`${childField('items', index)}.${field}`),
    ),
  );
}
