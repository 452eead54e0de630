import { hash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { entryOf } from '../../support/maps';
import { call, type Code, entriesOf, Import, LocalPath } from './code';

const MAX_NAME_LENGTH = 120;
const MAX_DEPTH = 12;
const LONG_TEXT = 200;
const WINDOWS_DEVICE = /^(aux|con|nul|prn|com\d|lpt\d)(?=\.|$)/i;

/** A name that is one ordinary file on every platform: never hidden, empty or a way to another folder. */
export function safeName(name: string): string {
  const plain = name.slice(0, MAX_NAME_LENGTH).replace(/[^\w.-]|^[.-]|\.$/g, '_');
  return plain.replace(WINDOWS_DEVICE, '_$1') || '_';
}

/** Whether UTF-8 can hold a text, which it cannot with half of a surrogate pair. */
export function isStorable(text: string): boolean {
  return Buffer.from(text).toString() === text;
}

/** The files beside a program. They also stand in a scratch folder, where the running program reads them. */
export class SideFiles {
  public readonly contents = new Map<string, Buffer>();
  /** The folders whose every file the program reads. */
  public readonly wholeFolders = new Set<string>();
  /** The paths of files and folders by their lower case, since some file systems ignore case. */
  private readonly spellings = new Map<string, string>();
  /** Where each content was stored, by the path that was asked for. */
  private readonly places = new Map<string, Map<string, LocalPath>>();

  constructor(private readonly scratch: string) {}

  public placeOf({ path }: LocalPath): string {
    return join(this.scratch, path);
  }

  /** Stores a file under the given names, or in a numbered folder where those are taken by other content. */
  public add([top, ...names]: readonly string[], content: string | Uint8Array): LocalPath {
    const bytes = Buffer.from(content);
    const below = names.slice(-MAX_DEPTH).map(safeName);
    return this.once([top, ...below], hash('sha256', bytes), (segments) => this.write(segments, bytes));
  }

  /**
   * Stores files in a folder of their own. Its name and theirs must be safe, and differ by more than case.
   *
   * @param digest the same only for folders with the same files
   */
  public addFolder(top: string, name: string, digest: string, files: () => [string, string][]): LocalPath {
    return this.once([top, name], digest, (segments) => {
      for (const [file, text] of files()) this.write([...segments, file], Buffer.from(text));
      this.wholeFolders.add(segments.join('/'));
    });
  }

  /** Shows a text to a reader of files, without keeping it. */
  public tryOut<T>(text: string, read: (place: string) => T): T {
    const place = join(this.scratch, 'trial.yaml');
    mkdirSync(this.scratch, { recursive: true });
    writeFileSync(place, text);
    return read(place);
  }

  /** The same expression, but reading each long text from a file that is named for its key. */
  public withLongTextsOut(code: Code, folder: string, name = 'text'): Code {
    if (typeof code === 'string') {
      const isLong = code.length > LONG_TEXT || code.split('\n').length > 3;
      if (!isLong || !isStorable(code)) return code;
      return call(new Import('node:fs', 'readFileSync'), this.add(['files', folder, name], code), 'utf8');
    }
    if (Array.isArray(code)) return code.map((item) => this.withLongTextsOut(item, folder, name));
    const entries = entriesOf(code);
    if (!entries) return code;
    const { path } = code as { path?: unknown };
    const nameFor = (key: string): string =>
      key === 'content' && typeof path === 'string' ? path.slice(path.lastIndexOf('/') + 1) : key;
    return Object.fromEntries(entries.map(([key, value]) => [key, this.withLongTextsOut(value, folder, nameFor(key))]));
  }

  private once(wish: readonly string[], digest: string, store: (segments: string[]) => void): LocalPath {
    const [top, ...below] = wish;
    const places = entryOf(this.places, wish.join('/'), () => new Map());
    return entryOf(places, digest, () => {
      for (let number = places.size + 1; ; number++) {
        const segments = [top, ...(number > 1 ? [`${number}`] : []), ...below];
        if (!this.isFree(segments)) continue;
        store(segments);
        return new LocalPath(segments.join('/'));
      }
    });
  }

  private isFree(segments: readonly string[]): boolean {
    return prefixesOf(segments).every((path, index) => {
      const known = this.spellings.get(path.toLowerCase());
      if (known === undefined) return true;
      return index < segments.length - 1 && known === path && !this.contents.has(path) && !this.wholeFolders.has(path);
    });
  }

  private write(segments: readonly string[], bytes: Buffer): void {
    for (const path of prefixesOf(segments)) this.spellings.set(path.toLowerCase(), path);
    this.contents.set(segments.join('/'), bytes);
    const place = join(this.scratch, ...segments);
    mkdirSync(dirname(place), { recursive: true });
    writeFileSync(place, bytes);
  }
}

function prefixesOf(segments: readonly string[]): string[] {
  return segments.map((_, index) => segments.slice(0, index + 1).join('/'));
}
