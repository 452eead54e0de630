import { transformSync } from 'esbuild';

/** What Ajv writes only in order to describe an error, and what remains of each piece without that. */
const DESCRIPTIONS: readonly (readonly [RegExp, string])[] = [
  [/const (err\d+) = \{.*?\};if\(vErrors === null\)\{vErrors = \[\1\];\}else \{vErrors\.push\(\1\);\}/g, ''],
  [/vErrors = vErrors === null \? (\w+)\.errors : vErrors\.concat\(\1\.errors\);errors = vErrors\.length;/g, 'errors++;'],
  [/, \{instancePath[^{}]*,rootData\}\)/g, ')'],
  [/, \{instancePath="", parentData, parentDataProperty, rootData=data\}=\{\}\)\{let vErrors = null;/g, '){'],
  [/\w+\.errors = vErrors;/g, ''],
];

/**
 * An Ajv validator that only says yes or no. Ajv has no option for that, and describing errors is most of its code, so
 * most of the time that it takes to load.
 */
export function verdictOnly(code: string): string {
  const verdict = DESCRIPTIONS.reduce((rest, [pattern, remainder]) => rest.replace(pattern, remainder), code);
  const leftOver = /vErrors|instancePath|rootData|parentData/.exec(verdict);
  if (leftOver) throw new Error(`Ajv wrote something new: ${verdict.slice(leftOver.index, leftOver.index + 200)}`);
  return transformSync(verdict, { format: 'cjs', minify: true, target: 'node20', treeShaking: true }).code;
}
