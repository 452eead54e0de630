import { constants, gunzipSync } from 'node:zlib';

/** Base64, which may be wrapped, or a data URL with percent escapes. */
export const ENCODED =
  /(?<![A-Za-z\d+/])(?=[A-Za-z\d+/]{14})(?:[A-Za-z\d+/]{60,80}\r?\n[ \t]*){0,4000}[A-Za-z\d+/]+={0,2}|\bdata:[\w/;=-]{0,60},(?=[\w.~-]{0,200}%)[^\s"']+/g;

const GZIP = 'H4sI';
const MAX_UNPACKED_BYTES = 64 * 2 ** 20;
/** How far into a run a path before the encoded part can reach. */
const LONGEST_PATH = 200;

export interface Decoded {
  readonly text: string;
  readonly wasPacked: boolean;
}

/** The text that a match of `ENCODED` stands for, unless it stands for other bytes or is no encoding at all. */
export function decoded(run: string, mayUnpack: boolean): Decoded | undefined {
  if (run.startsWith('data:')) {
    const text = run.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
    return { text, wasPacked: false };
  }
  // A slash is a digit of base64, so a namespace or a folder before the encoded part is in the run too.
  let start = 0;
  do {
    const found = fromBase64(run.slice(start), mayUnpack);
    if (found) return found;
    start = run.indexOf('/', start) + 1;
  } while (start > 0 && start < Math.min(LONGEST_PATH, run.length - 12));
  return undefined;
}

function fromBase64(run: string, mayUnpack: boolean): Decoded | undefined {
  if (!run.startsWith(GZIP)) {
    const start = textOf(Buffer.from(run.slice(0, 64), 'base64'));
    const isText = /^[\t\n\r -\xff]*$/.test(start) && (/[\t\n\r -~]{8}/.test(start) || !run.includes('/'));
    return isText ? { text: textOf(Buffer.from(run, 'base64')), wasPacked: false } : undefined;
  }
  if (!mayUnpack) return undefined;
  try {
    const options = { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: MAX_UNPACKED_BYTES };
    return { text: textOf(gunzipSync(Buffer.from(run, 'base64'), options)), wasPacked: true };
  } catch {
    return undefined;
  }
}

/** Credentials are ASCII, which this reading keeps in UTF-8, UTF-16 and Latin-1 alike. */
function textOf(bytes: Buffer): string {
  return bytes.toString('latin1').replaceAll('\0', '');
}
