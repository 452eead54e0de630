import { type IpRange, parseCidr, parseIp, rangesOverlap } from '../../../kubernetes/address';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { entryOf } from '../../../support/maps';
import { derived } from '../../../support/on-first-use';
import { addressField, clusters, hostsOf, networkOf } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';
import { violationOf } from './complaints';
import { byPosition, type MetalLbRange, metalLbRanges, positionOf, severityOf } from './metallb-pools';

interface Taken {
  readonly position: bigint;
  readonly describe: () => string;
}

/** Every host and virtual IP of each network, in order. */
const takenAddresses = derived((manifests: ManifestSet) => {
  const byNetwork = new Map<string, Taken[]>();
  for (const { object, endpoint, groups } of clusters(manifests)) {
    const taken = entryOf(byNetwork, networkOf(manifests, object), () => []);
    const add = (address: string, role: () => string): void => {
      const ip = parseIp(address);
      if (ip) taken.push({ position: positionOf(ip.family, ip.value), describe: () => `${address}, ${role()}` });
    };
    if (endpoint?.isVirtualIp) add(endpoint.host, () => `the virtual IP of ${object.name}`);
    for (const host of groups.flatMap(({ inventory }) => hostsOf(inventory))) {
      add(host.address, () => `a host of ${host.inventory.name} (${host.inventory.originOf(addressField(host))})`);
    }
  }
  byNetwork.forEach((taken) => taken.sort(byPosition));
  return byNetwork;
});

function firstWithin(taken: readonly Taken[], { family, first, last }: IpRange): Taken | undefined {
  const start = positionOf(family, first);
  let [low, high] = [0, taken.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (taken[middle].position < start) low = middle + 1;
    else high = middle;
  }
  return low < taken.length && taken[low].position <= positionOf(family, last) ? taken[low] : undefined;
}

function faultOf(manifests: ManifestSet, { addon, cluster, network, text, range }: MetalLbRange): string | undefined {
  if (!range)
    return `${addon} cannot read ${JSON.stringify(text)}. It takes a CIDR block, or two full addresses with a dash.`;
  const taken = firstWithin(takenAddresses(manifests).get(network) ?? [], range);
  if (taken) return `The range ${text} holds ${taken.describe()}. ${addon} would give that address to a Service.`;
  const inner = [...cluster.podRanges, ...cluster.serviceRanges].find(({ cidr }) => {
    const parsed = parseCidr(cidr);
    return parsed && rangesOverlap(parsed, range);
  });
  return inner && `The range ${text} overlaps ${inner.cidr}, the ${inner.use} range of ${cluster.object.name}.`;
}

export const metalLbRange: IRule = {
  id: 'metallb-range',
  severity: Severity.ERROR,
  summary:
    "MetalLB's ranges must hold no host, no virtual IP and no pod or service address. In Cilium's or kube-vip's, that is a warning.",
  check: (manifests) =>
    metalLbRanges(manifests).flatMap((each) => {
      const message = faultOf(manifests, each);
      const fix = `Give ${each.addon} addresses that nothing else uses, as in 192.0.2.200-192.0.2.250.`;
      return message
        ? violationOf(each.payload, { held: each.held, at: each.at, message, fix, severity: severityOf(each) })
        : [];
    }),
};
