import { readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { InputError } from '../../files/input-error';
import type { SourcedObject } from '../../files/object-reader';
import { onFile, readText } from '../../files/text-file';
import { parseYaml, type YamlDocument } from '../../files/yaml-reader';
import { ByContent } from '../../support/by-content';
import { textAt } from '../../support/fields';
import { compareText, isObject } from '../../support/json';
import { derived, onFirstUse } from '../../support/on-first-use';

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
  return documentsIn(text, path).flatMap(({ value, originOf }) =>
    [value].flat().map((item) => ({ json: isObject(item) ? item : {}, originOf })),
  );
}

/** From this length a payload is parsed a document at a time, and this many characters of documents are remembered. */
const [LONG_PAYLOAD, REMEMBERED_CHARACTERS] = [16_000, 4_000_000];
let parsed = { values: new ByContent<unknown[]>(), characters: 0 };

/** The copies of an addon in a fleet often differ in one object, so they share the values of all the others. */
function documentsIn(text: string, path: string): YamlDocument[] {
  // A directive belongs to the document after it, and the limit on aliases holds for a whole text.
  if (text.length < LONG_PAYLOAD || /^%|(^|[\s[{,])&[^\s&]/m.test(text)) return parseYaml(text, path);
  const whole = onFirstUse(() => parseYaml(text, path));
  const parse = (source: string): unknown[] => {
    if (parsed.characters > REMEMBERED_CHARACTERS) parsed = { values: new ByContent(), characters: 0 };
    parsed.characters += source.length;
    return parseYaml(source, path).map(({ value }) => value);
  };
  try {
    return text
      .split(/(?<=\n)(?=---\s)/)
      .flatMap((source) => parsed.values.get(source) ?? remember(source, parse(source)))
      .map((value, index) => ({ value, originOf: (field) => whole()[index].originOf(field) }));
  } catch (error) {
    // Only the whole text gives the error its line.
    if (error instanceof InputError) return whole();
    throw error;
  }
}

function remember(source: string, values: unknown[]): unknown[] {
  parsed.values.set(source, values);
  return values;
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

/** Stands for a cluster's name in a folder that several clusters share. No ConfigMap's name can have it. */
export const CLUSTER_WORD = '__CLUSTER__';

/** A folder as one cluster gets it. The objects that do not name the cluster stay shared with the others. */
export function folderFor(cluster: string, folder: ConfigMapFolder): ConfigMapFolder {
  if (!folder.name.includes(CLUSTER_WORD)) return folder;
  const filled = (text: string): string => text.replaceAll(CLUSTER_WORD, () => cluster);
  const own = ({ json, originOf }: SourcedObject): SourcedObject => ({
    json: JSON.parse(JSON.stringify(json).replaceAll(CLUSTER_WORD, () => JSON.stringify(cluster).slice(1, -1))),
    originOf,
  });
  return {
    name: filled(folder.name),
    data: Object.fromEntries(Object.entries(folder.data).map(([key, text]) => [key, filled(text)])),
    objects: onFirstUse(() => folder.objects().map((object) => (namesCluster(object) ? own(object) : object))),
  };
}

const namesCluster = derived(({ json }: SourcedObject) => JSON.stringify(json).includes(CLUSTER_WORD));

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
