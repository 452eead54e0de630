import { isObject } from '../../manifests/json';
import { derived } from '../../manifests/on-first-use';
import { creationRules } from './cel/rules';
import { isCheckedFormat } from './formats';
import { hasUniqueItems } from './list-keys';
import { type Place, stepInto } from './place';
import type { SchemaNode } from './structural-schema';

/** The part of a schema that leads to what Ajv does not check: formats, list keys and CEL rules. */
export interface Route {
  readonly stops: boolean;
  readonly fields: ReadonlyMap<string, Route>;
  /** For a list's items, or the values of a map. */
  readonly others?: Route;
}

export const routeOf: (node: SchemaNode) => Route | undefined = derived((node: SchemaNode) => {
  const stops = isCheckedFormat(node.format) || hasUniqueItems(node) || creationRules(node).length > 0;
  const fields = new Map<string, Route>();
  for (const field in node.properties) {
    const route = routeOf(node.properties[field]);
    if (route) fields.set(field, route);
  }
  const child = node.items ?? node.additionalProperties;
  const others = typeof child === 'object' ? routeOf(child) : undefined;
  return stops || others || fields.size > 0 ? { stops, fields, others } : undefined;
});

/** Each value whose schema demands more than Ajv checks, children first. */
export function extendedPlaces(place: Place, route: Route, found: Place[] = []): Place[] {
  const { value } = place;
  if (value === undefined || value === null) return found;
  if (Array.isArray(value)) {
    const { others } = route;
    for (let index = 0; others && index < value.length; index++) extendedPlaces(stepInto(place, index), others, found);
  } else if (isObject(value)) {
    for (const field in value) {
      const next = route.fields.get(field) ?? route.others;
      if (next) extendedPlaces(stepInto(place, field), next, found);
    }
  }
  if (route.stops) found.push(place);
  return found;
}
