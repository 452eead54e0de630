/** A CEL rule of a schema node. */
export interface CelRule {
  readonly rule: string;
  readonly message?: string;
}

/** What a schema node can demand beyond its type. */
export interface Constraints {
  readonly default?: unknown;
  readonly format?: string;
  readonly pattern?: string;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly minProperties?: number;
  readonly maxProperties?: number;
  readonly nullable?: boolean;
  readonly 'x-kubernetes-list-type'?: 'atomic' | 'map' | 'set';
  readonly 'x-kubernetes-list-map-keys'?: readonly string[];
  readonly 'x-kubernetes-preserve-unknown-fields'?: boolean;
  readonly 'x-kubernetes-validations'?: readonly CelRule[];
}

/** A node of a structural schema, as a CustomResourceDefinition holds it. */
export interface Schema extends Constraints {
  /** The name of the generated struct or enum. Nodes with one title must have one shape. */
  readonly title?: string;
  readonly description?: string;
  readonly type?: 'array' | 'boolean' | 'integer' | 'number' | 'object' | 'string';
  readonly enum?: readonly (string | number)[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: Schema;
  readonly items?: Schema;
  readonly 'x-kubernetes-int-or-string'?: boolean;
}

/** The fields of a struct, with those that must be set wrapped in `required`. */
export type Fields = Readonly<Record<string, Schema | { readonly mandatory: Schema }>>;

export function text(description?: string, constraints?: Constraints): Schema {
  return { type: 'string', description, ...constraints };
}

export function integer(description?: string, constraints?: Constraints): Schema {
  return { type: 'integer', description, ...constraints };
}

export function flag(description?: string, constraints?: Constraints): Schema {
  return { type: 'boolean', description, ...constraints };
}

export function intOrString(description?: string, constraints?: Constraints): Schema {
  return { 'x-kubernetes-int-or-string': true, description, ...constraints };
}

/** A string with a closed set of values. */
export function choice(title: string, description: string, values: string[], constraints?: Constraints): Schema {
  return { title, type: 'string', description, enum: values, ...constraints };
}

export function list(description: string | undefined, items: Schema, constraints?: Constraints): Schema {
  return { type: 'array', description, items, ...constraints };
}

/** An object whose keys the user chooses. */
export function map(description: string | undefined, values: Schema, constraints?: Constraints): Schema {
  return { type: 'object', description, additionalProperties: values, ...constraints };
}

/** An object that the server stores as it is. */
export function freeform(description: string, constraints?: Constraints): Schema {
  return { type: 'object', description, 'x-kubernetes-preserve-unknown-fields': true, ...constraints };
}

export function required(schema: Schema): { readonly mandatory: Schema } {
  return { mandatory: schema };
}

/** An object with known fields. */
export function struct(title: string, description: string, fields: Fields, constraints?: Constraints): Schema {
  const properties: Record<string, Schema> = {};
  const mandatory: string[] = [];
  for (const [name, field] of Object.entries(fields)) {
    properties[name] = 'mandatory' in field ? field.mandatory : field;
    if ('mandatory' in field) mandatory.push(name);
  }
  return {
    title,
    type: 'object',
    description,
    properties,
    ...(mandatory.length > 0 && { required: mandatory }),
    ...constraints,
  };
}

/** A shared part, with what it means in one place where it is used. */
export function use(description: string, schema: Schema, constraints?: Constraints): Schema {
  return { ...schema, description, ...constraints };
}

/** Rebuilds a schema, passing every node through `change`, children first. */
export function mapSchema(schema: Schema, change: (node: Schema) => Schema): Schema {
  const { properties, items, additionalProperties } = schema;
  return change({
    ...schema,
    ...(properties && {
      properties: Object.fromEntries(Object.entries(properties).map(([key, node]) => [key, mapSchema(node, change)])),
    }),
    ...(items && { items: mapSchema(items, change) }),
    ...(typeof additionalProperties === 'object' && { additionalProperties: mapSchema(additionalProperties, change) }),
  });
}
