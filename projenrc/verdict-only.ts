import { transformSync } from 'esbuild';

/** What Ajv writes only in order to describe an error, and what remains of each piece without that. */
const DESCRIPTIONS: readonly (readonly [RegExp, string])[] = [
  [/const (err\d+) = \{.*?\};if\(vErrors === null\)\{vErrors = \[\1\];\}else \{vErrors\.push\(\1\);\}/g, ''],
  [
    /vErrors = vErrors === null \? (\w+)\.errors : vErrors\.concat\(\1\.errors\);errors = vErrors\.length;/g,
    'errors++;',
  ],
  [/, \{instancePath[^{}]*,rootData\}\)/g, ')'],
  [/, \{instancePath="", parentData, parentDataProperty, rootData=data\}=\{\}\)\{let vErrors = null;/g, '){'],
  [/\w+\.errors = vErrors;/g, ''],
];

/** Counting characters is slow. A text has no more of them than code units, and none only when it has none of those. */
const CHARACTER_COUNT = /\bfunc\d+\((\w+)\)(?= > \d| < [01]\))/g;

/**
 * An Ajv validator that only says yes or no. Ajv has no option for that, and describing errors is most of its code, so
 * most of the time that it takes to load. It can say no to a long text that the whole validator then takes.
 */
export function verdictOnly(code: string): string {
  const verdict = DESCRIPTIONS.reduce((rest, [pattern, remainder]) => rest.replace(pattern, remainder), code).replace(
    CHARACTER_COUNT,
    '$1.length',
  );
  const leftOver = /vErrors|instancePath|rootData|parentData/.exec(verdict);
  if (leftOver) throw new Error(`Ajv wrote something new: ${verdict.slice(leftOver.index, leftOver.index + 200)}`);
  const pure = verdict.replaceAll('require("ajv/dist/runtime/ucs2length").default', '/* @__PURE__ */ (() => $&)()');
  return transformSync(pure, { format: 'cjs', minify: true, target: 'node20', treeShaking: true }).code;
}
