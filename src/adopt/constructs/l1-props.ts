import { App, Chart } from 'cdk8s';
import * as l1 from '../../../imports';
import type { KubeObject, WireNames } from '../../core/kube-object';
import { type KnownKind, knownKind } from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import { isObject, type JsonObject } from '../../support/json';
import { derived } from '../../support/on-first-use';
import { call, type Code, entriesOf, library, Member } from '../program/code';
import { enumMember } from './values';

type Schema = KnownKind['schema'];

/** An L1 class, and the props that its types allow for an object. */
export interface L1 {
  readonly type: Code;
  readonly props: JsonObject;
}

const moduleNameOf = ({ api }: KnownKind): string => `${api.module}_${api.version}`;
const classNameOf = ({ kind, schema }: KnownKind): string => schema.title ?? kind;
const exportOf = <T>(module: string, name: string): T => Reflect.get(Reflect.get(l1, module), name);

/** Only an instance tells how its class spells the props. */
const wireNamesOf = derived((kind: KnownKind): WireNames | undefined => {
  const Type = exportOf<new (scope: Chart, id: string, props: object) => KubeObject>(
    moduleNameOf(kind),
    classNameOf(kind),
  );
  return new Type(new Chart(new App(), 'chart'), 'sample', {})['shape'].wireNames;
});

/** `body` is the object less its type and metadata. A value that the types refuse is left to a patch. */
export function l1Of({ apiVersion, kind }: Manifest, body: JsonObject): L1 | undefined {
  const known = knownKind(apiVersion, kind);
  const props = known && typed(body, known.schema, wireNamesOf(known), moduleNameOf(known));
  return props
    ? { type: library(`${moduleNameOf(known)}.${classNameOf(known)}`), props: props as JsonObject }
    : undefined;
}

function typed(value: unknown, schema: Schema, names: WireNames | undefined, module: string): Code {
  // The name of another construct.
  if (value instanceof Member) return value;
  if (schema['x-kubernetes-int-or-string']) {
    const factory = { number: 'fromNumber', string: 'fromString' }[typeof value as string];
    return factory && call(library(`${module}.IntOrString.${factory}`), value);
  }
  if (schema.enum && schema.title)
    return enumMember(`${module}.${schema.title}`, exportOf(module, schema.title), value);
  const { type, items, properties, additionalProperties } = schema;
  if (items) {
    const list = Array.isArray(value) ? value.map((item) => typed(item, items, names, module)) : [undefined];
    return list.includes(undefined) ? undefined : list;
  }
  if (!properties && !additionalProperties) {
    return type === undefined || typeof value === (type === 'integer' ? 'number' : type) ? value : undefined;
  }
  if (!isObject(value)) return undefined;

  const entries = (entriesOf(value) ?? []).flatMap(([key, each]) => {
    const inner = properties && Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
    const prop = Object.keys(names ?? {}).find((name) => names?.[name].as === key) ?? key;
    const code = inner && typed(each, inner, names?.[properties ? prop : '*']?.below, module);
    return code === undefined ? [] : [{ key, prop, code }];
  });
  const isWhole = (schema.required ?? []).every((required) => entries.some(({ key }) => key === required));
  return isWhole ? Object.fromEntries(entries.map(({ prop, code }) => [prop, code])) : undefined;
}
