import { DRA_GROUP } from '../../../src/kubernetes/dra-releases';

/** The `definitions` of an OpenAPI v2 document. */
export type Definitions = Record<string, any>;

/** The types that Go decodes in a way of their own, which OpenAPI does not show. */
const SCALARS: Record<string, string> = {
  FieldsV1: 'any',
  IntOrString: 'intOrString',
  JSON: 'any',
  JSONSchemaPropsOrArray: 'schemaOrList',
  JSONSchemaPropsOrBool: 'schemaOrFlag',
  JSONSchemaPropsOrStringArray: 'schemaOrList',
  MicroTime: 'microTime',
  Quantity: 'quantity',
  RawExtension: 'any',
  Time: 'time',
};
const FORMATS: Record<string, string> = { byte: 'bytes', int32: 'int32', int64: 'int64' };

/** `core.v1.Pod` for `io.k8s.api.core.v1.Pod`. */
export function structName(definition: string): string {
  return definition.split('.').slice(-3).join('.');
}

/** A property's type as fields.json writes it, without its choices. */
export function typeName(property: any): string {
  if (property.$ref) return SCALARS[property.$ref.split('.').at(-1)] ?? structName(property.$ref);
  if (property.items) return `${typeName(property.items)}[]`;
  if (property.additionalProperties) return `${typeName(property.additionalProperties)}{}`;
  return FORMATS[property.format] ?? property.type;
}

export function structsIn(definitions: Definitions): Definitions {
  return Object.fromEntries(Object.entries(definitions).map(([name, each]) => [structName(name), each]));
}

/** The kinds that the server stores, which are those that it can list. DRA's have schemas and rules of their own. */
export function kindsIn(structs: Definitions): { apiVersion: string; kind: string; struct: string }[] {
  return Object.keys(structs).flatMap((struct) => {
    const { group, version, kind } = structs[struct]['x-kubernetes-group-version-kind']?.[0] ?? {};
    if (!kind || !structs[`${struct}List`] || group === DRA_GROUP || struct.startsWith('meta.')) return [];
    return { apiVersion: group ? `${group}/${version}` : version, kind, struct };
  });
}
