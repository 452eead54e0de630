import type { Step } from '../support/fields';
import type { ParsedNode } from './yaml-nodes';

/** The places of a value's fields or items. */
export type Children = Map<Step, Place> | undefined;

/** The line on which a value starts, and the same for what it holds. */
export type Place = Pick<ParsedNode<Children>, 'line' | 'made'>;

/** The line of a field, or of its nearest ancestor that the text holds. */
export function lineOf(document: Place, steps: readonly Step[]): number {
  let place = document;
  for (const step of steps) {
    const child = place.made?.get(step);
    if (!child) break;
    place = child;
  }
  return place.line;
}

export function childrenOf(value: unknown, nodes: readonly ParsedNode<Children>[]): Children {
  if (typeof value !== 'object' || value === null || nodes.length === 0) return undefined;
  // The parser first tries a bracketed value as the key of a map, and so reports it inside itself.
  if (nodes[0].value === value) return nodes[0].made;

  const children = new Map<Step, Place>();
  for (let index = 0, item = 0; index < nodes.length; index++) {
    const node = nodes[index];
    const place = { line: node.line, made: (node.isKey ? nodes[++index] : node)?.made };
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
