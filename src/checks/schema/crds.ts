import { CRD, groupKind } from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { listAt, objectAt, textAt, valueAt } from '../../support/fields';
import { isObject, type JsonObject } from '../../support/json';
import { entryOf } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { withReplicasAt } from './structural-schema';
import { crdValidator, type Validator } from './validators';

const crdsByKind = derived((manifests: ManifestSet) => {
  const crds = new Map<string, Map<string, JsonObject>>();
  const provided = manifests.provided.filter((each) => each.groupKind === CRD);
  for (const { json, target } of [...provided, ...manifests.ofKind(CRD)]) {
    const kind = textAt(json, 'spec.names.kind');
    if (!kind || listAt(json, 'spec.versions').length === 0) continue;
    entryOf(crds, groupKind(textAt(json, 'spec.group') ?? '', kind), () => new Map()).set(target.name, json);
  }
  return crds;
});

/** The CRD of an object's kind that is written to its cluster, or else provided there. */
export function crdOf(manifests: ManifestSet, object: Manifest): JsonObject | undefined {
  return crdsByKind(manifests).get(object.groupKind)?.get(object.target.name);
}

/** The kinds that the CRDs of a set define, on any cluster. */
export function crdKinds(manifests: ManifestSet): string[] {
  return [...crdsByKind(manifests).keys()];
}

/** Whether the object's kind has no namespace, as far as that is known. */
export function isClusterScoped(manifests: ManifestSet, object: Manifest): boolean {
  const crd = crdOf(manifests, object);
  return crd ? textAt(crd, 'spec.scope') === 'Cluster' : object._type.namespaced === false;
}

export const servedVersions = derived((crd: JsonObject): ReadonlyMap<string, JsonObject> => {
  const served = listAt(crd, 'spec.versions')
    .filter(isObject)
    .filter((version) => version.served !== false);
  return new Map(served.map((version) => [String(version.name), version]));
});

export const versionValidator = derived((version: JsonObject): Validator | undefined => {
  const schema = objectAt(version, 'schema.openAPIV3Schema');
  const replicas = textAt(version, 'subresources.scale.specReplicasPath');
  try {
    const root = schema && replicas ? withReplicasAt(schema, replicas.split('.').slice(1)) : schema;
    return root && crdValidator(root, isObject(valueAt(version, 'subresources.status')));
  } catch {
    // The server refuses such a CRD. Its objects are counted as unchecked.
    return undefined;
  }
});

export function versionOf({ apiVersion }: Manifest): string {
  return apiVersion.slice(apiVersion.indexOf('/') + 1);
}
