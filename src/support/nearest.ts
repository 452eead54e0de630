import { distance } from 'fastest-levenshtein';

/** The candidate that `word` is most likely a misspelling of, if any is close enough. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const wanted = word.toLowerCase();
  let best: string | undefined;
  let shortest = Math.max(2, Math.floor(word.length / 3)) + 1;
  for (const candidate of candidates) {
    const edits = distance(wanted, candidate.toLowerCase());
    if (edits < shortest && candidate !== word) [best, shortest] = [candidate, edits];
  }
  return best;
}

/** Whether a slip of the fingers turns one word into the other: letter case, letters swapped, or one or two wrong. */
export function isTypo(word: string, meant: string): boolean {
  const [a, b] = [word, meant].map((each) => each.toLowerCase().replace(/[-_]/g, ''));
  return distance(a, b) <= (a.length > 6 ? 2 : 1) || [...a].sort().join() === [...b].sort().join();
}
