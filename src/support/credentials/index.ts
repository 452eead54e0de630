import { isObject } from '../json';
import { remembered } from '../on-first-use';
import { decoded, ENCODED } from './encoded';
import { FORMS } from './forms';

export { isCredentialValue, isPlainWords, isStandIn, kindOfName, spellsName, TO_BE_REPLACED } from './names';

/** What every output shows in the place of a credential. */
export const HIDDEN = '(hidden)';

/** No form fits in fewer characters. */
export const SHORTEST_TEXT = 8;
const MOST_ENCODINGS = 3;

/** A credential in a text. */
export interface Span {
  /** What a message calls it, such as `a private key`. */
  readonly what: string;
  readonly start: number;
  readonly end: number;
}

export interface Reading {
  /** Whether the text is documentation, where `password: x` is an example. */
  readonly isProse?: boolean;
  /** How many encodings lie around the text. */
  readonly depth?: number;
  /** Whether one of them was gzip. A second is not unpacked, since each can multiply the size by a thousand. */
  readonly isUnpacked?: boolean;
  /** Says what a decoded text holds, for a caller that knows more formats. */
  readonly judgeDecoded?: (text: string, reading: Reading) => string | undefined;
}

/** The credentials in a text, and the encoded parts of it that hold one, in the order of the text. */
export function credentialsIn(text: string, reading: Reading = {}): Span[] {
  const { isProse, isUnpacked, depth = 0, judgeDecoded = firstIn } = reading;
  if (text.length < SHORTEST_TEXT) return [];
  const spans: Span[] = [];
  // Most texts of a fleet are names and addresses, which have no room for a setting, a login or base64.
  const isName = /^[a-z\d./-]*$/.test(text);
  for (const { what, pattern, accepts, isEvident } of FORMS) {
    if ((isProse || isName) && !isEvident) continue;
    pattern.lastIndex = 0;
    for (let match; (match = pattern.exec(text));) {
      const start = match.index + match[1].length;
      // What was wrongly taken for a value can hold the start of a real one.
      if (accepts && !accepts(match[2], match, text)) pattern.lastIndex = Math.max(start, match.index + 1);
      else spans.push({ what, start, end: (pattern.lastIndex = endOfValue(text, start, match[2])) });
    }
  }
  for (const { 0: run, index: start } of depth < MOST_ENCODINGS && !isName ? text.matchAll(ENCODED) : []) {
    const inner = decoded(run, !isUnpacked);
    const what =
      inner && judgeDecoded(inner.text, { ...reading, depth: depth + 1, isUnpacked: isUnpacked || inner.wasPacked });
    if (what) spans.push({ what, start, end: start + run.length });
  }
  return spans.sort((a, b) => a.start - b.start);
}

function firstIn(text: string, reading: Reading): string | undefined {
  return credentialsIn(text, reading)[0]?.what;
}

/** A form reads only the start of a very long word. */
function endOfValue(text: string, start: number, value: string): number {
  let end = start + value.length;
  if (value.length >= 256) while (end < text.length && !/[\s"']/.test(text[end])) end++;
  return end;
}

/** A text with each credential in it hidden. */
export const redacted = remembered((text): string => {
  let result = '';
  let shownTo = 0;
  for (const { start, end } of credentialsIn(text)) {
    if (start >= shownTo) result += text.slice(shownTo, start) + HIDDEN;
    shownTo = Math.max(shownTo, end);
  }
  return result + text.slice(shownTo);
});

/** A copy of plain data with the credentials in its keys and texts hidden. */
export function redactedJson<T>(value: T): T {
  if (typeof value === 'string') return redacted(value) as T;
  if (Array.isArray(value)) return value.map(redactedJson) as T;
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [redacted(key), redactedJson(each)])) as T;
}
