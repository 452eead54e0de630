import type { JsonObject } from '../support/json';
import { remembered } from '../support/on-first-use';

/** Words, paths, flags and IPv4 addresses. Whatever else some YAML reader might take for another type is quoted. */
const PLAIN = /^(?:[A-Za-z/]|--[A-Za-z]|\d+\.\d+\.\d)[\w./@=,+: -]*$/;
const NOT_TEXT = /^(?:y|n|yes|no|on|off|true|false|null|e[-+]?\d+)$|: |[: ]$/i;

/** What a literal block cannot hold: control characters, further line breaks, a byte order mark, half a pair. */
const UNPRINTABLE = /[^\t\n\x20-\x7e\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd\u{10000}-\u{10ffff}]/u;
const UNESCAPED_BY_JSON = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;
const HALF_PAIR = /\p{Surrogate}/gu;

/** YAML allows no longer key without a `?` before it. */
const MAX_SIMPLE_KEY = 1000;

/** A key's line up to its colon, and the last single value that followed it. */
interface KeyLine {
  /** As the first key of a list's item or of a document, which starts no line. */
  readonly first: string;
  readonly next: string;
  value?: unknown;
  text: string;
}

/** The start of a line at one depth, with what a fleet writes there again and again. */
class Indent {
  public readonly key = remembered((key): KeyLine => {
    const name = scalar(key);
    const first = name.length > MAX_SIMPLE_KEY ? `? ${name}${this.newLine}:` : `${name}:`;
    return { first, next: flat(this.newLine, first), value: undefined, text: '' };
  });
  public readonly script = remembered((text) => flat(' ', lines(text, this.newLine)));
  public readonly item: string;
  private next?: Indent;

  constructor(public readonly newLine: string) {
    this.item = flat(newLine, '-');
  }

  public get deeper(): Indent {
    return (this.next ??= new Indent(flat(this.newLine, '  ')));
  }
}

const MARGIN = new Indent('\n');

/** One YAML document, ending in a line break, that Kubernetes reads back as this very JSON. */
export function toYaml(json: object): string {
  return `${mapping(json as JsonObject, MARGIN, '') || '{}'}\n`;
}

/** The entries of a map. The first follows `lead` where there is one, and each other starts a line. */
function mapping(json: JsonObject, indent: Indent, lead?: string): string {
  const { deeper } = indent;
  let text = '';
  for (const key in json) {
    const value = json[key];
    if (value === undefined) continue;
    const line = indent.key(key);
    text += text || lead === undefined ? line.next : lead + line.first;
    if (typeof value === 'object') text += node(value, deeper);
    else text += singleValue(line, value, deeper);
  }
  return text;
}

function singleValue(line: KeyLine, value: unknown, indent: Indent): string {
  if (value !== line.value) {
    line.value = value;
    line.text = node(value, indent);
  }
  return line.text;
}

function sequence(items: readonly unknown[], indent: Indent, lead?: string): string {
  let text = '';
  for (let index = 0; index < items.length; index++) {
    text += (index > 0 || lead === undefined ? indent.item : `${lead}-`) + node(items[index], indent.deeper, ' ');
  }
  return text;
}

/** What follows a `:` or a `-`. */
function node(value: unknown, indent: Indent, lead?: string): string {
  if (typeof value === 'string') return value.includes('\n') ? indent.script(value) : ` ${scalar(value)}`;
  if (typeof value !== 'object' || value === null) return ` ${JSON.stringify(value) ?? 'null'}`;
  if (Array.isArray(value)) return sequence(value, indent, lead) || ' []';
  return mapping(value as JsonObject, indent, lead) || ' {}';
}

/** Joined in one piece of memory, which `+` does not do. */
function flat(...parts: string[]): string {
  return parts.join('');
}

function scalar(text: string): string {
  if (PLAIN.test(text) && !NOT_TEXT.test(text)) return text;
  return JSON.stringify(text.replace(HALF_PAIR, '\ufffd')).replace(
    UNESCAPED_BY_JSON,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A literal block, so that a script reads and diffs line by line. */
function lines(text: string, newLine: string): string {
  if (/^\s/.test(text) || UNPRINTABLE.test(text)) return scalar(text);
  const [header, body] = text.endsWith('\n') ? [text.endsWith('\n\n') ? '|+' : '|', text.slice(0, -1)] : ['|-', text];
  return header + newLine + body.replace(/\n(?=[^\n])/g, newLine);
}
