import { isUtf8 } from 'node:buffer';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type * as WhatwgEncoding from 'whatwg-encoding';
import { onFirstUse } from '../support/on-first-use';
import { InputError } from './input-error';

const encoding = onFirstUse((): typeof WhatwgEncoding => require('whatwg-encoding'));

const MEBIBYTE = 1024 * 1024;

/** The largest file that is read in one piece. */
export const MAX_FILE_BYTES = 64 * MEBIBYTE;

const PROBLEMS: Readonly<Record<string, string>> = {
  ENOENT: 'no such file or folder.',
  ENOTDIR: 'a part of this path is a file, not a folder.',
  EISDIR: 'this is a folder, where a file is expected.',
  EACCES: 'permission denied.',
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

function isUtf16(bytes: Buffer): boolean {
  return (encoding().getBOMEncoding(bytes) ?? 'UTF-8') !== 'UTF-8';
}

/** How many line feeds stand before `end`. */
export function linesIn(text: string | Buffer, end = text.length): number {
  let lines = 0;
  for (let index = text.indexOf('\n'); index >= 0 && index < end; index = text.indexOf('\n', index + 1)) lines++;
  return lines;
}

/** Refuses a file in which git left a conflict. All three markers must be there, since one alone can be a banner. */
export function refuseConflict(text: string | Buffer, path: string): void {
  const start = text.slice(0, 8).toString() === '<<<<<<< ' ? 0 : text.indexOf('\n<<<<<<< ') + 1 || -1;
  const middle = start < 0 ? -1 : text.indexOf('\n=======', start);
  if (middle < 0 || !text.includes('\n>>>>>>> ', middle)) return;
  const problem = 'the file holds an unresolved merge conflict. Keep one side, and delete the markers.';
  throw new InputError(`${path}:${linesIn(text, start) + 1}`, problem);
}

/** Decodes UTF-8, or UTF-16 after its byte order mark, and drops the mark. Other bytes and conflicts are refused. */
export function decodeText(bytes: Buffer, path: string): string {
  const text = onFile(path, () => encoding().decode(bytes, 'UTF-8'));
  // U+FFFD does not prove a bad byte, since a sound file may hold it. UTF-32 starts like UTF-16, and then gives NULs.
  const isSound = isUtf16(bytes) ? bytes.length % 2 === 0 && !/[\0\p{Surrogate}]/u.test(text) : isUtf8(bytes);
  if (!isSound) throw new InputError(path, 'this is not UTF-8 text. Save it as UTF-8, not in a Windows code page.');
  refuseConflict(text, path);
  return text;
}

/** Converts UTF-16 to UTF-8. Any other bytes are returned as they are, in the same buffer. */
export function asUtf8(bytes: Buffer, path: string): Buffer {
  return isUtf16(bytes) ? Buffer.from(decodeText(bytes, path)) : bytes;
}

export function refuseOversize(path: string, bytes: number, limit = MAX_FILE_BYTES): void {
  if (bytes > limit) throw new InputError(path, `larger than the limit of ${limit / MEBIBYTE} MiB. Split it.`);
}

/** Reads an open file to its end. A pipe or a device has no size to ask for, so the bytes are counted as they come. */
export function readToEnd(descriptor: number, path: string, limit = MAX_FILE_BYTES, room?: Buffer): Buffer {
  return onFile(path, () => {
    const { size } = fstatSync(descriptor);
    refuseOversize(path, size, limit);
    let buffer = room && room.length > size ? room : Buffer.allocUnsafe(size + 1);
    for (let total = 0; ;) {
      if (total === buffer.length) buffer = Buffer.concat([buffer], Math.min(2 * total + 4096, limit + 1));
      const count = readSync(descriptor, buffer, total, buffer.length - total, null);
      if (count === 0) return buffer.subarray(0, total);
      refuseOversize(path, (total += count), limit);
    }
  });
}

export function readBytes(path: string, limit = MAX_FILE_BYTES, room?: Buffer): Buffer {
  const descriptor = onFile(path, () => openSync(path, 'r'));
  try {
    return readToEnd(descriptor, path, limit, room);
  } finally {
    closeSync(descriptor);
  }
}

const sharedRoom = onFirstUse(() => Buffer.allocUnsafe(4 * MEBIBYTE));

/** Lends a file's bytes to `use`, which must not keep them. So a fleet's files take the memory of one. */
export function withBytes<T>(path: string, use: (bytes: Buffer) => T): T {
  return use(readBytes(path, MAX_FILE_BYTES, sharedRoom()));
}

export function readText(path: string, limit = MAX_FILE_BYTES): string {
  return decodeText(readBytes(path, limit), path);
}
