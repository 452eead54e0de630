import * as fs from 'node:fs';
import { join, posix } from 'node:path';
import { InputError } from '../files/input-error';
import { onFile, withBytes } from '../files/text-file';
import { groupBy } from '../support/maps';
import { progress } from '../support/progress';
import {
  type FleetRecord,
  NOTICE,
  readRecord,
  RECORD_FILE,
  RECORD_FOLDER,
  type RecordHead,
  type RecordPart,
  type Reservation,
} from '../trees/record';
import { formatHead, formatPart } from '../trees/record-writer';
import { type Content, sizeOf } from './file-tree';
import { whileLocked } from './tree-lock';

/** Where new content waits until all of it is on disk. */
const WAITING_ROOM = '.fleet-pending';

const HOLDS_OBJECTS = /(\.k8s|\.sops|\/namespaces)\.yaml$/;

/** What a synthesis did to the files. */
export interface TreeChanges {
  readonly written: number;
  readonly unchanged: number;
  readonly removed: number;
  /** What the record remembers. */
  readonly reserved: readonly Reservation[];
}

/** How the tree on disk differs from the one that is about to replace it. */
export interface Differences {
  readonly earlier?: FleetRecord;
  /** The paths that are not on disk. */
  readonly added: readonly string[];
  /** The paths that get other content. */
  readonly replaced: readonly string[];
  /** The paths that go. */
  readonly stale: readonly string[];
}

/**
 * Brings `outdir` in line with `files`. An earlier file is replaced only once every new one is on disk, and then by a
 * rename. Until the end the record lists the old files with the new, so the next run can finish what this one began.
 *
 * @param review runs before any file changes. It throws to refuse, or returns what the record is to remember
 */
export function writeTree(
  outdir: string,
  files: ReadonlyMap<string, Content>,
  parts: ReadonlyMap<string, RecordPart>,
  review: (differences: Differences) => readonly Reservation[],
): TreeChanges {
  const wanted = new Map(files);
  for (const [path, part] of parts) wanted.set(path, [Buffer.from(formatPart(part))]);
  const write = (): TreeChanges => {
    const earlier = readRecord(outdir);
    const { files: recorded = [], parts: earlierParts = [], unfinished = [] } = earlier ?? {};
    const ours = new Set([...recorded.map(({ path }) => path), ...earlierParts, ...unfinished]);
    const folders = new Folders(outdir);
    const fates = new Map([...wanted].map(([path, content]) => [path, fateOf(folders, path, content, ours.has(path))]));
    const changed = [...wanted].filter(([path]) => fates.get(path) !== 'kept');
    const stale = [...ours].filter((path) => !wanted.has(path));
    const differences = {
      earlier,
      added: [...files.keys()].filter((path) => fates.get(path) === 'added'),
      replaced: [...files.keys()].filter((path) => fates.get(path) === 'replaced'),
      stale: stale.filter((path) => !path.startsWith(`${RECORD_FOLDER}/`)),
    };
    const reserved = review(differences);

    const waiting = join(outdir, WAITING_ROOM);
    fs.rmSync(waiting, { recursive: true, force: true });
    fs.mkdirSync(waiting, { recursive: true });
    const prepare = (path: string, content: Content, index: number): (() => void) => {
      progress('Writing files', index, changed.length);
      writePieces(join(waiting, `${index}`), content);
      return () => fs.renameSync(join(waiting, `${index}`), folders.make(path));
    };
    const saveHead = (head: RecordHead): void => {
      const [path, text] = [join(outdir, RECORD_FILE), formatHead(head)];
      if (!fs.existsSync(path) || fs.readFileSync(path, 'utf8') !== text)
        prepare(RECORD_FILE, [Buffer.from(text)], changed.length)();
    };
    try {
      const moves = inSafeOrder(changed).map(([path, content], index) => prepare(path, content, index));
      if (changed.length + stale.length > 0) saveHead({ reserved, unfinished: [...wanted.keys(), ...stale] });
      for (const move of moves) move();
      for (const path of stale) folders.remove(path);
      saveHead({ reserved });
    } finally {
      fs.rmSync(waiting, { recursive: true, force: true });
    }
    const written = differences.added.length + differences.replaced.length;
    return { written, unchanged: files.size - written, removed: differences.stale.length, reserved };
  };
  return onFile(outdir, () => whileLocked(outdir, write));
}

/** Objects first, then the files that list them. */
function inSafeOrder<T extends readonly [string, unknown]>(files: readonly T[]): T[] {
  const byRank = groupBy(files, ([path]) => (HOLDS_OBJECTS.test(path) ? Infinity : path.split('/').length));
  return [...byRank].sort(([a], [b]) => b - a).flatMap(([, alike]) => alike);
}

function writePieces(file: string, content: Content): void {
  const descriptor = fs.openSync(file, 'w');
  try {
    for (const piece of content) fs.writeFileSync(descriptor, piece);
  } finally {
    fs.closeSync(descriptor);
  }
}

function holds(file: string, content: Content): boolean {
  return withBytes(file, (bytes) => {
    let end = 0;
    return content.every((piece) => bytes.subarray(end, (end += piece.length)).equals(piece));
  });
}

type Fate = 'kept' | 'added' | 'replaced';

function fateOf(folders: Folders, path: string, content: Content, recorded: boolean): Fate {
  const folder = folders.stateOf(posix.dirname(path));
  if (folder === 'absent') return 'added';
  const file = join(folders.outdir, path);
  if (folder === 'foreign') {
    throw new InputError(file, 'a file or a link stands where this needs a folder. Move it out of the way.');
  }
  const found = fs.lstatSync(file, { throwIfNoEntry: false });
  if (!found) return 'added';
  if (found.isFile()) {
    if (found.size === sizeOf(content) && holds(file, content)) return 'kept';
    if (recorded || fs.readFileSync(file).subarray(0, 256).includes(NOTICE.trimEnd())) return 'replaced';
  }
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
