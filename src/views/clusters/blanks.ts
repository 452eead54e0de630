// What the vendor's bundles leave blank.
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { isObject, type JsonObject } from '../../support/json';
import { clusterOf } from './cluster';
import { endpointOf } from './endpoint';

/** Whether an entry of an inventory says nothing. NKP writes one for a pool without workers. */
export function isBlankHost(host: unknown): boolean {
  return host === null || (isObject(host) && Object.values(host).every((value) => value === '' || value === null));
}

/** The endpoint that Cluster API copies from the PreprovisionedCluster, where a Cluster leaves its own blank. */
export function endpointToCopy(manifests: ManifestSet, cluster: Manifest): JsonObject | undefined {
  const endpoint = endpointOf(cluster) ? undefined : clusterOf(manifests, cluster)?.endpoint;
  return endpoint?.port ? { host: endpoint.host, port: endpoint.port } : undefined;
}
