import { isIPv4 } from 'node:net';
import { textAt } from '../../../support/fields';
import { ENDPOINT_HOST } from '../../../views/clusters';
import { statedEndpoints } from '../../../views/clusters/endpoints';
import { type IRule, Severity, type Violation } from '../../rule';

const INTERFACE = 'spec.virtualIP.interface';

export const invalidVirtualIp: IRule = {
  id: 'invalid-virtual-ip',
  severity: Severity.ERROR,
  summary: 'A virtual IP is an IPv4 address, on an interface whose name Linux allows.',
  check: (manifests) =>
    statedEndpoints(manifests).flatMap(({ object, host, isVirtualIp }) => {
      const violations: Violation[] = [];
      if (isVirtualIp && !isIPv4(host)) {
        const message = `The control plane hosts cannot hold ${host}: the provider takes only an IPv4 address as a virtual IP.`;
        violations.push({
          object,
          field: ENDPOINT_HOST,
          message,
          fix: "Use a free address in the hosts' subnet, or a load balancer.",
        });
      }
      const name = textAt(object.json, INTERFACE);
      if (name !== undefined && !/^[^\s/]{1,127}$/.test(name)) {
        const message = `No network interface can be named ${JSON.stringify(name)}, so nothing would answer on the endpoint.`;
        violations.push({
          object,
          field: INTERFACE,
          message,
          fix: 'Use the name that `ip address` shows on the control plane hosts.',
        });
      }
      return violations;
    }),
};
