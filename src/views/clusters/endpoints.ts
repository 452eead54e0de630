import { clusters, distinctOfKind, type Endpoint, endpointOf, networkOf } from '.';
import { ipaddr } from '../../kubernetes/address';
import { PREPROVISIONED_CLUSTER } from '../../kubernetes/kinds';
import { conforms, DNS_SUBDOMAIN } from '../../kubernetes/name-syntax';
import type { ManifestSet } from '../../manifests/manifest-set';
import { derived } from '../../support/on-first-use';

/** Each endpoint once. A Cluster's own counts only where no PreprovisionedCluster states the same. */
export const statedEndpoints = derived((manifests: ManifestSet): readonly Endpoint[] => {
  const provider = distinctOfKind(manifests, PREPROVISIONED_CLUSTER).flatMap((each) => endpointOf(each) ?? []);
  const placeOf = ({ object, host }: Endpoint): string => `${networkOf(manifests, object)} ${host}`;
  const places = new Set(provider.map(placeOf));
  const own = clusters(manifests).flatMap(({ infrastructure, endpoint }) =>
    endpoint && !infrastructure && !places.has(placeOf(endpoint)) ? endpoint : [],
  );
  return [...provider, ...own];
});

/** What kubeadm takes for a host: an IP address, or a DNS name in lower case without a final dot. */
export function isKubeadmHost(text: string): boolean {
  return conforms(text, DNS_SUBDOMAIN) || (!text.includes('%') && ipaddr().IPv6.isValid(text));
}
