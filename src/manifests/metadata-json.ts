import type { ApiObjectMetadataDefinition } from 'cdk8s';
import { type JsonObject, setKey, sortedKeys } from './json';

/** What cdk8s keeps in an object's metadata. It offers no way to read it but `toJson`. */
interface Held {
  readonly annotations?: JsonObject;
  readonly labels?: JsonObject;
  readonly finalizers?: readonly unknown[];
  readonly ownerReferences?: readonly unknown[];
  readonly _additionalAttributes?: object;
}

const USUAL: ReadonlySet<string> = new Set(['annotations', 'labels', 'name', 'namespace']);

/**
 * What `toJson` gives when no resolver has a say, for the usual metadata of nothing but text, at a fraction of the
 * cost. Anything else is left to `toJson`.
 */
export function metadataJson(metadata: ApiObjectMetadataDefinition): JsonObject {
  const { annotations, labels, finalizers, ownerReferences, _additionalAttributes } = metadata as unknown as Held;
  const { name, namespace } = metadata;
  const json: JsonObject = {};
  const usual =
    finalizers?.length === 0 &&
    ownerReferences?.length === 0 &&
    _additionalAttributes !== undefined &&
    Object.keys(_additionalAttributes).every((key) => USUAL.has(key)) &&
    typeof name === 'string' &&
    (namespace === undefined || typeof namespace === 'string') &&
    copiedText(annotations, json, 'annotations') &&
    copiedText(labels, json, 'labels');
  if (!usual) return metadata.toJson();
  json.name = name;
  if (namespace !== undefined) json.namespace = namespace;
  return json;
}

/** Copies a map into a field unless it is empty, and tells whether all its values were text. */
function copiedText(map: JsonObject | undefined, json: JsonObject, field: string): boolean {
  if (!map) return false;
  for (const key of sortedKeys(map)) {
    if (typeof map[key] !== 'string') return false;
    setKey((json[field] ??= {}) as JsonObject, key, map[key]);
  }
  return true;
}
