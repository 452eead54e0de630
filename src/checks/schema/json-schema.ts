import type { Options } from 'ajv';
import type { JsonObject } from '../../support/json';
import { entryOf } from '../../support/maps';
import type { ObjectSchema, SchemaNode } from './structural-schema';

export const AJV_OPTIONS: Options = {
  allErrors: true,
  inlineRefs: false,
  messages: false,
  meta: false,
  ownProperties: true,
  strict: false,
  unicodeRegExp: false,
  validateSchema: false,
};

const COPIED = [
  'enum',
  'maxItems',
  'maxLength',
  'maxProperties',
  'minItems',
  'minLength',
  'minProperties',
  'multipleOf',
  'pattern',
  'required',
] as const;

const ALL_BUT_NULL = ['array', 'boolean', 'number', 'object', 'string'];
const INT64 = 2 ** 63;

/**
 * The JSON Schema that Ajv compiles. Each distinct struct becomes one definition, so one small function, which V8
 * compiles only if an object has that part.
 */
export function toJsonSchema({ root, builtIn }: ObjectSchema): JsonObject {
  const definitions: JsonObject = {};
  const names = new Map<string, string>();

  const convert = (node: SchemaNode): JsonObject => {
    const schema = { ...typeOf(node), ...demandsOf(node) };
    if (node.items) schema.items = convert(node.items);
    if (typeof node.additionalProperties === 'object') schema.additionalProperties = convert(node.additionalProperties);
    else if (node.type === 'object' && !isOpen(node)) schema.additionalProperties = false;
    if (!node.properties) return schema;

    const { properties } = node;
    if (builtIn) schema.required = node.required?.filter((field) => !admitsZero(properties[field]));
    schema.properties = {
      ...(node['x-kubernetes-embedded-resource'] && { apiVersion: {}, kind: {} }),
      ...mapValues(properties, (child, field) => (node.required?.includes(field) ? present(child) : convert(child))),
      ...(node['x-kubernetes-embedded-resource'] && { metadata: {} }),
    };
    const name = entryOf(names, JSON.stringify(schema), () => `s${names.size}`);
    definitions[name] = schema;
    return { $ref: `#/definitions/${name}` };
  };
  // The server takes a null for an absent field, and of a built-in kind an empty string too.
  const present = (node: SchemaNode): JsonObject => {
    const schema = convert(builtIn && node.type === 'string' ? { minLength: 1, ...node } : node);
    return schema.$ref || schema.type || node.nullable ? schema : { ...schema, type: ALL_BUT_NULL };
  };
  return { ...convert(root), definitions };
}

function isOpen(node: SchemaNode): boolean {
  return node.additionalProperties === true || node['x-kubernetes-preserve-unknown-fields'] === true;
}

/** Whether Go's zero value is valid here. A built-in kind's absent field gets it, and then is not missing. */
function admitsZero(node: SchemaNode): boolean {
  const { properties } = node;
  if (node.type === 'string' || node['x-kubernetes-preserve-unknown-fields']) return false;
  if (node.minItems || node.minProperties || (node.minimum ?? 0) > 0) return false;
  return !properties || (node.required ?? []).every((field) => admitsZero(properties[field]));
}

function typeOf(node: SchemaNode): JsonObject {
  const types = node['x-kubernetes-int-or-string'] ? ['integer', 'string'] : node.type && [node.type];
  if (!types) return {};
  return { type: node.nullable ? [...types, 'null'] : types.length === 1 ? types[0] : types };
}

/** What a node demands of a value that has the right type. */
function demandsOf(node: SchemaNode): JsonObject {
  const schema: JsonObject = {};
  for (const keyword of COPIED) if (node[keyword] !== undefined) schema[keyword] = node[keyword];
  if (node.type === 'integer') Object.assign(schema, { minimum: -INT64, maximum: INT64 });
  if (node.minimum !== undefined) schema[node.exclusiveMinimum ? 'exclusiveMinimum' : 'minimum'] = node.minimum;
  if (node.maximum !== undefined) schema[node.exclusiveMaximum ? 'exclusiveMaximum' : 'maximum'] = node.maximum;
  if (node['x-kubernetes-int-or-string']) return schema;
  for (const keyword of ['allOf', 'anyOf', 'oneOf'] as const) {
    if (node[keyword]?.length) schema[keyword] = node[keyword].map(branchOf);
  }
  if (node.not) schema.not = branchOf(node.not);
  return schema;
}

/** A branch of `oneOf` or its like names only the fields that it constrains. */
function branchOf(node: SchemaNode): JsonObject {
  return {
    ...demandsOf(node),
    ...(node.items && { items: branchOf(node.items) }),
    ...(node.properties && { properties: mapValues(node.properties, branchOf) }),
  };
}

function mapValues(
  nodes: Readonly<Record<string, SchemaNode>>,
  change: (node: SchemaNode, field: string) => JsonObject,
): JsonObject {
  return Object.fromEntries(Object.entries(nodes).map(([field, node]) => [field, change(node, field)]));
}
