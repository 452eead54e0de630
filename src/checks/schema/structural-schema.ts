import type { CelRule, Schema } from '../../../schemas/schema';
import type { Step } from '../../support/fields';

/** A CEL rule with what only others' CRDs use. */
export interface CrdRule extends CelRule {
  readonly messageExpression?: string;
  readonly fieldPath?: string;
  readonly optionalOldSelf?: boolean;
}

type Nested = 'properties' | 'items' | 'additionalProperties' | 'x-kubernetes-validations';

/** A node of any CRD's schema, which can use more than our own do. */
export interface SchemaNode extends Omit<Schema, Nested> {
  readonly properties?: Readonly<Record<string, SchemaNode>>;
  readonly items?: SchemaNode;
  readonly additionalProperties?: SchemaNode | boolean;
  readonly exclusiveMinimum?: boolean;
  readonly exclusiveMaximum?: boolean;
  readonly multipleOf?: number;
  readonly allOf?: readonly SchemaNode[];
  readonly anyOf?: readonly SchemaNode[];
  readonly oneOf?: readonly SchemaNode[];
  readonly not?: SchemaNode;
  readonly 'x-kubernetes-embedded-resource'?: boolean;
  readonly 'x-kubernetes-validations'?: readonly CrdRule[];
}

/** What the objects of one kind and version must look like. */
export interface ObjectSchema {
  readonly root: SchemaNode;
  /** Whether the server decodes it into a Go struct, where an empty value and an absent one are the same. */
  readonly builtIn: boolean;
}

/** The schema of a field, a map's value or a list's item. */
export function childOf(node: SchemaNode | undefined, step: Step): SchemaNode | undefined {
  if (typeof step === 'number') return node?.items;
  if (node?.properties && Object.hasOwn(node.properties, step)) return node.properties[step];
  return typeof node?.additionalProperties === 'object' ? node.additionalProperties : undefined;
}

const ANYTHING: SchemaNode = { 'x-kubernetes-preserve-unknown-fields': true, nullable: true };

/**
 * The schema of a whole object. Its apiVersion, kind and metadata have rules of their own, and the server discards a
 * status that a controller owns.
 */
export function wholeObject(root: SchemaNode, controllerOwnsStatus: boolean): SchemaNode {
  const ignored = ['apiVersion', 'kind', 'metadata', ...(controllerOwnsStatus ? ['status'] : [])];
  const name = root.properties?.metadata?.properties?.name;
  return {
    ...root,
    required: root.required?.filter((field) => !ignored.includes(field)),
    properties: {
      ...root.properties,
      ...Object.fromEntries(ignored.map((field) => [field, ANYTHING])),
      ...(name && { metadata: { ...ANYTHING, properties: { name } } }),
    },
  };
}

/** Adds the range that the server demands of the field behind a scale subresource. */
export function withReplicasAt(node: SchemaNode, [field, ...rest]: readonly string[]): SchemaNode {
  if (field === undefined) return { minimum: 0, maximum: 2 ** 31 - 1, ...node };
  const child = node.properties?.[field];
  return child ? { ...node, properties: { ...node.properties, [field]: withReplicasAt(child, rest) } } : node;
}
