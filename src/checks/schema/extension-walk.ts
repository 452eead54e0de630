import { isObject } from '../../manifests/json';
import { derived } from '../../manifests/on-first-use';
import { creationRules } from './cel/rules';
import { isCheckedFormat } from './formats';
import { hasUniqueItems } from './list-keys';
import { type Place, stepInto } from './place';
import type { SchemaNode } from './structural-schema';

/** The part of a schema that leads to what Ajv does not check: formats, list keys and CEL rules. */
interface Route {
  readonly stops: boolean;
  readonly fields: readonly string[];
  readonly everyChild: boolean;
}

const routeOf: (node: SchemaNode) => Route | undefined = derived((node: SchemaNode) => {
  const stops = isCheckedFormat(node.format) || hasUniqueItems(node) || creationRules(node).length > 0;
  const fields = Object.entries(node.properties ?? {}).flatMap(([field, child]) => (routeOf(child) ? [field] : []));
  const child = node.items ?? node.additionalProperties;
  const everyChild = typeof child === 'object' && routeOf(child) !== undefined;
  return stops || everyChild || fields.length > 0 ? { stops, fields, everyChild } : undefined;
});

/** Visits, children first, each value whose schema demands more than Ajv checks. */
export function visitExtensions(place: Place, visit: (place: Place) => void): void {
  const { node, value } = place;
  const route = node && routeOf(node);
  if (!route || value === undefined || value === null) return;
  if (Array.isArray(value)) {
    if (route.everyChild) value.forEach((_, index) => visitExtensions(stepInto(place, index), visit));
  } else if (isObject(value)) {
    for (const field of route.everyChild ? Object.keys(value) : route.fields) {
      if (value[field] !== undefined) visitExtensions(stepInto(place, field), visit);
    }
  }
  if (route.stops) visit(place);
}
