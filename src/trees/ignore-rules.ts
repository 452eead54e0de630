// The syntax of a `.gitignore`, which Flux's `.sourceignore` and a catalog's `.indexignore` share.
import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { readText } from '../files/text-file';
import { entryOf } from '../support/maps';

/** One line of such a file. */
export interface IgnoreRule {
  readonly folder: string;
  readonly pattern: RegExp;
  readonly keeps: boolean;
}

/** `folder` is where the patterns start. */
export function ignoreRules(text: string, folder: string): IgnoreRule[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => ({ folder, pattern: patternOf(line.replace(/^!/, '')), keeps: line.startsWith('!') }));
}

/** The last rule that matches decides. */
export function isIgnored(file: string, rules: readonly IgnoreRule[]): boolean {
  const verdicts = rules.filter(({ folder, pattern }) => pattern.test(relative(folder, file).replaceAll(sep, '/')));
  return verdicts.at(-1)?.keeps === false;
}

/** The ignore files of one name in a checkout. */
export class IgnoreFiles {
  private readonly byFolder = new Map<string, readonly IgnoreRule[]>();

  /** `attempt` deals with a file that cannot be read. */
  constructor(
    private readonly name: string,
    private readonly attempt: (file: string, read: () => string) => string | undefined,
  ) {}

  /** The rules beside and above a file, outermost first. */
  public rulesFor(file: string): readonly IgnoreRule[] {
    const folder = resolve(file, '..');
    return entryOf(this.byFolder, folder, () => {
      const isTop = dirname(folder) === folder || existsSync(join(folder, '.git'));
      const own = join(folder, this.name);
      const text = existsSync(own) ? this.attempt(own, () => readText(own)) : undefined;
      return [...(isTop ? [] : this.rulesFor(folder)), ...ignoreRules(text ?? '', folder)];
    });
  }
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
