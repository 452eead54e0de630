import { basename } from 'node:path';
import type { SourcedObject } from '../files/object-reader';
import { textAt } from '../support/fields';
import { NOTICE, type RecordedFile } from './record';

/** Whether a path of a tree names a file of objects, and not a script or a list for kustomize. */
export function holdsObjects(path: string): boolean {
  return path.endsWith('.yaml') && basename(path) !== 'kustomization.yaml';
}

/** The field that an object lacks to be told from others, if there is one. */
export function missingIdentity({ json }: SourcedObject): string | undefined {
  const name = textAt(json, 'metadata.generateName') ? [] : ['metadata.name'];
  return ['apiVersion', 'kind', ...name].find((field) => !textAt(json, field));
}

/** Says how a recorded file shows that it was cut short. What it lost would look new to a plan. */
export function signOfCut({ last }: RecordedFile, text: string, objects: readonly SourcedObject[]): string | undefined {
  if (objects.length === 0) return 'it holds no object';
  // A copied file ends as its original does.
  if (text.startsWith(NOTICE.trimEnd()) && !text.endsWith('\n')) return 'it ends in the middle of a line';
  if (objects.some(missingIdentity)) return 'an object has no kind or no name';
  // Any namespace will do, since a later release can know the scope of more kinds. A file holds only valid UTF-8.
  const wanted = Buffer.from(last ?? '').toString();
  const isLast = ({ json }: SourcedObject): boolean => {
    const name = textAt(json, 'metadata.name') ?? '';
    return wanted === `${json.kind} ${name}` || (wanted.startsWith(`${json.kind} `) && wanted.endsWith(`/${name}`));
  };
  return last === undefined || objects.some(isLast) ? undefined : `it lacks ${last}, with which it ended`;
}
