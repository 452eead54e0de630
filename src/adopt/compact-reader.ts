import { statSync } from 'node:fs';
import type { SourcedObject } from '../files/object-reader';
import { ByContent } from '../support/by-content';
import { isObject, type JsonObject, setKey } from '../support/json';
import { entryOf } from '../support/maps';
import { onFirstUse } from '../support/on-first-use';
import { objectsInFile, STANDARD_INPUT } from '../trees/manifest-files';

/**
 * Returns a reader that keeps each value of a ConfigMap once, and no file's text. The same addons in every bundle are
 * most of a fleet's size.
 */
export function compactReader(): (file: string) => SourcedObject[] {
  const texts = new ByContent<string>();
  const compact = (parsed: JsonObject): JsonObject => {
    // A parsed string is a slice that keeps the whole text in memory, and a clone is not.
    const json = structuredClone(parsed);
    const { kind, data } = json;
    if (kind !== 'ConfigMap' || !isObject(data)) return json;
    for (const [key, text] of Object.entries(data)) {
      if (typeof text === 'string')
        setKey(
          data,
          key,
          entryOf(texts, text, () => text),
        );
    }
    return json;
  };
  return (file) => {
    const sources = objectsInFile(file);
    if (file === STANDARD_INPUT || !statSync(file).isFile()) return sources;
    return withLinesFrom(
      file,
      sources.map(({ json }) => compact(json)),
    );
  };
}

/** Reads the file again if a message needs a line. */
function withLinesFrom(file: string, objects: readonly JsonObject[]): SourcedObject[] {
  const again = onFirstUse(() => objectsInFile(file));
  return objects.map((json, index) => ({ json, originOf: (field) => again().at(index)?.originOf(field) ?? file }));
}
