import { ENDPOINT_HOST } from '../../../views/clusters';
import { statedEndpoints } from '../../../views/clusters/endpoints';
import { hostsAround, keyOfHost, placeOfHost } from '../../../views/clusters/hosts';
import { type IRule, Severity } from '../../rule';

export const virtualIpIsHost: IRule = {
  id: 'virtual-ip-is-host',
  severity: Severity.ERROR,
  summary: 'A virtual IP is a free address, and not that of a host in any inventory of its network.',
  check: (manifests) =>
    statedEndpoints(manifests).flatMap(({ object, host, isVirtualIp }) => {
      const owner = isVirtualIp && hostsAround(manifests, object).get(keyOfHost(host));
      if (!owner) return [];
      return {
        object,
        field: ENDPOINT_HOST,
        message: `The virtual IP ${host} is the address of a host in ${placeOfHost(owner)}. kube-vip would take it from that host.`,
        fix: "Use a free address in the control plane hosts' subnet.",
      };
    }),
};
