import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { isFolder } from './manifest-files';

/** Gives each path one spelling, so that two paths are the same if their texts are. */
export type Spelling = (path: string) => string;

/** Spells a path as the user wrote the outermost folder around it, or else the folder of a file that they named. */
export function spellingOf(given: readonly string[]): Spelling {
  const starts = [given.filter(isFolder), given.filter((path) => !isFolder(path)).map(dirname)].map(
    (folders) => new Map(folders.map((folder) => [resolve(folder), folder])),
  );
  return (path) => {
    const above = upFrom(path).reverse();
    const [from] = starts.flatMap((written) => above.flatMap((folder) => written.get(folder) ?? []));
    if (from !== undefined) return join(from, relative(from, path) || '.');
    return given.some(isAbsolute) ? resolve(path) : relative('.', path) || '.';
  };
}

/** A path and the folders above it, nearest first, as absolute paths. */
export function upFrom(path: string): string[] {
  const chain = [resolve(path)];
  for (let last = chain[0]; last !== dirname(last);) chain.push((last = dirname(last)));
  return chain;
}
