import { PREPROVISIONED_INVENTORY } from '../../kubernetes/kinds';
import { canonicalOf } from '../../manifests/canonical';
import type { Manifest } from '../../manifests/manifest';
import { objectAt } from '../../support/fields';
import type { JsonObject } from '../../support/json';
import { isBlankHost } from '../../views/clusters/blanks';
import { SERVER_METADATA } from '../../views/live';

/** Labels and annotations that tools use to deliver or track an object. They do not change its meaning. */
const BOOKKEEPING = [
  /^(argocd\.argoproj\.io\/(compare-options|installation-id|sync-options|sync-wave|tracking-id))$/,
  /^kustomize\.toolkit\.fluxcd\.io\/(name|namespace|prune|substitute)$/,
  /^kubectl\.kubernetes\.io\/last-applied-configuration$/,
  /^(deployment\.kubernetes\.io|machinedeployment\.clusters\.x-k8s\.io)\/revision$/,
  /^cluster\.x-k8s\.io\/conversion-data$/,
];

/** The canonical form, less the object's identity and what servers and delivery tools put into its metadata. */
export function meaningOf(object: Manifest): JsonObject {
  const { kind, ...canonical } = canonicalOf(object);
  const { name, namespace, labels, annotations, ...rest } = objectAt(canonical, 'metadata') ?? {};
  const isKept = (key: string): boolean => !BOOKKEEPING.some((pattern) => pattern.test(key));
  if (object.groupKind === PREPROVISIONED_INVENTORY) {
    const { hosts, ...spec } = objectAt(canonical, 'spec') ?? {};
    const real = Array.isArray(hosts) ? hosts.filter((host) => !isBlankHost(host)) : undefined;
    if (real) canonical.spec = real.length > 0 ? { hosts: real, ...spec } : spec;
  }
  return {
    ...canonical,
    metadata: {
      ...pick(rest, (key) => !SERVER_METADATA.includes(key)),
      labels: pick(objectAt(canonical, 'metadata.labels'), isKept),
      annotations: pick(objectAt(canonical, 'metadata.annotations'), isKept),
    },
  };
}

function pick(object: JsonObject = {}, isKept: (key: string) => boolean): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key]) => isKept(key)));
}
