import { InputError } from './input-error';

const MAX_MENDED_LINES = 100;
const INDENT = ' '.repeat(200);

/**
 * Parses YAML whose quoted or bracketed values go on in lines that are indented too little. Go's parser takes those,
 * and so published catalogs have them. Spaces at the start of such a line mean nothing, so this adds some.
 */
export function withLooseIndentation<T>(source: string, parse: (source: string) => T): T {
  for (let text = source, mended = 0; ; mended++) {
    try {
      return parse(text);
    } catch (error) {
      const fault = error instanceof InputError && /:(\d+): not valid YAML: deficient indentation/.exec(error.message);
      if (!fault || mended === MAX_MENDED_LINES) throw error;
      const lines = text.split('\n');
      text = lines.map((line, index) => (index + 1 === Number(fault[1]) ? INDENT + line : line)).join('\n');
    }
  }
}
