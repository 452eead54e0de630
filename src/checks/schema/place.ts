import { childField, type Step } from '../../support/fields';
import { childOf, type SchemaNode } from './structural-schema';

/** A value, the way to it and its schema. */
export interface Place {
  readonly field: string;
  readonly value: unknown;
  readonly node?: SchemaNode;
  readonly parent?: Place;
  readonly step?: Step;
}

export function stepInto(parent: Place, step: Step): Place {
  const { field, value, node } = parent;
  const child = Object.hasOwn(value ?? {}, step) ? (value as Record<Step, unknown>)[step] : undefined;
  return { field: childField(field, step), value: child, node: childOf(node, step), parent, step };
}

/** Follows a JSON pointer, as Ajv gives it. */
export function placeAt(root: Place, pointer: string): Place {
  return pointer
    .split('/')
    .slice(1)
    .map((token) => token.replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce((place, key) => stepInto(place, Array.isArray(place.value) ? Number(key) : key), root);
}
