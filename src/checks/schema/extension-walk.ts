import { childField } from '../../support/fields';
import { isObject, setKey } from '../../support/json';
import { creationRules } from './cel/rules';
import { isCheckedFormat } from './formats';
import { hasUniqueItems } from './list-keys';
import type { Place } from './place';
import type { SchemaNode } from './structural-schema';

/** The part of a schema that leads to what Ajv does not check: formats, list keys and CEL rules. It is plain JSON. */
export interface Route {
  /** The schema here, if it demands any of these. */
  readonly stop?: SchemaNode;
  readonly fields: Readonly<Record<string, Route>>;
  readonly items?: Route;
  /** For the values of a map. */
  readonly values?: Route;
}

export function routeOf(node: SchemaNode): Route | undefined {
  const stop =
    isCheckedFormat(node.format) || hasUniqueItems(node) || creationRules(node).length > 0 ? node : undefined;
  const fields: Record<string, Route> = {};
  for (const [field, child] of Object.entries(node.properties ?? {})) {
    const route = routeOf(child);
    if (route) setKey(fields, field, route);
  }
  const items = node.items && routeOf(node.items);
  const values = typeof node.additionalProperties === 'object' ? routeOf(node.additionalProperties) : undefined;
  return stop || items || values || Object.keys(fields).length > 0 ? { stop, fields, items, values } : undefined;
}

/** Each value whose schema demands more than Ajv checks, children first. */
export function extendedPlaces(value: unknown, field: string, route: Route, found: Place[] = []): Place[] {
  if (value === undefined || value === null) return found;
  const { stop, fields, items, values } = route;
  if (Array.isArray(value)) {
    if (items) value.forEach((item, index) => extendedPlaces(item, childField(field, index), items, found));
  } else if (isObject(value)) {
    for (const key in value) {
      const next = Object.hasOwn(fields, key) ? fields[key] : values;
      if (next) extendedPlaces(value[key], childField(field, key), next, found);
    }
  }
  if (stop) found.push({ field, value, node: stop });
  return found;
}
