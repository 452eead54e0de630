import { clusters, ENDPOINT_HOST } from '../../../views/clusters';
import { keyOfHost, placeOfHost, readHosts } from '../../../views/clusters/hosts';
import { type IRule, Severity, type Violation } from '../../rule';

export const endpointIsHost: IRule = {
  id: 'endpoint-is-host',
  severity: Severity.ERROR,
  summary: 'The endpoint of a control plane with several hosts is not one of them.',
  check: (manifests) =>
    clusters(manifests).flatMap(({ endpoint, controlPlane }): Violation[] => {
      if (!endpoint || endpoint.isVirtualIp || !controlPlane?.inventory) return [];
      const key = keyOfHost(endpoint.host);
      const hosts = readHosts(controlPlane.inventory);
      const host = hosts.find((each) => each.key === key);
      const several = (controlPlane.replicas ?? 1) > 1;
      if (!host || (!several && hosts.length === 1)) return [];
      const consequence = several
        ? 'The cluster would be unreachable whenever that one machine is down or replaced.'
        : 'The one machine may take another host, now or at its next rollout, and then nothing answers.';
      return [
        {
          object: endpoint.object,
          field: ENDPOINT_HOST,
          message: `The endpoint ${endpoint.host} is a control plane host in ${placeOfHost(host)}. ${consequence}`,
          fix: `Use a virtual IP or a load balancer${several ? '' : ', or list that host alone'}.`,
        },
      ];
    }),
};
