import type { Schema } from 'js-yaml';
import { stepsOf } from './fields';
import { InputError } from './input-error';
import { onFirstUse } from './on-first-use';
import { readText } from './text-file';
import { jsYaml, kubernetesDialect } from './yaml-dialect';
import { YamlLines } from './yaml-lines';

/** How deep values may nest. */
export const MAX_DEPTH = 100;

/** How many values and characters aliases may add to a file. */
const MAX_ALIAS_GROWTH = 4_000_000;

/** One document of a YAML or JSON file. */
export interface YamlDocument {
  readonly value: unknown;
  /** `file:line` of a field, or of the document. Lines are worked out on the first call. */
  originOf(field?: string): string;
}

/** Parses YAML or JSON text, by default as kubectl does, and leaves out empty documents. */
export function parseYaml(source: string, path: string, dialect: Schema = kubernetesDialect()): YamlDocument[] {
  const yaml = jsYaml();
  let values: unknown[];
  try {
    values = yaml.loadAll(source, { schema: dialect, maxDepth: MAX_DEPTH });
  } catch (error) {
    if (!(error instanceof yaml.YAMLException)) throw error;
    // The library's own message quotes the lines around the fault, and they can hold secrets.
    throw new InputError(error.mark ? `${path}:${error.mark.line + 1}` : path, `not valid YAML: ${error.reason}.`);
  }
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
