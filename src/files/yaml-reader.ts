import type { LoadOptions, Schema } from 'js-yaml';
import { ByContent } from '../support/by-content';
import { stepsOf } from '../support/fields';
import { entryOf } from '../support/maps';
import { onFirstUse } from '../support/on-first-use';
import { InputError } from './input-error';
import { jsonPieces, withoutMarks } from './joined-files';
import { linesIn, MAX_FILE_BYTES, readText } from './text-file';
import { jsYaml, kubernetesDialect, takesRepeatedKeys } from './yaml-dialect';
import { type Children, childrenOf, lineOf } from './yaml-lines';
import { type Listener, mergeInOrder, nodeListener, type ParsedNode } from './yaml-nodes';

/** How deep values may nest. */
export const MAX_DEPTH = 100;

/** How many values aliases and merge keys may add to a file: 40 for each host of the largest inventory. */
const MAX_ADDED_VALUES = 4_000_000;

const TOO_MANY_ALIASES =
  'its YAML aliases expand without bound, or past the limit of 4,000,000 values or 64 MiB. Split it.';

/** Where the parser's reason for an error quotes a tag or an alias. An unquoted password can look like either. */
const QUOTED_NAME = /( !<| "|: ).*/s;

/** Our own words for some of the parser's reasons. */
const PROBLEMS: readonly (readonly [reason: RegExp, problem: string])[] = [
  [/maxTotalMergeKeys/, TOO_MANY_ALIASES],
  [/maxDepth/, `its values nest deeper than the limit of ${MAX_DEPTH}.`],
  [/^duplicated mapping key/, 'not valid YAML: a duplicate key. Remove one, or put a line --- between two objects.'],
  [/^unidentified alias/, 'not valid YAML: an alias has no anchor. Quote text that starts with *.'],
  [
    /^(unknown|undeclared) tag|^tag |^cannot resolve/,
    'not valid YAML: a tag that does not fit. Quote text that starts with !.',
  ],
];

/** What pasted text brings along, where the parser's reason for an error would not name it. */
const PASTED: readonly (readonly [line: RegExp, problem: string])[] = [
  [/^```/, 'this line is a Markdown code fence. Delete it.'],
  [/^\s*\/\//, 'neither JSON nor YAML has // comments. Delete this line.'],
  [/^[ -]*\u00a0|:\u00a0/, 'this line has a non-breaking space. Type an ordinary one.'],
];

/** In characters. Only a large file is worth the search for long texts that it repeats. */
const [LARGE_FILE, LONG_TEXT] = [1_000_000, 1000];

const MERGE_KEY = /<<\s*:/;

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
  let above = linesAbove;
  return jsonPieces(withoutMarks(text, path, linesAbove)).flatMap((piece, index, pieces) => {
    if (index > 0) above += linesIn(pieces[index - 1]);
    return documentsIn(piece, path, dialect, above);
  });
}

function documentsIn(text: string, path: string, schema: Schema, linesAbove: number): YamlDocument[] {
  const at = (line: number): string => `${path}:${linesAbove + line}`;
  const guard = complexKeyGuard(at);
  const isReadByGo = schema === kubernetesDialect() || takesRepeatedKeys(schema);
  const merge = isReadByGo && MERGE_KEY.test(text) ? nodeListener(mergeInOrder) : undefined;
  const share = text.length > LARGE_FILE ? longTextSharer() : undefined;
  const listener: Listener = (event, state) => {
    guard(event, state);
    share?.(event, state);
    merge?.(event, state);
  };
  const values = load(text, path, at, { schema, listener });
  if (text.includes('*') && text.includes('&')) refuseRunawayAliases(values, text.length, path);

  const places = onFirstUse(() => {
    const documents: ParsedNode<Children>[] = [];
    load(text, path, at, { schema, listener: nodeListener(childrenOf, documents) });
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
    refusePasted(text, error.mark?.line ?? 0, at);
    // The library's own message quotes the lines around the fault, and they can hold secrets.
    const reason = error.reason.replace(QUOTED_NAME, '');
    const [, problem = `not valid YAML: ${reason}.`] = PROBLEMS.find(([pattern]) => pattern.test(reason)) ?? [];
    throw new InputError(origin, problem);
  }
}

/** The parser notices such a line at once, or on one of the next two. */
function refusePasted(text: string, failed: number, at: (line: number) => string): void {
  const lines = text.split(/\r\n?|\n/, failed + 1);
  for (let index = Math.max(0, failed - 2); index < lines.length; index++) {
    const [, problem] = PASTED.find(([pattern]) => pattern.test(lines[index])) ?? [];
    if (problem) throw new InputError(at(index + 1), `not valid YAML: ${problem}`);
  }
}

/** js-yaml turns a key that is a map or a list into text. kubectl refuses it, and it is how `{{ name }}` parses. */
function complexKeyGuard(at: (line: number) => string): Listener {
  return (event, { result, input, position, line }) => {
    if (event === 'open' || typeof result !== 'object' || result === null) return;
    if (input[position] !== ':' && !Object.hasOwn(result, '[object Object]')) return;
    const problem = 'not valid YAML: a key is a map or a list. Render the template first, or put {{ }} in quotes.';
    throw new InputError(at(line + 1), problem);
  };
}

/**
 * Keeps each long text once. The parser builds one as a chain of its lines, which takes several times its size, and a
 * dump has the same addons for every cluster.
 */
function longTextSharer(): Listener {
  const texts = new ByContent<string>();
  return (event, state) => {
    const text: unknown = state.result;
    if (event === 'close' && typeof text === 'string' && text.length > LONG_TEXT) {
      state.result = entryOf(texts, text, () => text);
    }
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
