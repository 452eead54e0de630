import { objectMetadata } from '../../../schemas/kubernetes/meta';
import type { Schema } from '../../../schemas/schema';
import { childField, type Step } from '../../../src/support/fields';
import { sampleOf } from './samples';

export interface Mutant {
  readonly change: string;
  readonly object: any;
}

type Change = readonly [name: string, apply: (value: any) => unknown];

const TEXTS = ['', 'Not valid!', 'UPPER', 'a.b', 'a/b', 'a:b', '-a', '..', 'ü', 'kubernetes.io/tls', 'User', 'Exists'];
const KEYS = ['', 'a b', 'A', 'Example.com/a', 'example.com/a', 'a/b/c', '..a', 'k'.repeat(64), 'k'.repeat(254)];

const to = (value: unknown): Change => [`= ${JSON.stringify(value)?.slice(0, 40)}`, () => value];

function changesOf(node: Schema): Change[] {
  const changes = [['as it is', (value) => value] as Change, ...[undefined, null, 7, 'text', true, [], {}].map(to)];
  const around = (limit: number | undefined, unit: string, make: (size: number) => unknown) => {
    if (limit === undefined || limit > 20_000) return;
    for (const size of [limit, limit + 1]) changes.push([`${size} ${unit}`, () => make(size)]);
  };
  if (node.type === 'string' || node['x-kubernetes-int-or-string']) {
    changes.push(...[...TEXTS, ...(node.enum ?? [])].map(to));
    around(node.maxLength ?? 63, 'letters', (size) => 'a'.repeat(size));
    around(node.maxLength ?? 253, 'wide characters', (size) => '𝔞'.repeat(size));
    if (node.maxLength === undefined) around(253, 'letters', (size) => 'a'.repeat(size));
    if (node.format) changes.push(...['2030-02-30T00:00:00Z', '2030-01-31', 'YQ', 'YQ==\n'].map(to));
  }
  if (node.type === 'integer') {
    const limits = [node.minimum ?? 0, node.maximum ?? 2 ** 31 - 1];
    changes.push(...[1.5, ...limits.flatMap((limit) => [limit - 1, limit, limit + 1])].map(to));
  }
  if (node.items) {
    const { items } = node;
    changes.push(['first item twice', (value) => [value[0], ...value]]);
    around(node.maxItems, 'items', (size) => Array.from({ length: size }, (_, index) => distinct(items, index)));
  }
  if (node.additionalProperties) {
    const sample = sampleOf(node.additionalProperties);
    changes.push(...KEYS.map((key): Change => [`key "${key.slice(0, 20)}"`, (value) => ({ ...value, [key]: sample })]));
  }
  // Our GitOps schemas leave most fields to the CRD.
  if (node.properties && !node['x-kubernetes-preserve-unknown-fields']) {
    changes.push(['an unknown field', (value) => ({ ...value, bogus: 1 })]);
    changes.push(['an unknown null', (value) => ({ ...value, bogus: null })]);
    changes.push(['keys in upper case', (value) => renamed(value, (key) => key[0].toUpperCase() + key.slice(1))]);
  }
  return changes;
}

function renamed(value: object, rename: (key: string) => string): object {
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [rename(key), child]));
}

function distinct(items: Schema, index: number): unknown {
  const sample: any = sampleOf(items);
  if (sample === 'a') return `a${index}`;
  const key = ['name', 'key', 'conditionType'].find((each) => sample[each] === 'a');
  return key ? { ...sample, [key]: `a${index}` } : sample;
}

/** What users write of metadata. The rest is the server's, and a dump that holds it has to pass. */
const { annotations, finalizers, generateName, labels, name, ownerReferences } = objectMetadata.properties!;
const METADATA: Schema = {
  type: 'object',
  properties: { annotations, finalizers, generateName, labels, name, ownerReferences },
};

/** Changes the value at `steps`, first growing whatever is missing on the way from the schema. */
function changed(value: any, node: Schema, steps: readonly Step[], apply: Change[1]): unknown {
  const present = value ?? sampleOf(node);
  if (steps.length === 0) return apply(present);
  const [step, ...rest] = steps;
  const child = node.items ?? node.additionalProperties ?? node.properties![step];
  const result = changed(present[step], child, rest, apply);
  if (!Array.isArray(present)) return { ...present, [step]: result };
  return result === undefined ? present.slice(1) : [result, ...present.slice(1)];
}

/** Every change to every field that a kind has, but for its status. Each is built only when it is called. */
export function mutationsOf(seed: any, schema: Schema): (() => Mutant)[] {
  const { status, ...properties } = schema.properties ?? {};
  const root: Schema = { ...schema, properties: { ...properties, metadata: METADATA } };
  const below = (node: Schema, steps: Step[], value: any): (() => Mutant)[] => {
    const children: [Step, Schema][] = Object.entries(node.properties ?? {}).filter(
      // No server that we can run has these fields.
      ([, { description = '' }]) => !/(From|Only in) 1\.3[6-9]\.$/.test(description),
    );
    if (node.items) children.push([0, node.items]);
    if (node.additionalProperties) children.push([Object.keys(value ?? { a: 0 })[0], node.additionalProperties]);
    return children.flatMap(([step, child]) => [
      ...changesOf(child).map(([change, apply]) => () => ({
        change: `${childField('', ...steps, step)} ${change}`,
        object: JSON.parse(JSON.stringify(changed(seed, root, [...steps, step], apply))),
      })),
      ...below(child, [...steps, step], value?.[step]),
    ]);
  };
  return [() => ({ change: 'an unknown field', object: { ...seed, bogus: 1 } }), ...below(root, [], seed)];
}
