import { InputError } from './input-error';
import { linesIn } from './text-file';

const MARK = '\ufeff';

/** kubectl cuts a stream at each `---` and reads every piece as a file, so each may start with a byte order mark. */
export function withoutMarks(text: string, path: string, linesAbove = 0): string {
  if (!text.includes(MARK)) return text;
  const clean = text.replace(/^\ufeff/, '').replace(/^(---.*\r?\n)\ufeff/gm, '$1');
  const stray = clean.indexOf(`\n${MARK}`);
  if (stray < 0) return clean;
  throw new InputError(
    `${path}:${linesAbove + linesIn(clean, stray) + 2}`,
    'this line starts with a byte order mark, which kubectl misreads. If files were joined, put a line --- above it.',
  );
}

const STRING_OR_BRACE = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}]/g;
const NEXT_OBJECT = /[ \t\r\n]*\{/y;

/** Cuts text after each JSON object that another follows, as `jq` writes them. Any other text is one piece. */
export function jsonPieces(text: string): string[] {
  if (!objectStartsAt(text, 0) || !/\}\s*\{/.test(text)) return [text];
  const pieces: string[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACE)) {
    if (token === '{') depth++;
    if (token !== '}' || --depth > 0) continue;
    const piece = text.slice(start, index + 1);
    if (!objectStartsAt(text, index + 1) || !isJson(piece)) break;
    pieces.push(piece);
    start = index + 1;
  }
  return [...pieces, text.slice(start)];
}

function objectStartsAt(text: string, index: number): boolean {
  NEXT_OBJECT.lastIndex = index;
  return NEXT_OBJECT.test(text);
}

function isJson(text: string): boolean {
  try {
    return JSON.parse(text) !== undefined;
  } catch {
    return false;
  }
}
