import * as fs from 'node:fs';
import { join, posix } from 'node:path';
import { InputError } from '../files/input-error';
import { onFile } from '../files/text-file';
import { groupBy } from '../support/maps';
import { type FleetRecord, formatRecord, readRecord, RECORD_FILE } from '../trees/record';
import { NOTICE } from './file-tree';

/** Where new content waits until all of it is on disk. */
const WAITING_ROOM = '.fleet-pending';

const HOLDS_OBJECTS = /(\.k8s|\.sops|\/namespaces)\.yaml$/;

/** What a synthesis did to the files. */
export interface TreeChanges {
  readonly written: number;
  readonly unchanged: number;
  readonly removed: number;
}

/**
 * Brings `outdir` in line with `files`. An earlier file is replaced only once every new one is on disk, and then by a
 * rename. Until the end the record lists the old files with the new, so the next run can finish what this one began.
 */
export function writeTree(outdir: string, files: ReadonlyMap<string, Uint8Array>, record: FleetRecord): TreeChanges {
  return onFile(outdir, () => {
    const earlier = readRecord(outdir);
    const ours = new Set(earlier?.files);
    const folders = new Folders(outdir);
    const changed = [...files].filter(([path, content]) => mustWrite(folders, path, content, ours.has(path)));
    const stale = [...ours].filter((path) => !files.has(path));

    const waiting = join(outdir, WAITING_ROOM);
    fs.rmSync(waiting, { recursive: true, force: true });
    fs.mkdirSync(waiting, { recursive: true });
    const prepare = (path: string, content: Uint8Array | string, index: number): (() => void) => {
      fs.writeFileSync(join(waiting, `${index}`), content);
      return () => fs.renameSync(join(waiting, `${index}`), folders.make(path));
    };
    const saveRecord = (content: FleetRecord): void => {
      const [path, text] = [join(outdir, RECORD_FILE), formatRecord(content)];
      if (!fs.existsSync(path) || fs.readFileSync(path, 'utf8') !== text) prepare(RECORD_FILE, text, -1)();
    };
    try {
      const moves = inSafeOrder(changed).map(([path, content], index) => prepare(path, content, index));
      saveRecord({ ...record, files: [...record.files, ...stale] });
      for (const move of moves) move();
      for (const path of stale) folders.remove(path);
      if (stale.length > 0) saveRecord(record);
    } finally {
      fs.rmSync(waiting, { recursive: true, force: true });
    }
    return { written: changed.length, unchanged: files.size - changed.length, removed: stale.length };
  });
}

/** Objects first, then the files that list them. */
function inSafeOrder<T extends readonly [string, unknown]>(files: readonly T[]): T[] {
  const byRank = groupBy(files, ([path]) => (HOLDS_OBJECTS.test(path) ? Infinity : path.split('/').length));
  return [...byRank].sort(([a], [b]) => b - a).flatMap(([, alike]) => alike);
}

function mustWrite(folders: Folders, path: string, content: Uint8Array, recorded: boolean): boolean {
  const folder = folders.stateOf(posix.dirname(path));
  if (folder === 'absent') return true;
  const file = join(folders.outdir, path);
  if (folder === 'foreign') {
    throw new InputError(file, 'a file or a link stands where this needs a folder. Move it out of the way.');
  }
  const found = fs.lstatSync(file, { throwIfNoEntry: false });
  if (!found) return true;
  const present = found.isFile() ? fs.readFileSync(file) : undefined;
  if (present?.equals(content)) return false;
  if (present && (recorded || present.subarray(0, 256).includes(NOTICE.trimEnd()))) return true;
  throw new InputError(file, 'synthesis did not write this, and needs its place. Move it out of the way.');
}

type FolderState = 'folder' | 'absent' | 'foreign';

/** The folders below `outdir`. It never follows a link, so nothing outside is written or removed. */
class Folders {
  private readonly states = new Map<string, FolderState>([['.', 'folder']]);

  constructor(public readonly outdir: string) {}

  public stateOf(folder: string): FolderState {
    let state = this.states.get(folder);
    if (state === undefined) {
      state = this.stateOf(posix.dirname(folder));
      if (state === 'folder') {
        const found = fs.lstatSync(join(this.outdir, folder), { throwIfNoEntry: false });
        state = !found ? 'absent' : found.isDirectory() ? 'folder' : 'foreign';
      }
      this.states.set(folder, state);
    }
    return state;
  }

  /** Makes the folders above a path, and gives its place on disk. */
  public make(path: string): string {
    const folder = posix.dirname(path);
    if (this.stateOf(folder) === 'absent') {
      fs.mkdirSync(this.make(folder));
      this.states.set(folder, 'folder');
    }
    return `${this.outdir}/${path}`;
  }

  /** Removes a file, and the folders that this leaves empty. */
  public remove(path: string): void {
    if (this.stateOf(posix.dirname(path)) !== 'folder') return;
    const file = join(this.outdir, path);
    if (fs.lstatSync(file, { throwIfNoEntry: false })?.isFile()) fs.unlinkSync(file);
    for (let folder = posix.dirname(path); folder !== '.' && this.removeIfEmpty(folder);) {
      this.states.set(folder, 'absent');
      folder = posix.dirname(folder);
    }
  }

  private removeIfEmpty(folder: string): boolean {
    try {
      fs.rmdirSync(join(this.outdir, folder));
      return true;
    } catch (error) {
      if (['ENOTEMPTY', 'EEXIST'].includes((error as NodeJS.ErrnoException).code ?? '')) return false;
      throw error;
    }
  }
}
