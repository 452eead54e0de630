const WORD_PART = /([ \t]+)|(#.*)|'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|([^ \t#'"\\]+)|(.)/gs;

/** Splits a host's line as a POSIX shell would. Nothing is returned when a quote is left open. */
export function wordsOf(line: string): string[] | undefined {
  const words: string[] = [];
  let inWord = false;
  for (const [, space, comment, single, double, escaped, plain, stray] of line.matchAll(WORD_PART)) {
    if (stray) return undefined;
    if (!space && !comment) {
      if (!inWord) words.push('');
      words[words.length - 1] += single ?? double?.replace(/\\(["\\])/g, '$1') ?? escaped ?? plain;
    }
    inWord = !space;
  }
  return words;
}

const LITERAL = /^\s*(?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|([\w.+-]+))\s*(?:#.*)?$/;
const INTEGER = /^(0+|[1-9]\d*|0x[\da-f]+|0o[0-7]+|0b[01]+)$/i;
const FLOAT = /^((\d+\.\d*|\.\d+)(e[-+]?\d+)?|\d+e[-+]?\d+)$/i;
const CONSTANTS = new Map<string, unknown>([
  ['True', true],
  ['False', false],
  ['None', null],
]);
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

/** Ansible reads a value as a Python literal where it is one, and else as text. Lists and maps stay text here. */
export function valueOf(text: string): unknown {
  const [, single, double, bare] = LITERAL.exec(text) ?? [];
  if (bare === undefined) {
    return (single ?? double)?.replace(/\\([\\'"nrt])/g, (_, code: string) => ESCAPES[code] ?? code) ?? text;
  }
  if (CONSTANTS.has(bare)) return CONSTANTS.get(bare);
  const digits = bare.replace(/^[-+]/, '').replace(/(?<=\d)_(?=\d)/g, '');
  return INTEGER.test(digits) || FLOAT.test(digits) ? (bare.startsWith('-') ? -1 : 1) * Number(digits) : text;
}
