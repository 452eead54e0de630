import { type IpRange, parseIp, rangeHolds } from '../../../kubernetes/address';
import { listed } from '../../../support/wording';
import { clusters } from '../../../views/clusters';
import { keyOfHost, type ReadHost, readHosts } from '../../../views/clusters/hosts';
import { readRanges } from '../../../views/clusters/ranges';
import { type IRule, Severity } from '../../rule';

type Address = Pick<ReadHost, 'address' | 'key'>;

export const addressInClusterRange: IRule = {
  id: 'address-in-cluster-range',
  severity: Severity.ERROR,
  summary: "Neither a host nor the endpoint lies in its cluster's pod or service range.",
  check: (manifests) =>
    clusters(manifests).flatMap((cluster) => {
      const { endpoint, groups } = cluster;
      const own: Address[] = endpoint ? [{ address: endpoint.host, key: keyOfHost(endpoint.host) }] : [];
      const addresses = own.concat(...groups.map(({ inventory }) => (inventory ? readHosts(inventory) : [])));
      return readRanges(cluster).flatMap((range) => {
        const inside = within(range, addresses).map(({ address }) => address);
        if (inside.length === 0) return [];
        return {
          object: range.object,
          field: range.field,
          message: `The ${range.use} range ${range.cidr} holds the cluster's own ${listed([...new Set(inside)])}. Traffic for the hosts would be routed to ${range.use}s.`,
          fix: `Set ${range.object._source.construct ? `${range.use}Cidrs to ` : ''}a range that your network does not use.`,
        };
      });
    }),
};

function within(range: IpRange, addresses: readonly Address[]): Address[] {
  if (range.family === 4) {
    const first = Number(range.first);
    const last = Number(range.last);
    return addresses.filter(({ key }) => typeof key === 'number' && first <= key && key <= last);
  }
  return addresses.filter(({ address, key }) => {
    const ip = typeof key === 'string' && parseIp(address);
    return ip && rangeHolds(range, ip);
  });
}
