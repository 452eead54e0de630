import { readFileSync, statSync } from 'node:fs';
import { InputError } from './input-error';

const MEBIBYTE = 1024 * 1024;

/** The largest file that is read in one piece. */
export const MAX_FILE_BYTES = 64 * MEBIBYTE;

const PROBLEMS: Readonly<Record<string, string>> = {
  ENOENT: 'no such file or folder.',
  ENOTDIR: 'a part of this path is a file, not a folder.',
  EISDIR: 'this is a folder, where a file is expected.',
  EACCES: 'permission denied.',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'this is not UTF-8 text. Save it as UTF-8 (not UTF-16 or a Windows code page).',
};

/** Runs a file operation, and names the path when it fails. */
export function onFile<T>(path: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw code === undefined ? error : new InputError(path, PROBLEMS[code] ?? message);
  }
}

/** Decodes UTF-8 and drops a byte order mark. */
export function decodeText(bytes: Uint8Array, path: string): string {
  return onFile(path, () => new TextDecoder('utf-8', { fatal: true }).decode(bytes));
}

export function refuseOversize(path: string, bytes: number, limit = MAX_FILE_BYTES): void {
  if (bytes > limit) throw new InputError(path, `larger than the limit of ${limit / MEBIBYTE} MiB. Split it.`);
}

export function readText(path: string, limit = MAX_FILE_BYTES): string {
  return onFile(path, () => {
    refuseOversize(path, statSync(path).size, limit);
    return decodeText(readFileSync(path), path);
  });
}
