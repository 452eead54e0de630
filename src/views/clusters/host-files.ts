import { posix } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { textAt, valueAt, valuesAt } from '../../support/fields';
import { derived } from '../../support/on-first-use';
import type { Bootstrap } from './bootstrap';

/** A file that a kubeadm spec writes on its hosts. */
export interface HostFile {
  /** Absolute and normalized. */
  readonly path: string;
  /** Its entry in the kubeadm spec, such as `files[2]`. */
  readonly field: string;
  readonly permissions?: string;
  /** Decoded. Absent where it comes from a Secret, is added to the end of another file, or does not decode. */
  readonly text?: string;
}

const MOST_UNZIPPED_BYTES = 16 * 2 ** 20;

/** A path as the host reads it, without `..`, doubled slashes or a slash at the end. */
export function hostPath(path: string): string {
  return posix.resolve('/', path);
}

/** The files by path. Of two entries for one path, the later one counts. */
export const hostFilesOf = derived(
  ({ spec }: Bootstrap): ReadonlyMap<string, HostFile> =>
    new Map(
      valuesAt(spec, 'files[]').map(({ field, value }) => {
        const path = hostPath(textAt(value, 'path') ?? '');
        return [path, { path, field, permissions: textAt(value, 'permissions'), text: textOfFile(value) }];
      }),
    ),
);

/** The text of an entry of `files`, as `HostFile` has it. */
export function textOfFile(file: unknown): string | undefined {
  if (valueAt(file, 'contentFrom') || valueAt(file, 'append') === true) return undefined;
  const content = textAt(file, 'content') ?? '';
  const encoding = textAt(file, 'encoding');
  if (!encoding) return content;
  if (encoding === 'base64') return Buffer.from(content, 'base64').toString();
  if (encoding !== 'gzip+base64') return undefined;
  try {
    return gunzipSync(Buffer.from(content, 'base64'), { maxOutputLength: MOST_UNZIPPED_BYTES }).toString();
  } catch {
    return undefined;
  }
}
