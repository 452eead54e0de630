import type { Manifest } from '../../manifests/manifest';
import { numberAt, objectAt, textAt } from '../../support/fields';

export const ENDPOINT_HOST = 'spec.controlPlaneEndpoint.host';
export const ENDPOINT_PORT = 'spec.controlPlaneEndpoint.port';

/** Where an API server is reached, as a Cluster or a PreprovisionedCluster states it. */
export interface Endpoint {
  readonly object: Manifest;
  readonly host: string;
  readonly port?: number;
  /** Whether the control plane hosts hold the address themselves. */
  readonly isVirtualIp: boolean;
}

/** Returns undefined for an empty host, which is how a Cluster leaves its endpoint to the provider. */
export function endpointOf(object: Manifest | undefined): Endpoint | undefined {
  const host = textAt(object?.json, ENDPOINT_HOST);
  if (!object || !host) return undefined;
  const isVirtualIp = objectAt(object.json, 'spec.virtualIP') !== undefined;
  return { object, host, port: numberAt(object.json, ENDPOINT_PORT), isVirtualIp };
}
