import { constants, gunzipSync } from 'node:zlib';

/** Base64, which may be wrapped, or a data URL with percent escapes. */
export const ENCODED =
  /(?<![A-Za-z\d+/])(?=[A-Za-z\d+/]{14})(?:[A-Za-z\d+/]{60,80}\r?\n[ \t]*)*[A-Za-z\d+/]+={0,2}|\bdata:[\w/;=-]{0,60},(?=[\w.~-]{0,200}%)[^\s"']+/g;

const MAX_UNPACKED_BYTES = 64 * 2 ** 20;

/** The text that a match of `ENCODED` stands for, unless it stands for other bytes or is no encoding at all. */
export function decoded(run: string, mayUnpack: boolean): string | undefined {
  if (run.startsWith('data:')) {
    return run.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  }
  let bytes: Buffer = Buffer.from(run, 'base64');
  if (mayUnpack && run.startsWith('H4sI')) {
    try {
      bytes = gunzipSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: MAX_UNPACKED_BYTES });
    } catch {
      return undefined;
    }
  }
  // Credentials are ASCII, which this reading keeps in UTF-8, UTF-16 and Latin-1 alike.
  const read = (end?: number): string => bytes.toString('latin1', 0, end).replaceAll('\0', '');
  return /[^\t\n\r\x1b -\xff]/.test(read(64)) ? undefined : read();
}
