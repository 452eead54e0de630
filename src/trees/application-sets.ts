// The Applications that an ApplicationSet makes, as far as its own file and the folders of the repository tell.
import { basename, dirname, join } from 'node:path';
import { hasMark } from '../manifests/reference-table/gitops';
import { listAt, objectAt, textAt, textsAt, valueAt, valuesAt } from '../support/fields';
import { matches } from '../support/glob';
import { isObject, type JsonObject } from '../support/json';
import { KUSTOMIZATION_NAMES } from './manifest-files';

/** The values for one Application, by their names in the template. */
type Parameters = ReadonlyMap<string, string>;

/** Gives the folders or the files that a pattern matches, from the top of the repository. */
export type Finder = (pattern: string, wanted: 'folders' | 'files') => string[];

/** A generator that gives more counts as one whose values are not known. */
const MOST_APPLICATIONS = 1000;
const UNKNOWN: readonly Parameters[] = [new Map()];
const MARK = /\{\{([^{}]*)\}\}/g;

/** The specs of the Applications, each with one source. Where a destination is not known, the path stands for it. */
export function applicationsOf(set: JsonObject, find: Finder): JsonObject[] {
  if (textAt(set, 'spec.templatePatch')?.includes('source')) return [];
  const template = objectAt(set, 'spec.template.spec') ?? {};
  const all = listAt(set, 'spec.generators').flatMap((generator) => parametersOf(generator, find));
  return all.flatMap((parameters) => {
    const spec = filled(template, parameters) as JsonObject;
    const namespace = hasMark(valueAt(spec, 'destination.namespace')) ? '' : textAt(spec, 'destination.namespace');
    return [...valuesAt(spec, 'source'), ...valuesAt(spec, 'sources[]')].flatMap(({ value: source }) => {
      if (!isObject(source) || hasMark([source.kustomize, source.directory])) return [];
      return textsAt(source, 'path')
        .flatMap((path) => foldersFor(path, find))
        .map((path) => ({
          destination: hasMark(spec.destination) ? { name: path, namespace } : spec.destination,
          source: { ...source, path },
          syncPolicy: spec.syncPolicy,
        }));
    });
  });
}

/** A value that is not known may name any folder. One with a kustomization may be a base, and is checked anyway. */
function foldersFor(path: string, find: Finder): string[] {
  const pattern = join('.', path.replace(MARK, '*'));
  if (!hasMark(path)) return find(pattern, 'folders');
  const isPlain = (folder: string): boolean =>
    KUSTOMIZATION_NAMES.every((name) => folder === pattern || find(join(folder, name), 'files').length === 0);
  return pattern.startsWith('*') ? [] : find(pattern, 'folders').filter(isPlain);
}

function parametersOf(generator: unknown, find: Finder): readonly Parameters[] {
  const isAltered = valueAt(generator, 'selector') || valuesAt(generator, '*.template').length > 0;
  const all = isAltered ? UNKNOWN : generated(generator, find);
  return all.length > MOST_APPLICATIONS ? UNKNOWN : all;
}

function generated(generator: unknown, find: Finder): readonly Parameters[] {
  const [first, second] = listAt(generator, 'matrix.generators');
  if (second) {
    return parametersOf(first, find).flatMap((outer) =>
      parametersOf(filled(second, outer), find).map((inner) => new Map([...inner, ...outer])),
    );
  }
  const elements = listAt(generator, 'list.elements');
  if (elements.length > 0) return elements.map((element) => new Map(flattened(element)));
  const git = objectAt(generator, 'git');
  if (!git || git.pathParamPrefix || hasMark([git.files, git.directories])) return UNKNOWN;
  const wanted = git.files ? 'files' : 'folders';
  const entries = listAt(git, git.files ? 'files' : 'directories');
  const patterns = (excludes: boolean): string[] =>
    entries.flatMap((each) => ((valueAt(each, 'exclude') === true) === excludes ? textsAt(each, 'path') : []));
  return patterns(false)
    .flatMap((pattern) => find(pattern, wanted))
    .filter((path) => patterns(true).every((pattern) => matches(pattern, path, '/') === false))
    .map((path) => pathParameters(git.files ? dirname(path) : path));
}

function pathParameters(path: string): Parameters {
  const segments = path.split('/').flatMap((name, index): [string, string][] => [
    [`path[${index}]`, name],
    [`index .path.segments ${index}`, name],
  ]);
  return new Map([['path', path], ['path.path', path], ['path.basename', basename(path)], ...segments]);
}

function flattened(value: unknown, name = ''): [string, string][] {
  if (!isObject(value)) return typeof value === 'string' ? [[name, value]] : [];
  return Object.entries(value).flatMap(([key, child]) => flattened(child, name ? `${name}.${key}` : key));
}

/** Fills in the marks that only name a value, as `{{name}}` or `{{ .name }}`. Any other stays. */
function filled(value: unknown, parameters: Parameters): unknown {
  if (typeof value === 'string') {
    return value.replace(MARK, (mark, name: string) => parameters.get(name.trim().replace(/^\./, '')) ?? mark);
  }
  if (Array.isArray(value)) return value.map((each) => filled(each, parameters));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, filled(child, parameters)]));
}
