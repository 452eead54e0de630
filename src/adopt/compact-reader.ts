import { statSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { SourcedObject } from '../files/object-reader';
import { onFile } from '../files/text-file';
import { ByContent } from '../support/by-content';
import { isObject, type JsonObject, setKey } from '../support/json';
import { entryOf } from '../support/maps';
import { onFirstUse } from '../support/on-first-use';
import { objectsInFile, STANDARD_INPUT } from '../trees/manifest-files';

/** Parsing takes ten times a file's size, and V8 would leave that in memory during the work that follows. */
const BYTES_PER_COLLECTION = 16 * 1024 * 1024;

const garbageCollector = onFirstUse((): (() => void) => {
  setFlagsFromString('--expose-gc');
  return runInNewContext('gc');
});

/**
 * Returns a reader that keeps each value of a ConfigMap once, and no file's text. The same addons in every bundle are
 * most of a fleet's size.
 */
export function compactReader(): (file: string) => SourcedObject[] {
  const texts = new ByContent<string>();
  const compact = (parsed: JsonObject): JsonObject => {
    const { kind, data } = parsed;
    if (kind !== 'ConfigMap' || !isObject(data)) return structuredClone(parsed);
    // A parsed string is a slice that keeps the whole text in memory, and a clone is not.
    for (const [key, text] of Object.entries(data)) {
      setKey(
        data,
        key,
        typeof text === 'string' ? entryOf(texts, text, () => structuredClone(text)) : structuredClone(text),
      );
    }
    return { ...structuredClone({ ...parsed, data: null }), data };
  };
  const compactObjectsIn = (file: string): JsonObject[] => objectsInFile(file).map(({ json }) => compact(json));
  let bytesRead = 0;
  return (file) => {
    const stats = file === STANDARD_INPUT ? undefined : onFile(file, () => statSync(file));
    if (!stats?.isFile()) return objectsInFile(file);
    const objects = compactObjectsIn(file);
    bytesRead += stats.size;
    if (bytesRead > BYTES_PER_COLLECTION) {
      garbageCollector()();
      bytesRead = 0;
    }
    return withLinesFrom(file, objects);
  };
}

/** Reads the file again if a message needs a line. */
function withLinesFrom(file: string, objects: readonly JsonObject[]): SourcedObject[] {
  const again = onFirstUse(() => objectsInFile(file));
  return objects.map((json, index) => ({ json, originOf: (field) => again().at(index)?.originOf(field) ?? file }));
}
