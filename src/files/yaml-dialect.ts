import type * as JsYaml from 'js-yaml';
import { onFirstUse } from '../support/on-first-use';

export const jsYaml = onFirstUse((): typeof JsYaml => require('js-yaml'));

/** Returns the value that a scalar's text stands for, or undefined if the text is not of this type. */
type ScalarReader = (source: string) => unknown;

/**
 * Makes a schema with maps, lists, text, null and merge keys.
 *
 * @param plain the other types that an unquoted scalar may have, by their names in YAML
 * @param tagged the types that a scalar has only with their tag
 */
export function dialect(plain: Record<string, ScalarReader>, tagged: Record<string, ScalarReader> = {}): JsYaml.Schema {
  const { FAILSAFE_SCHEMA, Type } = jsYaml();
  const type = (tag: string, read: ScalarReader): JsYaml.Type => {
    const construct = (source: unknown): unknown => read(String(source ?? ''));
    return new Type(tag, { kind: 'scalar', resolve: (source) => construct(source) !== undefined, construct });
  };
  const common: Record<string, ScalarReader> = {
    null: (source) => (/^(|~|null|Null|NULL)$/.test(source) ? null : undefined),
    merge: (source) => (source === '<<' ? source : undefined),
  };
  return FAILSAFE_SCHEMA.extend({
    implicit: Object.entries({ ...common, ...plain }).map(([name, read]) => type(`tag:yaml.org,2002:${name}`, read)),
    explicit: Object.entries(tagged).map(([tag, read]) => type(tag, read)),
  });
}

const repeating = new WeakSet<JsYaml.Schema>();

/** Makes a dialect take the later of two equal keys. Any other refuses them. */
export function withRepeatedKeys(schema: JsYaml.Schema): JsYaml.Schema {
  repeating.add(schema);
  return schema;
}

export function takesRepeatedKeys(schema: JsYaml.Schema | undefined): boolean {
  return schema !== undefined && repeating.has(schema);
}

const TRUE = /^([yY]|true|True|TRUE|yes|Yes|YES|on|On|ON)$/;
const FALSE = /^([nN]|false|False|FALSE|no|No|NO|off|Off|OFF)$/;
const INTEGER = /^([-+]?)(0[xX][\da-fA-F]+|0[bB][01]+|0[oO]?[0-7]+|0|[1-9]\d*)$/;
const DECIMAL = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/;

export function booleanIn(source: string): boolean | undefined {
  return TRUE.test(source) || (FALSE.test(source) ? false : undefined);
}

export function numberIn(source: string): number | undefined {
  if (!/^[-+.\d]/.test(source)) return undefined;
  const digits = source.replaceAll('_', '');
  const [, sign, magnitude] = INTEGER.exec(digits) ?? [];
  if (magnitude) return (sign === '-' ? -1 : 1) * Number(magnitude.replace(/^0(?=\d)/, '0o'));
  return DECIMAL.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : undefined;
}

function goDialect(bool: ScalarReader): JsYaml.Schema {
  const binary: ScalarReader = (source) =>
    /^[\sA-Za-z\d+/]*=?=?\s*$/.test(source) ? Buffer.from(source, 'base64').toString() : undefined;
  const known = dialect({ bool, int: numberIn, float: numberIn }, { 'tag:yaml.org,2002:binary': binary });
  // kubectl passes over any other tag. One with no value is refused: it is text, such as a password, that would be lost.
  const others = (['scalar', 'sequence', 'mapping'] as const).map(
    (kind) => new (jsYaml().Type)('', { kind, multi: true, resolve: (value) => value !== null }),
  );
  return known.extend({ explicit: others });
}

/**
 * Scalars as kubectl reads them, which is neither YAML 1.1 nor 1.2: `yes` is true, `0777` and `0o777` are octal,
 * `1_000` and `1e3` are numbers, and `1:20` and `2024-01-01` are text.
 */
export const kubernetesDialect = onFirstUse(() => goDialect(booleanIn));

/** As kustomize reads objects. Unlike for kubectl, `yes` and `off` are text, and a map's own keys win over `<<`. */
export const kustomizeDialect = onFirstUse(() =>
  goDialect((source) => (/^(true|false)$/i.test(source) ? booleanIn(source) : undefined)),
);

/** Matches every text that kustomize and kubectl read differently, and some more. */
export const MAY_DIFFER_FOR_KUSTOMIZE = /<<\s*:|[\s[{,](y|n|yes|no|on|off)[ \t]*($|[,\]}#:])/im;
