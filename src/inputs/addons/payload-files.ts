import type { IConstruct } from 'constructs';
import { InputError } from '../../files/input-error';
import { withoutMarks } from '../../files/joined-files';
import { isList, parseObjects, type SourcedObject } from '../../files/object-reader';
import { readText } from '../../files/text-file';
import { parseYaml } from '../../files/yaml-reader';
import { toYaml } from '../../files/yaml-writer';
import { textAt } from '../../support/fields';
import { isObject } from '../../support/json';
import { onFirstUse } from '../../support/on-first-use';
import { manifestFiles } from '../../trees/manifest-files';

/** One object of an addon, with the YAML document that stands for it. */
export interface PayloadDocument extends SourcedObject {
  readonly text: string;
  /** What made it, if it comes from an AddonChart. */
  readonly construct?: IConstruct;
}

/** Kubernetes cuts a stream at these lines before it parses any of it. */
const SEPARATOR = /^---(?:[ \t]+(?:#.*)?)?(?=\n|$)\n?/m;

export function documentOf({ json, originOf }: SourcedObject): PayloadDocument {
  return { json, originOf, text: toYaml(json) };
}

/** A document keeps its own text, and so its comments and the digits of numbers that JavaScript would round. */
function documentsIn(text: string, inPlace: () => SourcedObject[], path: string): PayloadDocument[] {
  let values: unknown[];
  try {
    values = parseYaml(text, path).map(({ value }) => value);
  } catch {
    // Fails again, with the line in the file.
    return inPlace().map(documentOf);
  }
  const [json] = values;
  if (values.length === 0) return [];
  if (values.length > 1 || !isObject(json) || isList(json) || /^---/m.test(text)) return inPlace().map(documentOf);
  return [{ json, text: text.endsWith('\n') ? text : `${text}\n`, originOf: (field) => inPlace()[0].originOf(field) }];
}

function readPayloadFile(path: string): PayloadDocument[] {
  let line = 0;
  return withoutMarks(readText(path), path)
    .replace(/\r\n?/g, '\n')
    .split(SEPARATOR)
    .flatMap((text) => {
      const linesAbove = line;
      line += text.split('\n').length;
      const inPlace = onFirstUse(() => parseObjects(text, path, linesAbove));
      return documentsIn(text, inPlace, path);
    });
}

/** The objects of a YAML or JSON file, or of all those in a folder. */
export function readPayload(path: string): PayloadDocument[] {
  if (/^https?:\/\//i.test(path)) {
    throw new InputError(path, 'nothing is downloaded here. Keep the file in your repository, and give its path.');
  }
  const documents = manifestFiles([path]).flatMap(readPayloadFile);
  if (documents.length === 0) throw new InputError(path, 'it holds no Kubernetes object.');
  const kustomization = documents.find(({ json }) => textAt(json, 'apiVersion')?.startsWith('kustomize.config.'));
  if (kustomization) {
    throw new InputError(kustomization.originOf(), 'nothing runs kustomize here. Use the output of "kustomize build".');
  }
  const stray = documents.find(({ json }) => !textAt(json, 'apiVersion') || !textAt(json, 'kind'));
  if (stray) throw new InputError(stray.originOf(), 'expected a Kubernetes object with apiVersion and kind.');
  return documents;
}
