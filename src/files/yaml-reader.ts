import type { Schema, YAMLException } from 'js-yaml';
import { stepsOf } from '../support/fields';
import { onFirstUse } from '../support/on-first-use';
import { InputError } from './input-error';
import { readText } from './text-file';
import { jsYaml, kubernetesDialect } from './yaml-dialect';
import { YamlLines } from './yaml-lines';

/** How deep values may nest. */
export const MAX_DEPTH = 100;

/** How many values and characters aliases may add to a file. */
const MAX_ALIAS_GROWTH = 4_000_000;

/** How many characters may be parsed again for lines that are indented too little. */
const MAX_REREAD = 8_000_000;

/** One document of a YAML or JSON file. */
export interface YamlDocument {
  readonly value: unknown;
  /** `file:line` of a field, or of the document. Lines are worked out on the first call. */
  originOf(field?: string): string;
}

/** Parses YAML or JSON text, by default as kubectl does, and leaves out empty documents. */
export function parseYaml(text: string, path: string, dialect: Schema = kubernetesDialect()): YamlDocument[] {
  const { source, values } = load(text, path, dialect);
  if (source.includes('*') && source.includes('&')) refuseRunawayAliases(values, source.length, path);

  const lines = onFirstUse(() => new YamlLines(source));
  return values.flatMap((value, index) =>
    value === null || value === undefined
      ? []
      : [{ value, originOf: (field = '') => `${path}:${lines().lineOf(index, stepsOf(field))}` }],
  );
}

export function readYaml(path: string): YamlDocument[] {
  return parseYaml(readText(path), path);
}

/**
 * Go's parser lets a quoted or bracketed value go on in a line that is indented too little, so published catalogs
 * have such lines. Ours is strict. Spaces at the start of such a line mean nothing, so it is given more.
 */
function load(text: string, path: string, schema: Schema): { source: string; values: unknown[] } {
  const yaml = jsYaml();
  let first: YAMLException | undefined;
  for (let source = text, attempts = 1; ; attempts++) {
    try {
      return { source, values: yaml.loadAll(source, { schema, maxDepth: MAX_DEPTH }) };
    } catch (error) {
      if (!(error instanceof yaml.YAMLException)) throw error;
      first ??= error;
      const isMendable = error.reason === 'deficient indentation' && attempts * (text.length + 10_000) < MAX_REREAD;
      if (!isMendable || !error.mark) {
        // The library's own message quotes the lines around the fault, and they can hold secrets.
        throw new InputError(first.mark ? `${path}:${first.mark.line + 1}` : path, `not valid YAML: ${first.reason}.`);
      }
      const lineStart = error.mark.position - error.mark.column;
      source = source.slice(0, lineStart) + ' '.repeat(2 * MAX_DEPTH) + source.slice(lineStart);
    }
  }
}

/** An alias shares its value, so parsing is cheap whatever it expands to. Whoever walks the result would pay. */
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
