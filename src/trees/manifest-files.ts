import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../files/input-error';
import { parseObjects, readObjects, type SourcedObject } from '../files/object-reader';
import { decodeText, onFile, readToEnd } from '../files/text-file';
import { textAt } from '../support/fields';
import { matches } from '../support/glob';
import { compareText, isObject, type JsonObject } from '../support/json';
import { RECORD_FILE, RECORD_FOLDER } from './record';

/** The path that stands for standard input. */
export const STANDARD_INPUT = '-';

const MANIFEST_NAME = /\.(ya?ml|json)$/i;
export const KUSTOMIZATION_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];
/** What this library and cdk8s write beside manifests. */
const NO_MANIFESTS: ReadonlySet<string> = new Set([RECORD_FILE, 'construct-metadata.json', 'apply.sh']);

/** Sources from which other tools render manifests. */
const TEMPLATE_NAME = /\.(jsonnet|cue|ya?ml\.(j2|tpl|tmpl|gotmpl|template))$/i;

/**
 * The files that paths name, each once, however many paths or links lead to it.
 *
 * @param templates gets the files in the folders that are rendered to manifests
 */
export function manifestFiles(paths: readonly string[], templates?: string[]): string[] {
  const files = new Map<string, string>();
  for (const path of paths) {
    const isWhole = path !== STANDARD_INPUT && onFile(path, () => statSync(path)).isDirectory();
    // A pipe, such as the shell's <(...), has no real path.
    const found = isWhole
      ? filesBelow(path, new Set(), templates)
      : [{ path, real: isRegular(path) ? realPath(path) : path }];
    if (found.length === 0) throw new InputError(path, 'this folder holds no .yaml, .yml or .json file.');
    for (const file of found) if (!files.has(file.real)) files.set(file.real, file.path);
  }
  return [...files.values()];
}

/** The Kubernetes objects in a file. kustomize's own configuration is not among them. */
export function objectsInFile(file: string): SourcedObject[] {
  if (file === STANDARD_INPUT) return objectsOnStandardInput();
  if (isOwnFile(file)) return [];
  const unstated = KUSTOMIZATION_NAMES.includes(basename(file)) ? 'kustomize.config.k8s.io/' : '';
  return readObjects(file).filter(
    ({ json }) => !(textAt(json, 'apiVersion') ?? unstated).startsWith('kustomize.config.k8s.io/'),
  );
}

export function isRegular(file: string): boolean {
  return file !== STANDARD_INPUT && existsSync(file) && statSync(file).isFile();
}

export function isOwnFile(file: string): boolean {
  return NO_MANIFESTS.has(basename(file)) || basename(resolve(file, '..')) === RECORD_FOLDER;
}

/** Whether SOPS has encrypted even what tells an object from others. */
export function isEncryptedWhole(json: JsonObject): boolean {
  return isObject(json.sops) && ['kind', 'metadata.name'].some((field) => textAt(json, field)?.startsWith('ENC['));
}

export function kustomizationIn(folder: string): string | undefined {
  return KUSTOMIZATION_NAMES.map((name) => join(folder, name)).find(isRegular);
}

export function isInside(path: string, folder: string): boolean {
  return relative(folder, path).split(sep)[0] !== '..';
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** The paths below `top` that a pattern matches, from there. `**` stands for any number of folders, without links. */
export function pathsMatching(top: string, pattern: string): string[] {
  const entriesIn = (path: string): ReturnType<typeof entriesOf> =>
    isFolder(join(top, path)) ? entriesOf(join(top, path)) : [];
  const withSubfolders = (path: string): string[] => [
    path,
    ...entriesIn(path).flatMap((each) =>
      each.isFolder && !each.isLink ? withSubfolders(relative(top, each.path)) : [],
    ),
  ];
  const step = (path: string, name: string): string[] => {
    if (name === '**') return withSubfolders(path);
    if (!/[*?]/.test(name)) return existsSync(join(top, path, name)) ? [join(path, name)] : [];
    return entriesIn(path).flatMap((each) => (matches(name, basename(each.path)) ? relative(top, each.path) : []));
  };
  return pattern.split('/').reduce((paths, name) => [...new Set(paths.flatMap((path) => step(path, name)))], ['.']);
}

/** The path without links, if it has one. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/** The subfolders of a folder, and its files that may hold objects, in order. */
export function entriesOf(
  folder: string,
  templates?: string[],
): { path: string; isFolder: boolean; isLink: boolean }[] {
  return onFile(folder, () => readdirSync(folder, { withFileTypes: true }))
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((a, b) => compareText(a.name, b.name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      const wanted = MANIFEST_NAME.test(entry.name) || entry.name === 'Kustomization';
      // A link to nothing is listed, so that its reader reports it and goes on.
      if (entry.isSymbolicLink() && !existsSync(path)) return wanted ? { path, isFolder: false, isLink: true } : [];
      const type = entry.isSymbolicLink() ? onFile(path, () => statSync(path)) : entry;
      if (type.isFile() && TEMPLATE_NAME.test(entry.name)) templates?.push(path);
      return type.isDirectory() || (wanted && type.isFile())
        ? { path, isFolder: type.isDirectory(), isLink: entry.isSymbolicLink() }
        : [];
    });
}

/** The files below a folder, each with its path without links. */
function filesBelow(
  folder: string,
  visited: Set<string>,
  templates?: string[],
  realFolder = onFile(folder, () => realpathSync.native(folder)),
): { path: string; real: string }[] {
  if (visited.has(realFolder)) return [];
  visited.add(realFolder);
  return entriesOf(folder, templates).flatMap(({ path, ...entry }) => {
    const real = entry.isLink ? realPath(path) : join(realFolder, basename(path));
    return entry.isFolder ? filesBelow(path, visited, templates, real) : { path, real };
  });
}

function objectsOnStandardInput(): SourcedObject[] {
  const name = '<stdin>';
  const objects = parseObjects(decodeText(readToEnd(0, name), name), name);
  if (objects.length === 0) throw new InputError(name, 'no object arrived. Did the command before the pipe fail?');
  return objects;
}
