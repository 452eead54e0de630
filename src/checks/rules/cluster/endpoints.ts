import { ipaddr } from '../../../inputs/address';
import { clusters, distinctOfKind, type Endpoint, endpointOf } from '../../../manifests/clusters';
import { PREPROVISIONED_CLUSTER } from '../../../manifests/kinds';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { derived } from '../../../manifests/on-first-use';
import { conforms, DNS_SUBDOMAIN } from '../../../manifests/name-syntax';

/** Each endpoint once. A Cluster's own counts only where no PreprovisionedCluster states the same. */
export const statedEndpoints = derived((manifests: ManifestSet): readonly Endpoint[] => {
  const provider = distinctOfKind(manifests, PREPROVISIONED_CLUSTER).flatMap((each) => endpointOf(each) ?? []);
  const hosts = new Set(provider.map(({ host }) => host));
  const own = clusters(manifests).flatMap(({ infrastructure, endpoint }) =>
    endpoint && !infrastructure && !hosts.has(endpoint.host) ? endpoint : [],
  );
  return [...provider, ...own];
});

/** What kubeadm takes for a host: an IP address, or a DNS name in lower case without a final dot. */
export function isKubeadmHost(text: string): boolean {
  return conforms(text, DNS_SUBDOMAIN) || (!text.includes('%') && ipaddr().IPv6.isValid(text));
}
