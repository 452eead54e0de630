import { fieldsOf, isIn } from '../../kubernetes/built-in';
import { entryOf } from '../../support/maps';
import { onFirstUse } from '../../support/on-first-use';
import type { SchemaNode } from './structural-schema';

/** A node of a built-in kind's schema. A struct's name is its title. */
export interface BuiltInNode extends SchemaNode {
  /** The JSON types that it takes, where `type` alone does not say. With neither, it takes anything. */
  readonly takes?: readonly string[];
  /** Whether the server drops an unknown field in and below it, even under strict validation. */
  readonly isLax?: boolean;
}

const SCALARS: Readonly<Record<string, BuiltInNode>> = {
  any: {},
  boolean: { type: 'boolean' },
  bytes: { type: 'string', format: 'byte' },
  int32: { type: 'integer', format: 'int32' },
  int64: { type: 'integer' },
  intOrString: { takes: ['integer', 'string'], format: 'int32' },
  microTime: { type: 'string', format: 'go-micro-time' },
  number: { type: 'number' },
  quantity: { takes: ['string', 'number'], format: 'go-quantity' },
  share: { takes: ['integer', 'string'], format: 'go-percentage' },
  string: { type: 'string' },
  time: { type: 'string', format: 'date-time' },
};

/** Where a CRD's schema may hold something else in place of a schema. */
const BESIDES_SCHEMA: Readonly<Record<string, string>> = { schemaOrFlag: 'boolean', schemaOrList: 'array' };

const nodes = new Map<string, BuiltInNode>();

/** The schema of a type of fields.json. Without a minor it has the fields of all minors. */
export function builtInNode(type: string, minor: number | undefined): BuiltInNode {
  return entryOf(nodes, `${type} ${minor}`, (): BuiltInNode => {
    if (type.endsWith('[]')) return { type: 'array', items: builtInNode(type.slice(0, -2), minor) };
    if (type.endsWith('{}')) return { type: 'object', additionalProperties: builtInNode(type.slice(0, -2), minor) };
    if (type.startsWith('=')) return { type: 'string', enum: type.slice(1).split('|') };
    if (!(type in BESIDES_SCHEMA)) return SCALARS[type] ?? structNode(type, minor);
    const schema = structNode('apiextensions.v1.JSONSchemaProps', minor);
    return Object.assign(schema, { takes: ['object', BESIDES_SCHEMA[type]], isLax: true });
  });
}

/** Its fields are read when an object first has this part, which also lets a struct hold itself. */
function structNode(title: string, minor: number | undefined): BuiltInNode {
  const read = onFirstUse(() => {
    const fields = fieldsOf(title).filter((field) => isIn(field, minor));
    return {
      properties: Object.fromEntries(fields.map(({ name, type }) => [name, builtInNode(type, minor)])),
      required: fields.filter(({ isRequired }) => isRequired).map(({ name }) => name),
    };
  });
  return {
    title,
    type: 'object',
    get properties(): SchemaNode['properties'] {
      return read().properties;
    },
    get required(): SchemaNode['required'] {
      return read().required;
    },
  };
}
