import type { EventType, LoadOptions, Schema, State } from 'js-yaml';
import { stepsOf } from '../support/fields';
import { onFirstUse } from '../support/on-first-use';
import { InputError } from './input-error';
import { MAX_FILE_BYTES, readText } from './text-file';
import { jsYaml, kubernetesDialect, takesRepeatedKeys } from './yaml-dialect';
import { lineOf, type Place, placeListener } from './yaml-lines';

/** How deep values may nest. */
export const MAX_DEPTH = 100;

/** How many values aliases and merge keys may add to a file: 40 for each host of the largest inventory. */
const MAX_ADDED_VALUES = 4_000_000;

const TOO_MANY_ALIASES =
  'its YAML aliases expand without bound, or past the limit of 4,000,000 values or 64 MiB. Split it.';

/** Where the parser's reason for an error quotes a tag or an alias. An unquoted password can look like either. */
const QUOTED_NAME = / !<.*>| ".*"|: .*/s;

/** One document of a YAML or JSON file. */
export interface YamlDocument {
  readonly value: unknown;
  /** `file:line` of a field, or of the document. Lines are worked out on the first call. */
  originOf(field?: string): string;
}

/** Parses YAML or JSON text, by default as kubectl does, and leaves out empty documents. */
export function parseYaml(
  text: string,
  path: string,
  dialect: Schema = kubernetesDialect(),
  linesAbove = 0,
): YamlDocument[] {
  const at = (line: number): string => `${path}:${linesAbove + line}`;
  const values = load(text, path, at, { schema: dialect, listener: complexKeyGuard(at) });
  if (text.includes('*') && text.includes('&')) refuseRunawayAliases(values, text.length, path);

  const places = onFirstUse(() => {
    const documents: Place[] = [];
    load(text, path, at, { schema: dialect, listener: placeListener(documents) });
    return documents;
  });
  return values.flatMap((value, index) =>
    value === null || value === undefined
      ? []
      : [{ value, originOf: (field = '') => at(lineOf(places()[index], stepsOf(field))) }],
  );
}

export function readYaml(path: string, dialect?: Schema): YamlDocument[] {
  return parseYaml(readText(path), path, dialect);
}

function load(text: string, path: string, at: (line: number) => string, options: LoadOptions): unknown[] {
  const { loadAll, YAMLException } = jsYaml();
  const limited = {
    ...options,
    json: takesRepeatedKeys(options.schema),
    maxDepth: MAX_DEPTH,
    maxTotalMergeKeys: MAX_ADDED_VALUES,
  };
  try {
    return loadAll(text, null, limited);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const origin = error.mark ? at(error.mark.line + 1) : path;
    if (error.reason.includes('maxTotalMergeKeys')) throw new InputError(origin, TOO_MANY_ALIASES);
    if (error.reason.includes('maxDepth'))
      throw new InputError(origin, `its values nest deeper than the limit of ${MAX_DEPTH}.`);
    // The library's own message quotes the lines around the fault, and they can hold secrets.
    const reason = error.reason.replace(QUOTED_NAME, '');
    throw new InputError(origin, `not valid YAML: ${reason}.`);
  }
}

/** js-yaml turns a key that is a map or a list into text. kubectl refuses it, and it is how `{{ name }}` parses. */
function complexKeyGuard(at: (line: number) => string): LoadOptions['listener'] {
  return (event: EventType, { result, input, position, line }: State) => {
    if (event === 'open' || typeof result !== 'object' || result === null) return;
    if (input[position] !== ':' && !Object.hasOwn(result, '[object Object]')) return;
    const problem = 'not valid YAML: a key is a map or a list. Render the template first, or put {{ }} in quotes.';
    throw new InputError(at(line + 1), problem);
  };
}

/** Aliases share one value, so a small file parses quickly and can still be too large for any code to walk. */
function refuseRunawayAliases(values: unknown[], sourceLength: number, path: string): void {
  let [valuesLeft, charactersLeft] = [sourceLength + MAX_ADDED_VALUES, sourceLength + MAX_FILE_BYTES];
  const walk = (value: unknown, depth: number): void => {
    if (typeof value === 'string') charactersLeft -= value.length;
    if (--valuesLeft < 0 || charactersLeft < 0 || depth > MAX_DEPTH + 1) throw new InputError(path, TOO_MANY_ALIASES);
    if (typeof value === 'object' && value !== null) for (const child of Object.values(value)) walk(child, depth + 1);
  };
  walk(values, 0);
}
