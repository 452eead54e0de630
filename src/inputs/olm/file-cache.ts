import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { onFile } from '../../files/text-file';

/** Keeps what was read from a path for as long as its files stay as they are. */
export class FileCache<T> {
  private readonly entries = new Map<string, { readonly stamp: string; readonly value: T }>();

  public read(path: string, files: readonly string[], read: () => T): T {
    const stamp = files.map((file) => onFile(file, () => stampOf(file))).join('\n');
    const key = resolve(path);
    let entry = this.entries.get(key);
    if (entry?.stamp !== stamp) this.entries.set(key, (entry = { stamp, value: read() }));
    return entry.value;
  }
}

function stampOf(file: string): string {
  const { size, ctimeMs, ino } = statSync(file);
  return `${ino} ${size} ${ctimeMs}`;
}
