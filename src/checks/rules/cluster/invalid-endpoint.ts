import { isMistypedIp } from '../../../kubernetes/address';
import { PREPROVISIONED_CLUSTER } from '../../../kubernetes/kinds';
import { textAt } from '../../../support/fields';
import { type Endpoint, ENDPOINT_HOST, ENDPOINT_PORT } from '../../../views/clusters';
import { isKubeadmHost, statedEndpoints } from '../../../views/clusters/endpoints';
import { type IRule, Severity, type Violation } from '../../rule';

export const invalidEndpoint: IRule = {
  id: 'invalid-endpoint',
  severity: Severity.ERROR,
  summary: "The endpoint's host is an IP address or a DNS name as kubeadm takes it, and its port is a port.",
  check: (manifests) => [
    ...statedEndpoints(manifests).flatMap((endpoint) => [...badHost(endpoint), ...badPort(endpoint)]),
    ...manifests
      .ofKind(PREPROVISIONED_CLUSTER)
      .filter(({ json }) => textAt(json, ENDPOINT_HOST) === '')
      .map((object) => ({
        object,
        field: ENDPOINT_HOST,
        message: 'The endpoint has no host, and the provider makes none.',
        fix: 'Give the virtual IP, or the address of the load balancer.',
      })),
  ],
};

function badHost({ object, host }: Endpoint): Violation[] {
  if (isKubeadmHost(host)) {
    if (host.includes(':') || !isMistypedIp(host)) return [];
    const message = `${host} is a mistyped IP address, at which no node can join. An endpoint cannot be changed later.`;
    return [{ object, field: ENDPOINT_HOST, message, fix: 'Give four numbers up to 255, without leading zeros.' }];
  }
  const bare = host
    .trim()
    .toLowerCase()
    .replace(/^\w+:\/\/|\/.*$/g, '')
    .replace(/^\[(.*)\](:\d+)?$|^([^:]*?)\.?(:\d+)?$/, '$1$3');
  return [
    {
      object,
      field: ENDPOINT_HOST,
      message: `${JSON.stringify(host)} is neither an IP address nor a lower-case DNS name without a final dot, so kubeadm fails on the first host.`,
      fix:
        bare !== host && isKubeadmHost(bare) ? `Use ${bare}.` : 'Give the address alone, with no scheme, port or path.',
    },
  ];
}

function badPort({ object, port }: Endpoint): Violation[] {
  if (port === undefined || (port >= 1 && port <= 65535)) return [];
  return [{ object, field: ENDPOINT_PORT, message: `${port} is not a port.`, fix: 'Use 1 to 65535; 6443 is usual.' }];
}
