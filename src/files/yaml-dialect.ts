import type * as JsYaml from 'js-yaml';
import { onFirstUse } from '../support/on-first-use';

export const jsYaml = onFirstUse((): typeof JsYaml => require('js-yaml'));

const INTEGER = /^([-+]?)(0[xX][\da-fA-F]+|0[bB][01]+|0[oO]?[0-7]+|0|[1-9]\d*)$/;
const DECIMAL = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/;

function numberIn(source: string): number | undefined {
  const digits = source.replaceAll('_', '');
  const [, sign, magnitude] = INTEGER.exec(digits) ?? [];
  if (magnitude) return (sign === '-' ? -1 : 1) * Number(magnitude.replace(/^0(?=\d)/, '0o'));
  return DECIMAL.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : undefined;
}

/**
 * Scalars as kubectl reads them, which is neither YAML 1.1 nor 1.2: `yes` is true, `0777` and `0o777` are octal,
 * `1_000` and `1e3` are numbers, and `1:20` and `2024-01-01` are text.
 */
export const kubernetesDialect = onFirstUse((): JsYaml.Schema => {
  const yaml = jsYaml();
  const numberTag = (name: string): JsYaml.ScalarTagDefinition<number> =>
    yaml.defineScalarTag(`tag:yaml.org,2002:${name}`, {
      implicit: true,
      implicitFirstChars: [...'+-.0123456789'],
      resolve: (source) => numberIn(source) ?? yaml.NOT_RESOLVED,
      identify: () => false,
    });
  return yaml.FAILSAFE_SCHEMA.withTags(
    yaml.nullYaml11Tag,
    yaml.boolYaml11Tag,
    numberTag('int'),
    numberTag('float'),
    yaml.mergeTag,
  );
});
