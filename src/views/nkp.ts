// What NKP's own tools write on a management cluster.
import { CLUSTER_RESOURCE_SET } from '../kubernetes/kinds';
import { NKP_ANNOTATION, VENDOR_NAME_LABEL } from '../kubernetes/labels';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { childField, objectAt } from '../support/fields';
import { derived } from '../support/on-first-use';
import { holdersBySet } from './addons/payloads';

export const NKP_FIELD = childField('metadata.annotations', NKP_ANNOTATION);

/** Whether an API group, or the key of a label or an annotation, is Kommander's. */
export function isKommanders(key: string): boolean {
  return /^([\w.-]+\.)?(kommander\.(d2iq|mesosphere)\.io|nkp\.nutanix\.com)(\/|$)/.test(key);
}

/**
 * The ClusterResourceSets and ConfigMaps that `nkp upgrade addons` rewrites, each with the name of its cluster. The
 * vendor ends their names in the cluster's, and this library starts its own with it.
 */
export const vendorAddons = derived((manifests: ManifestSet): ReadonlyMap<Manifest, string> => {
  const clusters = new Map<Manifest, string>();
  for (const set of manifests.ofKind(CLUSTER_RESOURCE_SET)) {
    const cluster = objectAt(set.json, 'spec.clusterSelector.matchLabels')?.[VENDOR_NAME_LABEL];
    if (typeof cluster !== 'string' || !set.name.endsWith(`-${cluster}`)) continue;
    for (const part of [set, ...(holdersBySet(manifests).get(set) ?? [])]) {
      if (part?.name.endsWith(`-${cluster}`)) clusters.set(part, cluster);
    }
  }
  return clusters;
});
