import type { EventType, LoadOptions, Schema, State } from 'js-yaml';
import { stepsOf } from '../support/fields';
import { onFirstUse } from '../support/on-first-use';
import { InputError } from './input-error';
import { readText } from './text-file';
import { jsYaml, kubernetesDialect } from './yaml-dialect';
import { lineOf, type Place, placeListener } from './yaml-lines';

/** How deep values may nest. */
const MAX_DEPTH = 100;

/** How many values and characters aliases may add to a file. */
const MAX_ALIAS_GROWTH = 4_000_000;

/** Where the parser's reason for an error quotes a tag or an alias. An unquoted password can look like either. */
const QUOTED_NAME = / !<.*>| ".*"|: .*/s;

/** One document of a YAML or JSON file. */
export interface YamlDocument {
  readonly value: unknown;
  /** `file:line` of a field, or of the document. Lines are worked out on the first call. */
  originOf(field?: string): string;
}

/** Parses YAML or JSON text, by default as kubectl does, and leaves out empty documents. */
export function parseYaml(text: string, path: string, dialect: Schema = kubernetesDialect()): YamlDocument[] {
  const values = load(text, path, { schema: dialect, listener: complexKeyGuard(path) });
  if (text.includes('*') && text.includes('&')) refuseRunawayAliases(values, text.length, path);

  const places = onFirstUse(() => {
    const documents: Place[] = [];
    load(text, path, { schema: dialect, listener: placeListener(documents) });
    return documents;
  });
  return values.flatMap((value, index) =>
    value === null || value === undefined
      ? []
      : [{ value, originOf: (field = '') => `${path}:${lineOf(places()[index], stepsOf(field))}` }],
  );
}

export function readYaml(path: string): YamlDocument[] {
  return parseYaml(readText(path), path);
}

function load(text: string, path: string, options: LoadOptions): unknown[] {
  const { loadAll, YAMLException } = jsYaml();
  const limited = { ...options, maxDepth: MAX_DEPTH };
  try {
    return loadAll(text, null, limited);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    // The library's own message quotes the lines around the fault, and they can hold secrets.
    const reason = error.reason.replace(QUOTED_NAME, '');
    throw new InputError(error.mark ? `${path}:${error.mark.line + 1}` : path, `not valid YAML: ${reason}.`);
  }
}

/** js-yaml turns a key that is a map or a list into text. kubectl refuses it, and it is how `{{ name }}` parses. */
function complexKeyGuard(path: string): LoadOptions['listener'] {
  return (event: EventType, { result, input, position, line }: State) => {
    if (event === 'open' || typeof result !== 'object' || result === null) return;
    if (input[position] !== ':' && !Object.hasOwn(result, '[object Object]')) return;
    const problem = 'not valid YAML: a key is a map or a list. Render the template first, or put {{ }} in quotes.';
    throw new InputError(`${path}:${line + 1}`, problem);
  };
}

/** Aliases share one value, so a small file parses quickly and can still be too large for any code to walk. */
function refuseRunawayAliases(values: unknown[], sourceLength: number, path: string): void {
  let budget = sourceLength + MAX_ALIAS_GROWTH;
  const walk = (value: unknown, depth: number): void => {
    budget -= typeof value === 'string' ? value.length + 1 : 1;
    if (budget < 0 || depth > MAX_DEPTH + 1) {
      throw new InputError(path, 'its YAML aliases expand without bound. Write the repeated values out.');
    }
    if (typeof value === 'object' && value !== null) for (const child of Object.values(value)) walk(child, depth + 1);
  };
  walk(values, 0);
}
