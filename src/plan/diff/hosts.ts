import { hostKey } from '../../kubernetes/address';
import type { Manifest } from '../../manifests/manifest';
import { hostsOf } from '../../views/clusters';

/** The addresses in one inventory that another lacks, in any spelling. */
export function hostsOnlyIn(inventory: Manifest, other?: Manifest): string[] {
  const others = new Set(hostsOf(other).map(({ address }) => hostKey(address)));
  return hostsOf(inventory).flatMap(({ address }) => (address && !others.has(hostKey(address)) ? [address] : []));
}
