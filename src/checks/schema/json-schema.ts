import type { Options } from 'ajv';
import type { JsonObject } from '../../manifests/json';
import { entryOf } from '../../manifests/maps';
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

const INT32 = 2 ** 31;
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

    schema.properties = {
      ...(node['x-kubernetes-embedded-resource'] && { apiVersion: {}, kind: {} }),
      ...mapValues(node.properties, (child, field) =>
        convert(builtIn && node.required?.includes(field) ? notEmpty(child) : child),
      ),
      ...(node['x-kubernetes-embedded-resource'] && { metadata: {} }),
    };
    const name = entryOf(names, JSON.stringify(schema), () => `s${names.size}`);
    definitions[name] = schema;
    return { $ref: `#/definitions/${name}` };
  };
  return { ...convert(root), definitions };
}

function isOpen(node: SchemaNode): boolean {
  return node.additionalProperties === true || node['x-kubernetes-preserve-unknown-fields'] === true;
}

function notEmpty(node: SchemaNode): SchemaNode {
  return node.type === 'string' ? { minLength: 1, ...node } : node.type === 'array' ? { minItems: 1, ...node } : node;
}

function typeOf(node: SchemaNode): JsonObject {
  const types = node['x-kubernetes-int-or-string'] ? ['integer', 'string'] : node.type && [node.type];
  return types ? { type: node.nullable ? [...types, 'null'] : types } : {};
}

/** What a node demands of a value that has the right type. */
function demandsOf(node: SchemaNode): JsonObject {
  const schema: JsonObject = {};
  for (const keyword of COPIED) if (node[keyword] !== undefined) schema[keyword] = node[keyword];
  if (node.type === 'integer') {
    const limit = node.format === 'int32' ? INT32 : INT64;
    Object.assign(schema, { minimum: -limit, maximum: limit - 1 });
  }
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
