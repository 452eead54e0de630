/**
 * Whether a pattern of `*` and `?` matches. Undefined for a pattern with classes or alternatives.
 *
 * @param separator what only `**` matches
 */
export function matches(pattern: string, text: string, separator?: string): boolean | undefined {
  if (/[[{\\]/.test(pattern)) return undefined;
  if (pattern === '*') return true;
  // Whether the pattern so far can end at each place in the text. A regular expression could take exponential time.
  let ends = Array.from({ length: text.length + 1 }, (_, index) => index === 0);
  for (const token of pattern.match(/\*\*|[^]/g) ?? []) {
    const fits = (index: number): boolean =>
      token === '**' || ('*?'.includes(token) ? text[index] !== separator : text[index] === token);
    const before = ends;
    ends = [];
    before.forEach((isEnd, index) =>
      ends.push(
        token[0] === '*'
          ? isEnd || (ends[index - 1] === true && fits(index - 1))
          : before[index - 1] === true && fits(index - 1),
      ),
    );
  }
  return ends[text.length];
}

/** The patterns that one with a list such as `{a,b}` stands for. */
export function alternativesOf(pattern: string): string[] {
  const [, before, list, after] = /^([^{]*)\{([^{}]*)\}(.*)$/.exec(pattern) ?? [];
  return list === undefined ? [pattern] : list.split(',').map((each) => before + each + after);
}
