import type { Schema } from '../../schemas/schema';

/** Differences that are meant, and why. `where` is matched against lines such as `v1 Kind spec.a[].b: type`. */
export interface Listed {
  readonly where: RegExp;
  readonly reason: string;
}

/** Gives the schema that a `$ref` of an OpenAPI document names. */
export type Resolve = (ref: string) => any;

const same = (keyword: string) => (node: any) => node[keyword];
const unlessZero = (keyword: string) => (node: any) => node[keyword] || undefined;

const ASPECTS: Record<string, (node: any) => unknown> = {
  enum: (node) => node.enum && [...node.enum].sort(),
  format: (node) => (['int64', 'int-or-string'].includes(node.format) ? undefined : node.format),
  // The server's OpenAPI gives every field that is no pointer its zero value.
  default: (node) => ([undefined, '""', '{}', '0'].includes(JSON.stringify(node.default)) ? undefined : node.default),
  pattern: same('pattern'),
  minimum: same('minimum'),
  maximum: same('maximum'),
  minLength: unlessZero('minLength'),
  maxLength: same('maxLength'),
  minItems: unlessZero('minItems'),
  maxItems: same('maxItems'),
  minProperties: unlessZero('minProperties'),
  maxProperties: same('maxProperties'),
  nullable: unlessZero('nullable'),
  'list keys': (node) => node['x-kubernetes-list-map-keys'] ?? node['x-kubernetes-list-type'] === 'set',
  'CEL rules': (node) => node['x-kubernetes-validations']?.map(({ rule }: any) => rule.replace(/\s+/g, '')).sort(),
};

function typeOf(node: any): string {
  return node['x-kubernetes-int-or-string'] || (!node.type && node.oneOf) ? 'int-or-string' : (node.type ?? 'any');
}

/** Every way in which our schema of a kind differs from theirs, as `field: aspect (ours, theirs)`. */
export function differences(ours: Schema, theirs: any, resolve?: Resolve): string[] {
  const found: string[] = [];
  const compare = (path: string, a: any, other: any) => {
    const { allOf, ...own } = other;
    const ref = own.$ref ?? allOf?.[0]?.$ref;
    const b = ref ? { ...resolve?.(ref), ...own } : other;
    const differ = (aspect: string, x: unknown, y: unknown) => {
      const [ourText, theirText] = [JSON.stringify(x), JSON.stringify(y)];
      if (ourText !== theirText) found.push(`${path}: ${aspect} (${ourText}, ${theirText})`);
    };
    differ('type', typeOf(a), typeOf(b));
    for (const [aspect, read] of Object.entries(ASPECTS)) differ(aspect, read(a), read(b));
    if (a.items && b.items) compare(`${path}[]`, a.items, b.items);
    if (a.additionalProperties && b.additionalProperties)
      compare(`${path}.*`, a.additionalProperties, b.additionalProperties);
    else if (a.additionalProperties || b.additionalProperties) found.push(`${path}: map on one side only`);

    const open = a['x-kubernetes-preserve-unknown-fields'];
    if (open && b.properties && !b['x-kubernetes-preserve-unknown-fields']) found.push(`${path}: open here`);
    if (!open && b['x-kubernetes-preserve-unknown-fields']) found.push(`${path}: open upstream`);
    for (const field of new Set([...Object.keys(a.properties ?? {}), ...Object.keys(b.properties ?? {})])) {
      const below = path ? `${path}.${field}` : field;
      if (['apiVersion', 'kind', 'metadata'].includes(below)) continue;
      const [x, y] = [a.properties?.[field], b.properties?.[field]];
      if (x && y) {
        const [here, there] = [a, b].map((node) => node.required?.includes(field) ?? false);
        if (here !== there) found.push(`${below}: required ${here ? 'here' : 'upstream'}`);
        compare(below, x, y);
      } else if (x || !open) found.push(`${below}: only ${x ? 'here' : 'upstream'}`);
    }
  };
  compare('', ours, theirs);
  return found;
}

/** Fails on a difference that is not listed, and on a listing that explains none. */
export function expectOnlyListed(found: readonly string[], listed: readonly Listed[]): void {
  expect(found.filter((line) => !listed.some(({ where }) => where.test(line)))).toEqual([]);
  expect(listed.filter(({ where }) => !found.some((line) => where.test(line)))).toEqual([]);
}
