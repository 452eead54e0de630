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

const keyScalar = remembered(scalar);

/** One YAML document, ending in a line break, that Kubernetes reads back as this very JSON. */
export function toYaml(json: object): string {
  return `${mapping(json as JsonObject, '\n', '') || '{}'}\n`;
}

/** The entries of a map. Each follows `newLine`, a line break with its indentation, but the first follows `lead`. */
function mapping(json: JsonObject, newLine: string, lead = newLine): string {
  let text = '';
  for (const key in json) {
    if (json[key] === undefined) continue;
    const name = keyScalar(key);
    const head = name.length > MAX_SIMPLE_KEY ? `? ${name}${newLine}` : name;
    text += `${text ? newLine : lead}${head}:${node(json[key], `${newLine}  `)}`;
  }
  return text;
}

function sequence(items: readonly unknown[], newLine: string, lead = newLine): string {
  return Array.from(items, (item, index) => `${index > 0 ? newLine : lead}-${node(item, `${newLine}  `, ' ')}`).join(
    '',
  );
}

/** What follows a `:` or a `-`. */
function node(value: unknown, newLine: string, lead?: string): string {
  if (typeof value === 'string') return ` ${value.includes('\n') ? lines(value, newLine) : scalar(value)}`;
  if (typeof value !== 'object' || value === null) return ` ${JSON.stringify(value) ?? 'null'}`;
  if (Array.isArray(value)) return sequence(value, newLine, lead) || ' []';
  return mapping(value as JsonObject, newLine, lead) || ' {}';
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
