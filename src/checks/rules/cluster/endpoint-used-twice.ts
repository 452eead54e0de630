import { groupBy } from '../../../support/maps';
import { ENDPOINT_HOST, networkOf } from '../../../views/clusters';
import { statedEndpoints } from '../../../views/clusters/endpoints';
import { keyOfHost } from '../../../views/clusters/hosts';
import { type IRule, Severity } from '../../rule';

export const endpointUsedTwice: IRule = {
  id: 'endpoint-used-twice',
  severity: Severity.ERROR,
  summary: "No two clusters of a network share a virtual IP, or a load balancer's address and port.",
  check: (manifests) =>
    [
      ...groupBy(
        statedEndpoints(manifests),
        ({ object, host }) => `${networkOf(manifests, object)} ${keyOfHost(host)}`,
      ).values(),
    ]
      .filter(({ length }) => length > 1)
      .flatMap((sameHost) => {
        const byPort = !sameHost.some(({ isVirtualIp }) => isVirtualIp);
        return [...groupBy(sameHost, ({ port }) => byPort && port).values()].flatMap(([first, ...others]) =>
          others
            .filter(({ object }) => object.name !== first.object.name || object.namespace !== first.object.namespace)
            .map(({ object, host, port }) => ({
              object,
              field: ENDPOINT_HOST,
              message: `${host}${byPort ? ` port ${port}` : ''} is also the endpoint of ${first.object.name} (${first.object.originOf(ENDPOINT_HOST)}). Nodes would reach the wrong cluster.`,
              fix: byPort ? 'Give each cluster its own address or port.' : 'Give each cluster its own address.',
            })),
        );
      }),
};
