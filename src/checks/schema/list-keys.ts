import { childField } from '../../support/fields';
import { isObject } from '../../support/json';
import type { Place } from './place';
import type { Problem } from './problem';
import { childOf, type SchemaNode } from './structural-schema';

export function hasUniqueItems(node: SchemaNode): boolean {
  return node['x-kubernetes-list-type'] === 'map' || node['x-kubernetes-list-type'] === 'set';
}

/** The items of a set, or of a list with keys, that repeat an earlier one. */
export function repeatedItems({ field, value, node }: Place): Problem[] {
  if (!node || !hasUniqueItems(node) || !Array.isArray(value) || value.length < 2) return [];
  const keys = node['x-kubernetes-list-map-keys'];
  const seen = new Map<string, number>();
  return value.flatMap((item, index): Problem[] => {
    const identity = keys?.map((key) =>
      isObject(item) ? (item[key] ?? childOf(node.items, key)?.default) : undefined,
    );
    // A missing key is reported as that.
    if (identity?.includes(undefined)) return [];
    const text = JSON.stringify(identity ?? item);
    const first = seen.get(text);
    if (first === undefined) {
      seen.set(text, index);
      return [];
    }
    const message = `It has the same ${keys?.join(' and ') ?? 'value'} as ${childField(field, first)}.`;
    return [{ breach: 'duplicate-item', field: childField(field, index), message, fix: 'Remove or change one.' }];
  });
}
