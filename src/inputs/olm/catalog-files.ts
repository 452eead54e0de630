import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { onFile, readText } from '../../files/text-file';
import { type IgnoreRule, ignoreRules, isIgnored } from '../../trees/ignore-rules';

const IGNORE_FILE = '.indexignore';

/** The files of a catalog: the path itself, or every file below it that no `.indexignore` leaves out. */
export function catalogFiles(path: string): string[] {
  return onFile(path, () => (statSync(path).isDirectory() ? filesBelow(path, []) : [path]));
}

function filesBelow(folder: string, inherited: readonly IgnoreRule[]): string[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  const rules = entries.some(({ name }) => name === IGNORE_FILE) ? [...inherited, ...rulesIn(folder)] : inherited;
  return entries
    .filter(({ name }) => name !== IGNORE_FILE)
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return filesBelow(path, rules);
      return isIgnored(path, rules) ? [] : [path];
    })
    .sort();
}

function rulesIn(folder: string): IgnoreRule[] {
  return ignoreRules(readText(join(folder, IGNORE_FILE)), folder);
}
