import { traitsOf } from '../kubernetes/kind-traits';
import * as kinds from '../kubernetes/kinds';
import type { Manifest } from '../manifests/manifest';
import { listAt, objectAt, textAt, valueAt } from '../support/fields';

/** The metadata that only a server writes. */
export const SERVER_METADATA = [
  'creationTimestamp',
  'deletionGracePeriodSeconds',
  'deletionTimestamp',
  'generation',
  'managedFields',
  'ownerReferences',
  'resourceVersion',
  'selfLink',
  'uid',
];

/** Whether an object was read back from a server. */
export function isLive({ json }: Manifest): boolean {
  const metadata = objectAt(json, 'metadata') ?? {};
  return SERVER_METADATA.some((key) => Boolean(metadata[key]) && key !== 'ownerReferences');
}

/** Whether a controller or the server made the object, so that nobody is expected to write it. */
export function isGenerated(object: Manifest): boolean {
  const { json, groupKind, name } = object;
  const owners = listAt(json, 'metadata.ownerReferences');
  if (owners.length === 0 && !isLive(object)) return false;
  const { generated } = traitsOf(groupKind);
  return (
    generated === true ||
    generated?.test(name) ||
    (groupKind === kinds.SECRET && json.type === 'cluster.x-k8s.io/secret') ||
    valueAt(json, 'metadata.labels["kubernetes.io/bootstrapping"]') !== undefined ||
    valueAt(json, 'metadata.labels["topology.cluster.x-k8s.io/owned"]') !== undefined ||
    owners.some((owner) => valueAt(owner, 'controller') === true && !tookOver(owner, object))
  );
}

/**
 * Whether an owner took control of an object that someone wrote. A Cluster does so with its parts, and an NKPCluster
 * with a Cluster, of which it is known to write only the topology.
 */
function tookOver(owner: unknown, { groupKind, json }: Manifest): boolean {
  const kind = textAt(owner, 'kind');
  return (
    kind === 'Cluster' || (kind === 'NKPCluster' && groupKind === kinds.CLUSTER && !objectAt(json, 'spec.topology'))
  );
}
