import type { EventType, State } from 'js-yaml';
import { isObject, setKey } from '../support/json';

export type Listener = (event: EventType, state: State) => void;

/** What the parser read between an `open` and its `close`. */
export interface ParsedNode<T> {
  readonly value: unknown;
  readonly line: number;
  /** Whether a colon follows, which makes the next node this one's value. */
  readonly isKey: boolean;
  readonly isMergeKey: boolean;
  readonly made: T;
}

/** What may stand before a node's first character: space, a comment, an anchor or a tag. */
const LEAD = /\r\n?|\n|[ \t]+|#[^\r\n]*|[&!][^\s,\]}]*/y;

/** A listener for js-yaml, which calls `make` on each value with the nodes directly inside it. */
export function nodeListener<T>(
  make: (value: unknown, inside: readonly ParsedNode<T>[]) => T,
  documents: ParsedNode<T>[] = [],
): Listener {
  const open: { readonly line: number; readonly nodes: ParsedNode<T>[] }[] = [];
  return (event, state) => {
    const next = nextToken(state);
    if (event === 'open') return void open.push({ line: next.line, nodes: [] });
    const { line, nodes } = open.pop() as (typeof open)[number];
    const { result: value, tag } = state as State & { tag: string | null };
    const isMergeKey = tag === 'tag:yaml.org,2002:merge';
    (open.at(-1)?.nodes ?? documents).push({ value, line, isKey: next.isColon, isMergeKey, made: make(value, nodes) });
  };
}

function nextToken({ input, position, line }: State): { line: number; isColon: boolean } {
  let [index, lineEnds] = [position, 0];
  for (LEAD.lastIndex = index; LEAD.test(input); index = LEAD.lastIndex) {
    if (input[index] === '\n' || input[index] === '\r') lineEnds++;
  }
  return { line: line + lineEnds + 1, isColon: input[index] === ':' };
}

/** kubectl applies a merge key where it stands, so `<<` overrides the keys above it. js-yaml lets those win. */
export function mergeInOrder(map: unknown, inside: readonly ParsedNode<void>[]): void {
  if (!isObject(map) || !inside.some(({ isKey, isMergeKey }) => isKey && isMergeKey)) return;
  for (let index = 0; index < inside.length; index++) {
    const key = inside[index];
    // The parser also reports the key that it looked for, and did not find, at the end of a document.
    if (!key.isKey && key.value === null) continue;
    const value = key.isKey ? (inside[++index]?.value ?? null) : null;
    // In a list of maps to merge, the first wins.
    const sources = key.isMergeKey ? [value].flat().reverse() : [{ [String(key.value)]: value }];
    for (const source of sources.filter(isObject)) {
      for (const name of Object.keys(source)) setKey(map, name, source[name]);
    }
  }
}
