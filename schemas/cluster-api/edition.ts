import { type Constraints, type Fields, list, required, type Schema, struct } from '../schema';

type Field = Fields[string];

/** One version of Cluster API. Most of what changed in v1beta2 is that nothing may be empty any more. */
export interface Edition {
  readonly version: 'v1beta1' | 'v1beta2';
  /** Whichever of the two belongs to this version. */
  pick<T>(v1beta1: T, v1beta2: T): T;
  /** Constraints that only v1beta2 has. */
  tightened(constraints: Constraints): Constraints;
  /** A field that only v1beta2 requires. */
  nowRequired(schema: Schema): Field;
  /** A field that only v1beta1 requires. */
  onceRequired(schema: Schema): Field;
  /** A struct that v1beta2 refuses when it is empty. */
  settings(title: string, description: string, fields: Fields): Schema;
  /** A list that v1beta2 refuses when it is empty. */
  items(description: string, item: Schema, maxItems: number, constraints?: Constraints): Schema;
}

function edition(version: Edition['version']): Edition {
  const pick = <T>(v1beta1: T, v1beta2: T): T => (version === 'v1beta1' ? v1beta1 : v1beta2);
  const tightened = (constraints: Constraints): Constraints => pick({}, constraints);
  return {
    version,
    pick,
    tightened,
    nowRequired: (schema) => pick<Field>(schema, required(schema)),
    onceRequired: (schema) => pick<Field>(required(schema), schema),
    settings: (title, description, fields) => struct(title, description, fields, tightened({ minProperties: 1 })),
    items: (description, item, maxItems, constraints) =>
      list(description, item, { ...tightened({ minItems: 1 }), maxItems, ...constraints }),
  };
}

export const V1BETA1 = edition('v1beta1');
export const V1BETA2 = edition('v1beta2');
