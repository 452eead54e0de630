import { isObject, type JsonObject, setKey } from '../../support/json';
import { childOf, type SchemaNode } from './structural-schema';

const ZERO: Readonly<Record<string, unknown>> = { string: '', integer: 0, boolean: false, object: {}, array: [] };

/** A value as the server validates it: nulls removed and defaults filled in. */
export function storedForm(value: unknown, node: SchemaNode | undefined, builtIn: boolean): unknown {
  if (!node) return value;
  if (value === null && !node.nullable) return node.default ?? (builtIn ? ZERO[node.type ?? 'integer'] : null);
  if (Array.isArray(value)) return value.map((item) => storedForm(item, node.items, builtIn));
  if (!isObject(value)) return value;

  const stored: JsonObject = {};
  for (const [field, child] of Object.entries(value)) {
    if (!isUnset(child, node, field, builtIn)) setKey(stored, field, storedForm(child, childOf(node, field), builtIn));
  }
  for (const [field, child] of Object.entries(node.properties ?? {})) {
    if (child.default !== undefined && !Object.hasOwn(stored, field)) {
      setKey(stored, field, storedForm(child.default, child, builtIn));
    }
  }
  return stored;
}

function isUnset(value: unknown, parent: SchemaNode, field: string, builtIn: boolean): boolean {
  const node = childOf(parent, field);
  if (value === undefined) return true;
  if (!node) return false;
  if (value === null) return !node.nullable && !(builtIn && parent.additionalProperties);
  if (!builtIn || !parent.properties) return false;
  if (node.type === 'array') return Array.isArray(value) && value.length === 0;
  return value === '' && node.type === 'string' && Boolean(parent.required?.includes(field) || node.enum);
}
