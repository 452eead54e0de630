import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../files/input-error';
import { onFile } from '../files/text-file';
import { isHidden } from '../inputs/addons/config-map-folder';
import { listed } from '../support/wording';
import type { Program } from './program/program';

export const PROGRAM_FILE = 'main.ts';

/** One changed byte in a host's file replaces machines. */
const GIT_ATTRIBUTES = '# Keep line endings as they are: these bytes go to running clusters.\n* -text\n';

/** The program and all that goes beside it, by path. */
export function filesOf({ source, files }: Program): Map<string, Buffer> {
  const tops = new Set([...files.contents.keys()].map((path) => path.split('/')[0]));
  return new Map([
    ...files.contents,
    ...[...tops].map((top) => [`${top}/.gitattributes`, Buffer.from(GIT_ATTRIBUTES)] as const),
    [PROGRAM_FILE, Buffer.from(source)],
  ]);
}

/** Writes a program into a folder. Whatever stands in the way is found before any file changes. */
export function writeProgram(folder: string, program: Program, overwrite: boolean): void {
  onFile(folder, () => {
    const changed = [...filesOf(program)].filter(([path, bytes]) => !contentAt(folder, path)?.equals(bytes));
    const taken = changed.map(([path]) => path).filter((path) => fs.existsSync(join(folder, path)));
    if (taken.length > 0 && !overwrite) {
      const advice = 'Choose another folder, or pass --existing overwrite.';
      throw new InputError(folder, `this would replace ${listed(taken)}. ${advice}`);
    }
    refuseStrays(folder, program);
    for (const [path, bytes] of changed) {
      const file = join(folder, path);
      fs.mkdirSync(dirname(file), { recursive: true });
      // Remove the file first. Writing through a hard link would change the other file too.
      fs.rmSync(file, { force: true });
      fs.writeFileSync(file, bytes);
    }
  });
}

/** It never follows a link, so that nothing outside the folder is written. */
function contentAt(folder: string, path: string): Buffer | undefined {
  const names = path.split('/');
  for (let depth = 1; depth <= names.length; depth++) {
    const place = join(folder, ...names.slice(0, depth));
    const found = fs.lstatSync(place, { throwIfNoEntry: false });
    if (!found) return undefined;
    const wanted = depth < names.length ? 'folder' : 'file';
    if (wanted === 'folder' ? !found.isDirectory() : !found.isFile()) {
      throw new InputError(place, `the program needs an ordinary ${wanted} here. Move this out of the way.`);
    }
  }
  return fs.readFileSync(join(folder, path));
}

function refuseStrays(folder: string, { files }: Program): void {
  for (const path of files.wholeFolders) {
    const names = fs.existsSync(join(folder, path)) ? fs.readdirSync(join(folder, path)) : [];
    const stray = names.find((name) => !isHidden(name) && !files.contents.has(`${path}/${name}`));
    if (stray === undefined) continue;
    throw new InputError(join(folder, path, stray), 'this would become part of an addon. Move it out of the way.');
  }
}
