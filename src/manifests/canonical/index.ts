import { textAt } from '../fields';
import { isObject, type JsonObject, setKey, sortedKeys } from '../json';
import { type GroupKind, groupKind, groupOf } from '../kinds';
import type { Manifest } from '../manifest';
import { derived } from '../on-first-use';
import { CLUSTER_API_FORMS } from './cluster-api';
import { DEVICE_FORMS } from './devices';
import type { CanonicalForm } from './form';
import { KUBERNETES_FORMS } from './kubernetes';
import { OLM_FORMS } from './olm';

const FORMS: Readonly<Record<GroupKind, CanonicalForm | undefined>> = {
  ...KUBERNETES_FORMS,
  ...CLUSTER_API_FORMS,
  ...OLM_FORMS,
  ...DEVICE_FORMS,
};

/** Where an empty value means something: `taints: []` lifts kubeadm's default, and a driver reads its parameters. */
const KEPT_WHOLE: ReadonlySet<string> = new Set(['taints', 'parameters']);

/**
 * What an object means in any API version: keys sorted, and no status, nulls, empty objects, empty lists or server
 * defaults. Empty strings stay, because a flag or label can be set to one.
 */
export function canonicalJson(json: JsonObject): JsonObject {
  const form = formOf(json);
  const copy: JsonObject = {};
  for (const key of Object.keys(json)) if (key !== 'status') setKey(copy, key, form ? clone(json[key]) : json[key]);
  form?.normalize(copy);
  copy.apiVersion = undefined;
  return (prune(copy) ?? {}) as JsonObject;
}

export function canonicalSpec(json: JsonObject): unknown {
  return canonicalJson(json).spec ?? {};
}

/** The canonical form of a manifest, computed once. */
export const canonicalOf = derived((manifest: Manifest): JsonObject => canonicalJson(manifest.json));

/** The field of the object as written that a canonical field came from. */
export function wireField(manifest: Manifest, field: string): string {
  return formOf(manifest.json)?.wireField?.(manifest.json, field) ?? field;
}

function formOf(json: JsonObject): CanonicalForm | undefined {
  const kind = groupKind(groupOf(textAt(json, 'apiVersion') ?? ''), textAt(json, 'kind') ?? '');
  return Object.hasOwn(FORMS, kind) ? FORMS[kind] : undefined;
}

function clone(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(clone);
  if (!isObject(value)) return value;
  const copy = { ...value };
  for (const key in copy) if (typeof copy[key] === 'object') copy[key] = clone(copy[key]);
  return copy;
}

function prune(value: unknown, keepEmpty = false): unknown {
  if (typeof value !== 'object') return value;
  if (value === null) return undefined;
  // An item keeps its index, so that a canonical field still points at it.
  if (Array.isArray(value)) {
    return value.length > 0 || keepEmpty ? value.map((item) => prune(item, keepEmpty) ?? {}) : undefined;
  }
  let pruned: JsonObject | undefined = keepEmpty ? {} : undefined;
  for (const key of sortedKeys(value)) {
    let child = (value as JsonObject)[key];
    if (typeof child === 'object') child = prune(child, keepEmpty || KEPT_WHOLE.has(key));
    if (child !== undefined) setKey((pruned ??= {}), key, child);
  }
  return pruned;
}
