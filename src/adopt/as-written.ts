import * as kinds from '../kubernetes/kinds';
import { CLUSTER_NAME_LABEL } from '../kubernetes/labels';
import { put } from '../manifests/canonical/edit';
import { CATALOG_NAME_LABEL } from '../manifests/canonical/olm';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { objectAt } from '../support/fields';
import { isObject, type JsonObject } from '../support/json';
import { endpointToCopy, isBlankHost } from '../views/clusters/blanks';
import { isLive, SERVER_METADATA } from '../views/live';
import { isKommanders, NKP_FIELD } from '../views/nkp';

/** Annotations that tools and controllers add. The first holds a copy of the object, Secret values included. */
const NOTES = new Set([
  'kubectl.kubernetes.io/last-applied-configuration',
  'argocd.argoproj.io/installation-id',
  'argocd.argoproj.io/tracking-id',
  'cluster.x-k8s.io/conversion-data',
  'deployment.kubernetes.io/revision',
  'kustomize.toolkit.fluxcd.io/name',
  'kustomize.toolkit.fluxcd.io/namespace',
  'machinedeployment.clusters.x-k8s.io/revision',
]);

/** The label that a controller or the server gives each object of a kind. */
const GIVEN_LABELS: ReadonlyMap<string, string> = new Map([
  [kinds.CLUSTER, CLUSTER_NAME_LABEL],
  [kinds.CLUSTER_CATALOG, CATALOG_NAME_LABEL],
  [kinds.KUBEADM_CONTROL_PLANE, CLUSTER_NAME_LABEL],
  [kinds.NAMESPACE, 'kubernetes.io/metadata.name'],
  [kinds.PREPROVISIONED_CLUSTER, CLUSTER_NAME_LABEL],
]);

/** Kubernetes' own kinds. In a custom resource a null can mean something, as it does in Helm values. */
const BUILT_IN_GROUP = /^[^.]*$|\.k8s\.io$|\.x-k8s\.io$|\.konvoy\.d2iq\.io$/;

/**
 * An object as someone would write it: without what a server added, and without blanks that GitOps would keep restoring.
 *
 * @param nkp the release to state on a Cluster
 */
export function asWritten(manifests: ManifestSet, object: Manifest, nkp?: string): JsonObject {
  const { status, ...json } = withoutNulls(object.json, !BUILT_IN_GROUP.test(kinds.groupOf(object.apiVersion)));
  const spec = objectAt(json, 'spec');
  if (object.groupKind === kinds.PREPROVISIONED_INVENTORY && Array.isArray(spec?.hosts)) {
    spec.hosts = spec.hosts.filter((host) => !isBlankHost(host));
  }
  if (object.groupKind === kinds.CLUSTER && spec) {
    const endpoint = endpointToCopy(manifests, object);
    if (endpoint) spec.controlPlaneEndpoint = endpoint;
    if (nkp) put(json, NKP_FIELD, nkp);
  }
  if (!isLive(object)) return withoutMarks(json, (key) => NOTES.has(key));

  const serverKeys = [...SERVER_METADATA, 'finalizers'];
  json.metadata = without(objectAt(json, 'metadata'), (key) => serverKeys.includes(key));
  if (object.groupKind === kinds.NAMESPACE) delete json.spec;
  return withoutMarks(json, (key) => NOTES.has(key) || isKommanders(key) || key === GIVEN_LABELS.get(object.groupKind));
}

/** An object less some of its labels and annotations. */
export function withoutMarks(json: JsonObject, isDropped: (key: string) => boolean): JsonObject {
  const metadata = { ...objectAt(json, 'metadata') };
  for (const section of ['annotations', 'labels']) {
    if (!isObject(metadata[section])) continue;
    const kept = without(metadata[section], isDropped);
    if (Object.keys(kept).length > 0) metadata[section] = kept;
    else delete metadata[section];
  }
  return { ...json, metadata };
}

export function without<T>(
  object: Readonly<Record<string, T>> = {},
  isDropped: (key: string, value: T) => boolean,
): Record<string, T> {
  return Object.fromEntries(Object.entries(object).filter(([key, value]) => !isDropped(key, value)));
}

function withoutNulls(json: JsonObject, onlyInMetadata: boolean): JsonObject {
  const clean = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(clean);
    if (!isObject(value)) return value;
    const entries = Object.entries(value).filter(([, each]) => each !== null);
    return Object.fromEntries(entries.map(([key, each]) => [key, clean(each)]));
  };
  return onlyInMetadata ? { ...json, metadata: clean(json.metadata) } : (clean(json) as JsonObject);
}
