import type { CelInput } from '@bufbuild/cel';
import { unknown, unorderedList } from '../../../kubernetes/cel/values';
import { isObject } from '../../../support/json';
import { childOf, type SchemaNode } from '../structural-schema';
import { programOf } from './engine';

const RESERVED =
  /^(true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;
const ESCAPES: Readonly<Record<string, string>> = { __: 'underscores', '.': 'dot', '-': 'dash', '/': 'slash' };

/** JSON as the server hands it to a rule: typed by the schema, and with field names escaped. */
export function celValue(value: unknown, node: SchemaNode | undefined): CelInput {
  if (typeof value === 'number') {
    if (node?.type === 'number' || !Number.isInteger(value)) return value;
    // Past 2^53, the last digits were lost when the file was read.
    return Number.isSafeInteger(value) ? BigInt(value) : unknown();
  }
  if (typeof value === 'string') return formatted(value, node?.format);
  if (Array.isArray(value)) {
    const [items, type] = [value.map((item) => celValue(item, node?.items)), node?.['x-kubernetes-list-type']];
    return type === 'map' || type === 'set' ? unorderedList(items, type) : items;
  }
  if (!isObject(value)) return value as boolean | null;
  const fields = new Map<string, CelInput>();
  for (const [name, child] of Object.entries(value)) {
    if (child === null && node?.properties) continue;
    const converted = celValue(child, childOf(node, name));
    fields.set(name, converted);
    if (node?.properties) fields.set(escaped(name), converted);
  }
  return fields;
}

function escaped(name: string): string {
  return RESERVED.test(name) ? `__${name}__` : name.replace(/__|[./-]/g, (symbol) => `__${ESCAPES[symbol]}__`);
}

function formatted(text: string, format: string | undefined): CelInput {
  const converted = (conversion: string): CelInput => {
    const result = programOf(conversion)?.({ text });
    return result === undefined || result instanceof Error ? unknown() : (result as CelInput);
  };
  if (format === 'byte') return new Uint8Array(Buffer.from(text, 'base64'));
  if (format === 'duration') return converted('duration(text)');
  if (format === 'date-time') return converted('timestamp(text)');
  return format === 'date' ? converted('timestamp(text + "T00:00:00Z")') : text;
}
