import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { readText } from '../files/text-file';
import type { SourceTree } from '../manifests/manifest';
import { SHARED_FOLDER } from '../manifests/target';
import { type FleetRecord, readRecord } from './record';

/** A synthesized tree, of which some files are being read. */
export class Tree implements SourceTree {
  /** The files that are being read, by their paths in the tree. */
  public readonly taken = new Map<string, string>();
  private readonly targetNames: ReadonlySet<string>;

  constructor(
    public readonly folder: string,
    public readonly record: FleetRecord,
    public readonly read = (path: string): string => readText(join(folder, path)),
  ) {
    this.targetNames = new Set(record.targets.map(({ name }) => name));
  }

  /** Notes that a file is being read, and gives the target whose folder holds it. */
  public take(file: string): string | undefined {
    const segments = relative(this.folder, resolve(file)).split(sep);
    this.taken.set(segments.join('/'), file);
    return this.targetNames.has(segments[0]) ? segments[0] : undefined;
  }

  /** The recorded files that should lie below one of some folders, and do not. */
  public missingBelow(folders: readonly string[]): string[] {
    const tops = folders.map((folder) => join(resolve(folder), sep));
    const isMissing = (file: string): boolean => tops.some((top) => file.startsWith(top)) && !existsSync(file);
    const paths = this.record.files.map(({ path }) => path);
    return paths.filter((path) => !this.taken.has(path) && isMissing(join(this.folder, path)));
  }

  /**
   * The files that those taken can refer to: the rest of their targets, less the folders of other clusters.
   * What clusters share is used in those folders, so it needs them too.
   */
  public surroundings(): { readonly file: string; readonly target: string }[] {
    const ownerOf = (path: string): string[] => path.split('/', 2);
    const wanted = new Set(
      [...this.taken.keys()].map(ownerOf).flatMap(([target, unit]) => [target, `${target}/${unit}`]),
    );
    return this.record.files.flatMap(({ path }) => {
      const [target, unit] = ownerOf(path);
      const keys = this.targetNames.has(unit) ? [`${target}/${unit}`, `${target}/${SHARED_FOLDER}`] : [target];
      const near = !this.taken.has(path) && keys.some((key) => wanted.has(key));
      const file = join(this.folder, path);
      return near && existsSync(file) ? [{ file, target }] : [];
    });
  }
}

/** Finds the trees that files lie in. */
export class Trees {
  public readonly found: Tree[] = [];
  private readonly byFolder = new Map<string, Tree | undefined>();

  public around(file: string): Tree | undefined {
    return this.at(dirname(resolve(file)));
  }

  private at(folder: string): Tree | undefined {
    if (this.byFolder.has(folder)) return this.byFolder.get(folder);
    const record = readRecord(folder);
    if (record) this.found.push(new Tree(folder, record));
    const tree = record ? this.found.at(-1) : dirname(folder) === folder ? undefined : this.at(dirname(folder));
    this.byFolder.set(folder, tree);
    return tree;
  }
}
