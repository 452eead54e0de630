// The checks know every field of Flux's and Argo CD's kinds. The L1 classes spell out only those that a fleet's tree
// uses, so the others have a name and a type here, and no description.
import type { KindSchema } from '../api';
import {
  type Constraints,
  type Fields,
  flag,
  freeform,
  integer,
  list,
  map,
  mapSchema,
  required,
  type Schema,
  struct,
  text,
} from '../schema';

export const status = freeform('Written by the controller.');

/** Fields of one type, by their names. A name that ends in `!` is required. */
export function all(schema: Schema, names: string): Fields {
  return Object.fromEntries(
    names
      .trim()
      .split(/\s+/)
      .map((name) => (name.endsWith('!') ? [name.slice(0, -1), required(schema)] : [name, schema])),
  );
}

export const texts = (names: string): Fields => all(text(), names);
export const flags = (names: string): Fields => all(flag(), names);
export const integers = (names: string): Fields => all(integer(), names);
export const textLists = (names: string): Fields => all(list(undefined, text()), names);
export const textMaps = (names: string): Fields => all(map(undefined, text()), names);
export const oneOf = (values: string, constraints?: Constraints): Schema => ({
  ...text(undefined, constraints),
  enum: values.split(' '),
});

/** A struct that has no L1 type. */
export function shape(...fields: Fields[]): Schema {
  const { title: _, description: __, ...schema } = struct('', '', Object.assign({}, ...fields));
  return schema;
}

export function shapes(...fields: Fields[]): Schema {
  return list(undefined, shape(...fields));
}

/** The further fields of a struct, which its L1 type leaves open. */
export function open(...fields: Fields[]): Constraints & { readonly further: Schema } {
  return { 'x-kubernetes-preserve-unknown-fields': true, further: shape(...fields) };
}

/** A schema with the further fields of each struct among its own. */
export function closed(schema: Schema): Schema {
  return mapSchema(schema, (node) => {
    const { further, 'x-kubernetes-preserve-unknown-fields': _, ...own } = node as Schema & { further?: Schema };
    if (!further) return node;
    const mandatory = [...(own.required ?? []), ...(further.required ?? [])];
    return {
      ...own,
      properties: { ...own.properties, ...further.properties },
      ...(mandatory.length > 0 && { required: mandatory }),
    };
  });
}

export function withL1(kind: string, plural: string, l1: Schema): KindSchema {
  return { kind, plural, namespaced: true, schema: closed(l1), l1 };
}

export function withoutL1(kind: string, plural: string, ...spec: Fields[]): KindSchema {
  return { kind, plural, namespaced: true, schema: shape({ spec: shape(...spec), status }) };
}

/** The objects that a kustomize patch is for. */
export const patchTarget = shape(texts('annotationSelector group kind labelSelector name namespace version'));
export const labelsAndAnnotations = shape(textMaps('annotations labels'));
