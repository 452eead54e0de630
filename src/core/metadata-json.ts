import type { ApiObjectMetadataDefinition } from 'cdk8s';
import type { JsonObject } from '../support/json';
import { toWire } from './wire-json';

/** What cdk8s keeps in an object's metadata. It offers no way to read it but `toJson`. */
interface Held {
  readonly annotations?: JsonObject;
  readonly labels?: JsonObject;
  readonly finalizers?: readonly unknown[];
  readonly ownerReferences?: readonly unknown[];
  readonly _additionalAttributes?: object;
}

/**
 * What `toJson` gives when no resolver has a say, for the usual metadata of nothing but text, at a fraction of the
 * cost. Anything else is left to `toJson`.
 */
export function metadataJson(metadata: ApiObjectMetadataDefinition): JsonObject {
  const { annotations, labels, finalizers, ownerReferences, _additionalAttributes } = metadata as unknown as Held;
  const { name, namespace } = metadata;
  const usual =
    finalizers?.length === 0 &&
    ownerReferences?.length === 0 &&
    typeof name === 'string' &&
    (namespace === undefined || typeof namespace === 'string') &&
    hasUsualKeys(_additionalAttributes);
  const annotationCount = countTexts(annotations);
  const labelCount = countTexts(labels);
  if (!usual || annotationCount === undefined || labelCount === undefined) return metadata.toJson();

  const json: JsonObject = {};
  if (annotationCount > 0) json.annotations = toWire(annotations);
  if (labelCount > 0) json.labels = toWire(labels);
  json.name = name;
  if (namespace !== undefined) json.namespace = namespace;
  return json;
}

function hasUsualKeys(attributes: object | undefined): boolean {
  for (const key in attributes) {
    if (key !== 'name' && key !== 'namespace' && key !== 'labels' && key !== 'annotations') return false;
  }
  return attributes !== undefined;
}

/** How many values a map has, unless one is not text. */
function countTexts(map: JsonObject | undefined): number | undefined {
  let count = 0;
  for (const key in map) {
    if (typeof map[key] !== 'string') return undefined;
    count++;
  }
  return map && count;
}
