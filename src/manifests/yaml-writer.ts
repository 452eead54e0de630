import type { JsonObject } from './json';

/** Words, paths, flags and IPv4 addresses. Whatever else some YAML reader might take for another type is quoted. */
const PLAIN = /^(?:[A-Za-z/]|--[A-Za-z]|\d+\.\d+\.\d)[\w./@=,+: -]*$/;
const NOT_TEXT = /^(?:y|n|yes|no|on|off|true|false|null|e[-+]?\d+)$|: |[: ]$/i;

/** What a literal block cannot hold: control characters, further line breaks, a byte order mark, half a pair. */
const UNPRINTABLE = /[^\t\n\x20-\x7e\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd\u{10000}-\u{10ffff}]/u;
const UNESCAPED_BY_JSON = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;
const HALF_PAIR = /\p{Surrogate}/gu;

/** YAML allows no longer key without a `?` before it. */
const MAX_SIMPLE_KEY = 1000;
const KEY_CACHE_SIZE = 4096;
const writtenKeys = new Map<string, string>();

/** One YAML document, ending in a line break, that Kubernetes reads back as this very JSON. */
export function toYaml(json: object): string {
  return `${mapping(json as JsonObject, '', '') || '{}'}\n`;
}

/** The entries of a map. The first follows `lead`, and each other starts a line at `indent`. */
function mapping(json: JsonObject, lead: string, indent: string): string {
  const [nextLine, deeper] = [`\n${indent}`, `${indent}  `];
  let text = '';
  for (const key of Object.keys(json)) {
    const value = json[key];
    if (value === undefined) continue;
    const name = keyText(key);
    text += (text ? nextLine : lead) + (name.length > MAX_SIMPLE_KEY ? `? ${name}${nextLine}:` : `${name}:`);
    text += node(value, typeof value === 'object' ? `\n${deeper}` : '', deeper);
  }
  return text;
}

function sequence(items: readonly unknown[], lead: string, indent: string): string {
  const [nextLine, deeper] = [`\n${indent}`, `${indent}  `];
  let text = '';
  for (const item of items) text += `${text ? nextLine : lead}-${node(item, ' ', deeper)}`;
  return text;
}

/** What follows a `:` or a `-`. */
function node(value: unknown, lead: string, indent: string): string {
  if (typeof value === 'string') return ` ${value.includes('\n') ? lines(value, indent) : scalar(value)}`;
  if (typeof value !== 'object' || value === null) return ` ${JSON.stringify(value) ?? 'null'}`;
  if (Array.isArray(value)) return sequence(value, lead, indent) || ' []';
  return mapping(value as JsonObject, lead, indent) || ' {}';
}

function keyText(key: string): string {
  let text = writtenKeys.get(key);
  if (text === undefined) {
    if (writtenKeys.size >= KEY_CACHE_SIZE) writtenKeys.clear();
    writtenKeys.set(key, (text = scalar(key)));
  }
  return text;
}

function scalar(text: string): string {
  if (PLAIN.test(text) && !NOT_TEXT.test(text)) return text;
  return JSON.stringify(text.replace(HALF_PAIR, '\ufffd')).replace(
    UNESCAPED_BY_JSON,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A literal block, so that a script reads and diffs line by line. */
function lines(text: string, indent: string): string {
  if (/^\s/.test(text) || UNPRINTABLE.test(text)) return scalar(text);
  const [header, body] = text.endsWith('\n') ? [text.endsWith('\n\n') ? '|+' : '|', text.slice(0, -1)] : ['|-', text];
  return `${header}\n${indent}${body.replace(/\n(?=[^\n])/g, `\n${indent}`)}`;
}
