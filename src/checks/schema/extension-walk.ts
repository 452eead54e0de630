import { childField } from '../../manifests/fields';
import { isObject, setKey } from '../../manifests/json';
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
  /** For a list's items, or the values of a map. */
  readonly others?: Route;
}

export function routeOf(node: SchemaNode): Route | undefined {
  const stop =
    isCheckedFormat(node.format) || hasUniqueItems(node) || creationRules(node).length > 0 ? node : undefined;
  const fields: Record<string, Route> = {};
  for (const [field, child] of Object.entries(node.properties ?? {})) {
    const route = routeOf(child);
    if (route) setKey(fields, field, route);
  }
  const child = node.items ?? node.additionalProperties;
  const others = typeof child === 'object' ? routeOf(child) : undefined;
  return stop || others || Object.keys(fields).length > 0 ? { stop, fields, others } : undefined;
}

/** Each value whose schema demands more than Ajv checks, children first. */
export function extendedPlaces(value: unknown, field: string, route: Route, found: Place[] = []): Place[] {
  if (value === undefined || value === null) return found;
  const { stop, fields, others } = route;
  if (Array.isArray(value)) {
    for (let index = 0; others && index < value.length; index++) {
      extendedPlaces(value[index], childField(field, index), others, found);
    }
  } else if (isObject(value)) {
    for (const key in value) {
      const next = Object.hasOwn(fields, key) ? fields[key] : others;
      if (next) extendedPlaces(value[key], childField(field, key), next, found);
    }
  }
  if (stop) found.push({ field, value, node: stop });
  return found;
}
