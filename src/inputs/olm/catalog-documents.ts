import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { InputError } from '../../files/input-error';
import { asUtf8, decodeText, linesIn, onFile, readBytes, refuseConflict, refuseOversize } from '../../files/text-file';
import { parseYaml } from '../../files/yaml-reader';

/** The largest catalog file. Its bytes are held while it is read, but only one document is parsed at a time. */
const MAX_CATALOG_BYTES = 1024 ** 3;

/** Where a document lies in its file. */
export interface Span {
  readonly path: string;
  readonly json: boolean;
  readonly start: number;
  readonly end: number;
  /** A UTF-16 file as UTF-8, or what came through a pipe. The offsets then count in these bytes, and the file is not read again. */
  readonly converted?: Buffer;
}

const [QUOTE, BACKSLASH, OPEN, CLOSE] = Buffer.from('"\\{}');
const BLANK: ReadonlySet<number> = new Set(Buffer.from(' \t\r\n'));
const BYTE_ORDER_MARK = Buffer.from('\ufeff');

/** The documents of a file as `opm render` writes it: JSON objects one after another, or YAML. */
export function* catalogDocuments(path: string): Generator<[value: unknown, span: Span]> {
  const stored = readBytes(path, MAX_CATALOG_BYTES);
  const bytes = asUtf8(stored, path);
  refuseConflict(bytes, path);
  const converted = bytes === stored && statSync(path).isFile() ? undefined : bytes;
  let start = bytes.subarray(0, BYTE_ORDER_MARK.length).equals(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
  const json = bytes[skipBlanks(bytes, start)] === OPEN;
  while (skipBlanks(bytes, start) < bytes.length) {
    if (json) start = skipBlanks(bytes, start);
    const end = json ? endOfObject(bytes, start) : endOfDocument(bytes, start);
    const span = { path, json, start, end, converted };
    for (const value of parse(bytes.subarray(start, span.end), span)) yield [value, span];
    start = span.end;
  }
}

/** Reads one document again. */
export function documentAt(span: Span): unknown {
  return parse(bytesOf(span), span)[0];
}

/** `file:line` of a document. It reads the file up to there, so it is for messages only. */
export function originOf(span: Span): string {
  return `${span.path}:${linesBefore(span) + 1}`;
}

function parse(bytes: Buffer, span: Span): unknown[] {
  refuseOversize(span.path, bytes.length);
  const text = decodeText(bytes, span.path);
  try {
    return span.json ? [JSON.parse(text)] : yamlValues(text, span);
  } catch (error) {
    if (span.json)
      throw new InputError(
        originOf(span),
        'this is not a whole JSON object. Is the file cut short, or is there a stray comma?',
      );
    // Fail again with the document on its own line, so that the message counts from the top of the file.
    yamlValues('\n'.repeat(linesBefore(span)) + text, span);
    throw error;
  }
}

function yamlValues(text: string, { path }: Span): unknown[] {
  return parseYaml(text, path).map(({ value }) => value);
}

function skipBlanks(bytes: Buffer, from: number): number {
  let index = from;
  while (BLANK.has(bytes[index])) index++;
  return index;
}

function endOfDocument(bytes: Buffer, start: number): number {
  let index = bytes.indexOf('\n---', start);
  while (index >= 0 && !BLANK.has(bytes[index + 4])) index = bytes.indexOf('\n---', index + 1);
  return index < 0 ? bytes.length : index + 1;
}

function endOfObject(bytes: Buffer, start: number): number {
  let depth = 0;
  for (let index = start; index < bytes.length; index++) {
    const byte = bytes[index];
    if (byte === QUOTE) index = endOfString(bytes, index);
    else if (byte === OPEN) depth++;
    else if (byte === CLOSE && --depth <= 0) return index + 1;
  }
  return bytes.length;
}

function endOfString(bytes: Buffer, opening: number): number {
  for (let index = bytes.indexOf(QUOTE, opening + 1); index >= 0; index = bytes.indexOf(QUOTE, index + 1)) {
    let backslashes = 0;
    while (bytes[index - 1 - backslashes] === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return index;
  }
  return bytes.length;
}

function linesBefore(span: Span): number {
  return linesIn(bytesOf({ ...span, start: 0, end: span.start }));
}

function bytesOf({ path, start, end, converted }: Span): Buffer {
  if (converted) return converted.subarray(start, end);
  return onFile(path, () => {
    const bytes = Buffer.alloc(end - start);
    const file = openSync(path, 'r');
    try {
      readSync(file, bytes, 0, bytes.length, start);
    } finally {
      closeSync(file);
    }
    return bytes;
  });
}
