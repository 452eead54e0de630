import { transformSync } from 'esbuild';

type Rewrite = readonly [from: RegExp, to: string];

/** What Ajv writes only in order to describe an error, and what remains of each piece without that. */
const DESCRIPTIONS: readonly Rewrite[] = [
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
const CHARACTER_COUNTS: readonly Rewrite[] = [
  [/\bfunc\d+\((\w+)\)(?= > \d| < [01]\))/g, '$1.length'],
  // So that the counter is not loaded where nothing calls it any more.
  [/require\("ajv\/dist\/runtime\/ucs2length"\)\.default/g, '/* @__PURE__ */ (() => $&)()'],
];

/**
 * An Ajv validator that only says yes or no. Ajv has no option for that, and describing errors is most of its code, so
 * most of the time that it takes to load. It can say no to a long text that the whole validator then takes.
 */
export function verdictOnly(code: string): string {
  const verdict = [...DESCRIPTIONS, ...CHARACTER_COUNTS].reduce((rest, [from, to]) => rest.replace(from, to), code);
  const leftOver = /vErrors|instancePath|rootData|parentData/.exec(verdict);
  if (leftOver) throw new Error(`Ajv wrote something new: ${verdict.slice(leftOver.index, leftOver.index + 200)}`);
  return transformSync(verdict, { format: 'cjs', minify: true, target: 'node20', treeShaking: true }).code;
}
