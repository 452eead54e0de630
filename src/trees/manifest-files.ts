import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../files/input-error';
import { parseObjects, readObjects, type SourcedObject } from '../files/object-reader';
import { decodeText, onFile, readToEnd } from '../files/text-file';
import { textAt } from '../support/fields';
import { compareText } from '../support/json';
import { RECORD_FILE, RECORD_FOLDER } from './record';

/** The path that stands for standard input. */
export const STANDARD_INPUT = '-';

const MANIFEST_NAME = /\.(ya?ml|json)$/i;
const KUSTOMIZATION_NAME = /^(kustomization\.ya?ml|Kustomization)$/;
/** What this library and cdk8s write beside manifests. */
const NO_MANIFESTS: ReadonlySet<string> = new Set([RECORD_FILE, 'construct-metadata.json', 'apply.sh']);

/** The files that paths name, each once, however many paths or links lead to it. */
export function manifestFiles(paths: readonly string[]): string[] {
  const files = new Map<string, string>();
  for (const path of paths) {
    const isFolder = path !== STANDARD_INPUT && onFile(path, () => statSync(path)).isDirectory();
    const found = isFolder ? filesBelow(path, new Set()) : [path];
    if (found.length === 0) throw new InputError(path, 'this folder holds no .yaml, .yml or .json file.');
    // A pipe, such as the shell's <(...), has no real path.
    const keyOf = (file: string): string => (isFolder || isRegular(file) ? realpathSync.native(file) : file);
    for (const file of found) if (!files.has(keyOf(file))) files.set(keyOf(file), file);
  }
  return [...files.values()];
}

/** The Kubernetes objects in a file. kustomize's own configuration is not among them. */
export function objectsInFile(file: string): SourcedObject[] {
  if (file === STANDARD_INPUT) return objectsOnStandardInput();
  const name = basename(file);
  if (NO_MANIFESTS.has(name) || basename(dirname(file)) === RECORD_FOLDER) return [];
  const unstated = KUSTOMIZATION_NAME.test(name) ? 'kustomize.config.k8s.io/' : '';
  return readObjects(file).filter(
    ({ json }) => !(textAt(json, 'apiVersion') ?? unstated).startsWith('kustomize.config.k8s.io/'),
  );
}

function isRegular(file: string): boolean {
  return file !== STANDARD_INPUT && existsSync(file) && statSync(file).isFile();
}

function filesBelow(folder: string, visited: Set<string>): string[] {
  const real = onFile(folder, () => realpathSync.native(folder));
  if (visited.has(real)) return [];
  visited.add(real);
  return onFile(folder, () => readdirSync(folder, { withFileTypes: true }))
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((a, b) => compareText(a.name, b.name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      const wanted = MANIFEST_NAME.test(entry.name);
      const type = entry.isSymbolicLink() && (wanted || existsSync(path)) ? onFile(path, () => statSync(path)) : entry;
      if (type.isDirectory()) return filesBelow(path, visited);
      return wanted && type.isFile() ? [path] : [];
    });
}

function objectsOnStandardInput(): SourcedObject[] {
  const name = '<stdin>';
  const objects = parseObjects(decodeText(readToEnd(0, name), name), name);
  if (objects.length === 0) throw new InputError(name, 'no object arrived. Did the command before the pipe fail?');
  return objects;
}
