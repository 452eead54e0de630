import { type GroupKind, typeOf } from '../../kubernetes/kinds';
import { type JsonObject, setKey, textOf } from '../../support/json';
import { derived } from '../../support/on-first-use';
import type { Manifest } from '../manifest';
import { CLUSTER_API_FORMS } from './cluster-api';
import { clone, prune } from './copy';
import { DEVICE_FORMS } from './devices';
import type { CanonicalForm } from './form';
import { KUBERNETES_FORMS } from './kubernetes';
import { OLM_FORMS } from './olm';

const FORMS: ReadonlyMap<GroupKind, CanonicalForm> = new Map(
  Object.entries({
    ...KUBERNETES_FORMS,
    ...CLUSTER_API_FORMS,
    ...OLM_FORMS,
    ...DEVICE_FORMS,
  }),
);

/**
 * What an object means in any API version: keys sorted, and no status, nulls, empty objects, empty lists or server
 * defaults. Empty strings stay, because a flag or label can be set to one.
 */
export function canonicalJson(json: JsonObject): JsonObject {
  const form = formOf(json);
  const copy: JsonObject = {};
  for (const key in json) {
    if (key !== 'status') setKey(copy, key, form ? clone(json[key]) : json[key]);
  }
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
export function wireField(manifest: Pick<Manifest, 'json'>, field: string): string {
  return formOf(manifest.json)?.wireField?.(manifest.json, field) ?? field;
}

function formOf({ apiVersion, kind }: JsonObject): CanonicalForm | undefined {
  if (typeof kind !== 'string') return undefined;
  return FORMS.get(typeOf(textOf(apiVersion) ?? '', kind).groupKind);
}

/** How many characters the hash of a spec adds to a name, with its hyphen. */
export const HASH_SUFFIX_LENGTH = 9;
