import type { Event } from 'js-yaml';
import type { Step } from '../support/fields';
import { jsYaml } from './yaml-dialect';

/** Where a node starts, and where its children do. */
interface Position {
  readonly offset: number;
  readonly children?: Map<Step, Position>;
}

/** Finds the lines of fields in YAML text that is known to parse. */
export class YamlLines {
  private readonly documents: Position[] = [];
  private readonly lineStarts = [0];
  private readonly events: Event[];
  private next = 0;

  constructor(private readonly source: string) {
    for (const { index } of source.matchAll(/\r\n?|\n/g)) this.lineStarts.push(index + 1);
    this.events = jsYaml().parseEvents(source, {});
    while (this.next < this.events.length) {
      this.next++;
      this.documents.push(this.atEnd() ? { offset: 0 } : this.readNode(0));
      this.next++;
    }
    this.events.length = 0;
  }

  /** The line of a field, or of its nearest ancestor that the text holds. */
  public lineOf(document: number, steps: readonly Step[]): number {
    let position = this.documents[document];
    for (const step of steps) {
      const child = position.children?.get(step);
      if (!child) break;
      position = child;
    }
    let [low, high] = [0, this.lineStarts.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.lineStarts[middle] <= position.offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private atEnd(): boolean {
    return this.events[this.next].type === jsYaml().EVENT_ID.POP;
  }

  private readNode(parentOffset: number): Position {
    const { EVENT_ID, getScalarValue } = jsYaml();
    const event = this.events[this.next++];
    if (event.type === EVENT_ID.SCALAR) return { offset: event.valueStart < 0 ? parentOffset : event.valueStart };
    if (event.type === EVENT_ID.ALIAS) return { offset: event.anchorStart };
    if (event.type !== EVENT_ID.SEQUENCE && event.type !== EVENT_ID.MAPPING) return { offset: parentOffset };

    const children = new Map<Step, Position>();
    while (!this.atEnd()) {
      const first = this.events[this.next];
      const node = this.readNode(event.start);
      if (event.type === EVENT_ID.SEQUENCE) {
        children.set(children.size, node);
      } else {
        const value = this.readNode(node.offset);
        const key = first.type === EVENT_ID.SCALAR ? getScalarValue(this.source, first) : '';
        children.set(key, { offset: node.offset, children: value.children });
      }
    }
    this.next++;
    return { offset: event.start, children };
  }
}
