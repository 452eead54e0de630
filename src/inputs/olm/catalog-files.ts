import { readdirSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { onFile, readText } from '../../files/text-file';

const IGNORE_FILE = '.indexignore';

/** One line of an `.indexignore`, which has the syntax of a `.gitignore`. */
interface IgnoreRule {
  readonly folder: string;
  readonly pattern: RegExp;
  readonly keeps: boolean;
}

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
      const verdicts = rules.filter((rule) => rule.pattern.test(relative(rule.folder, path).replaceAll(sep, '/')));
      return verdicts[verdicts.length - 1]?.keeps === false ? [] : [path];
    })
    .sort();
}

function rulesIn(folder: string): IgnoreRule[] {
  return readText(join(folder, IGNORE_FILE))
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => ({ folder, pattern: patternOf(line.replace(/^!/, '')), keeps: line.startsWith('!') }));
}

const WILDCARDS: Readonly<Record<string, string>> = { '**/': '(.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };

function patternOf(glob: string): RegExp {
  const anchored = glob.slice(0, -1).includes('/');
  const body = glob
    .replace(/^\/|\/$/g, '')
    .replace(/\*\*\/?|\[!?[\w-]+\]|\W/g, (token) =>
      token.length > 1 && token.startsWith('[') ? token.replace('!', '^') : (WILDCARDS[token] ?? `\\${token}`),
    );
  return new RegExp(`${anchored ? '^' : '(^|/)'}${body}${glob.endsWith('/') ? '/' : '(/|$)'}`);
}
