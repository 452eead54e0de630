import { parseIp, rangeHolds } from '../../../inputs/address';
import { clusters } from '../../../manifests/clusters';
import { type IRule, Severity } from '../../rule';
import { listed } from '../../../manifests/wording';
import { readHosts } from './hosts';
import { readRanges } from './ranges';

export const addressInClusterRange: IRule = {
  id: 'address-in-cluster-range',
  severity: Severity.ERROR,
  summary: "Neither a host nor the endpoint lies in its cluster's pod or service range.",
  check: (manifests) =>
    clusters(manifests).flatMap((cluster) => {
      const { endpoint, groups } = cluster;
      const addresses = [
        ...(endpoint ? [{ address: endpoint.host, ip: parseIp(endpoint.host) }] : []),
        ...groups.flatMap(({ inventory }) => (inventory ? readHosts(inventory) : [])),
      ];
      return readRanges(cluster).flatMap((range) => {
        const inside = addresses.filter(({ ip }) => ip && rangeHolds(range, ip)).map(({ address }) => address);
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
