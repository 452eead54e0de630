import { readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { InputError } from '../../files/input-error';
import type { SourcedObject } from '../../files/object-reader';
import { onFile, readText } from '../../files/text-file';
import { parseYaml } from '../../files/yaml-reader';
import { textAt } from '../../support/fields';
import { compareText, isObject } from '../../support/json';
import { onFirstUse } from '../../support/on-first-use';

/** A ConfigMap that is kept as a folder: its name is the folder's, and each file is a key. */
export interface ConfigMapFolder {
  readonly name: string;
  readonly data: Record<string, string>;
  /** What Cluster API will apply from it. */
  readonly objects: () => SourcedObject[];
}

export function isHidden(fileName: string): boolean {
  return fileName.startsWith('.');
}

/** The documents of a payload. Cluster API also takes a JSON list of objects, but does not unpack a `List`. */
export function objectsInPayload(text: string, path: string): SourcedObject[] {
  return parseYaml(text, path).flatMap(({ value, originOf }) =>
    [value].flat().map((item) => ({ json: isObject(item) ? item : {}, originOf })),
  );
}

export function readConfigMapFolder(folder: string): ConfigMapFolder {
  const keys = onFile(folder, () => readdirSync(folder)).filter((key) => !isHidden(key));
  if (keys.length === 0) throw new InputError(folder, 'this folder holds no file.');
  const entries = keys.sort(compareText).map((key) => [key, readText(join(folder, key))]);
  return {
    name: basename(resolve(folder)),
    data: Object.fromEntries(entries),
    objects: onFirstUse(() => entries.flatMap(([key, text]) => wholeObjectsIn(text, join(folder, key)))),
  };
}

/** What is wrong with the rest is for the addon rules to say. */
function wholeObjectsIn(text: string, path: string): SourcedObject[] {
  try {
    return objectsInPayload(text, path).filter(({ json }) =>
      ['apiVersion', 'kind', 'metadata.name'].every((field) => textAt(json, field)),
    );
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}
