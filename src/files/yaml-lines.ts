import type { EventType, State } from 'js-yaml';
import type { Step } from '../support/fields';

/** The line on which a value starts, and the same for its fields or items. */
export interface Place {
  readonly line: number;
  readonly children?: Map<Step, Place>;
}

/** What the parser read between an `open` and its `close`. */
interface ParsedNode extends Place {
  readonly value: unknown;
  /** Whether a colon follows, which makes the next node this one's value. */
  readonly isKey: boolean;
}

/** What may stand before a node's first character: space, a comment, an anchor or a tag. */
const LEAD = /\r\n?|\n|[ \t]+|#[^\r\n]*|[&!][^\s,\]}]*/y;

/** A listener for js-yaml, which adds the place of each document to `documents`. */
export function placeListener(documents: Place[]): (event: EventType, state: State) => void {
  const open: { readonly line: number; readonly nodes: ParsedNode[] }[] = [];
  return (event, state) => {
    const next = nextToken(state);
    if (event === 'open') return void open.push({ line: next.line, nodes: [] });
    const { line, nodes } = open.pop() as (typeof open)[number];
    const node = { line, children: childrenOf(state.result, nodes), value: state.result, isKey: next.isColon };
    (open.at(-1)?.nodes ?? documents).push(node);
  };
}

/** The line of a field, or of its nearest ancestor that the text holds. */
export function lineOf(document: Place, steps: readonly Step[]): number {
  let place = document;
  for (const step of steps) {
    const child = place.children?.get(step);
    if (!child) break;
    place = child;
  }
  return place.line;
}

function nextToken({ input, position, line }: State): { line: number; isColon: boolean } {
  let [index, lineEnds] = [position, 0];
  for (LEAD.lastIndex = index; LEAD.test(input); index = LEAD.lastIndex) {
    if (input[index] === '\n' || input[index] === '\r') lineEnds++;
  }
  return { line: line + lineEnds + 1, isColon: input[index] === ':' };
}

function childrenOf(value: unknown, nodes: readonly ParsedNode[]): Place['children'] {
  if (typeof value !== 'object' || value === null || nodes.length === 0) return undefined;
  // The parser first tries a bracketed value as the key of a map, and so reports it inside itself.
  if (nodes[0].value === value) return nodes[0].children;

  const children = new Map<Step, Place>();
  for (let index = 0, item = 0; index < nodes.length; index++) {
    const node = nodes[index];
    const place = { line: node.line, children: (node.isKey ? nodes[++index] : node)?.children };
    if (!Array.isArray(value)) {
      if (typeof node.value !== 'object') children.set(String(node.value), place);
    } else if (node.value !== null) {
      // The parser does not report every empty item, so null items are passed over. They get the line of their list.
      while (value[item] === null) item++;
      children.set(item++, place);
    }
  }
  return children;
}
