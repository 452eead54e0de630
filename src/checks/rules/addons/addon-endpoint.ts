import { hostKey, parseCidr, parseIp } from '../../../kubernetes/address';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { textsAt } from '../../../support/fields';
import type { Installed } from '../../../views/addons/installed';
import { runsKubeProxy } from '../../../views/addons/kube-proxy';
import { stated, type Statement } from '../../../views/addons/statements';
import { clusters, type ClusterView, hostsOf } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';
import { eachStatement, type Objection } from './complaints';

/** A proxy on the node, or a variable that the kubelet or another tool fills in. */
const NOT_COMPARABLE = /^(localhost$|127\.|\[?::1\]?$)|[${]/;

const isSameHost = (a: string, b = ''): boolean => hostKey(a) === hostKey(b);

/** Whether the user says that a name or an address leads to the API server too. */
function isCertified({ controlPlane }: ClusterView, host: string): boolean {
  return textsAt(controlPlane?.kubeadm?.spec, 'clusterConfiguration.apiServer.certSANs[]').some(
    (name) => isSameHost(name, host) || name === host.replace(/^[^.]+/, '*'),
  );
}

function isApiService({ serviceRanges }: ClusterView, host: string): boolean {
  const ip = parseIp(host);
  if (!ip) return /^kubernetes(\.default|$)/.test(host);
  return serviceRanges.some(({ cidr }) => parseCidr(cidr)?.first === ip.value - 1n);
}

function judgeHost(manifests: ManifestSet, { addon, text }: Statement, on: Installed): Objection | undefined {
  const { cluster } = on;
  const { object, endpoint, controlPlane } = cluster;
  if (!endpoint || NOT_COMPARABLE.test(text) || isSameHost(text, endpoint.host)) return undefined;
  if (isCertified(cluster, text) || (isApiService(cluster, text) && runsKubeProxy(on))) return undefined;
  const says = `${addon} dials the API server at ${text} (KUBERNETES_SERVICE_HOST), but the endpoint of ${object.name} is ${endpoint.host}.`;
  const fix = `Use ${endpoint.host}.`;
  const hosts = hostsOf(controlPlane?.inventory);
  if (hosts.some(({ address }) => isSameHost(address, text))) {
    const message = `${says} The network would stop whenever that one host is down or has no machine.`;
    return hosts.length > 1 ? { severity: Severity.WARNING, message, fix } : undefined;
  }
  const owner = clusters(manifests).find((each) => isSameHost(text, each.endpoint?.host));
  if (owner) return { message: `${says} That is the endpoint of ${owner.object.name}, so no node gets ready.`, fix };
  // The certificate also has each control plane node's own name and address, which the inventory need not show.
  const mayBeNode = !parseIp(text) || !hosts.every(({ address }) => parseIp(address));
  return {
    severity: mayBeNode ? Severity.WARNING : Severity.ERROR,
    message: `${says} Unless that is a control plane node, the API server's certificate is not valid for it and no node gets ready.`,
    fix: `Use ${endpoint.host}, or add ${text} to certificateNames.`,
  };
}

function judgePort({ addon, held, text }: Statement, on: Installed): Objection | undefined {
  const { object, endpoint } = on.cluster;
  if (!endpoint?.port || !/^\d+$/.test(text) || Number(text) === endpoint.port) return undefined;
  if (!stated(on, 'api-host').some((each) => each.held === held && isSameHost(each.text, endpoint.host)))
    return undefined;
  return {
    message: `${addon} dials the API server on port ${text} (KUBERNETES_SERVICE_PORT), but the endpoint of ${object.name} has port ${endpoint.port}.`,
    fix: `Use ${endpoint.port}.`,
  };
}

function judgeVirtualIp({ text }: Statement, { cluster }: Installed): Objection | undefined {
  const { object, endpoint } = cluster;
  if (!endpoint || NOT_COMPARABLE.test(text) || isSameHost(text, endpoint.host)) return undefined;
  // The text may be a placeholder that a command replaces.
  if (!parseIp(text) && !text.includes('.')) return undefined;
  // A name can stand for the address, which only a resolver could tell.
  if (isCertified(cluster, text) || !parseIp(text) !== !parseIp(endpoint.host)) return undefined;
  return {
    message: `kube-vip holds ${text} for the API server, but the endpoint of ${object.name} is ${endpoint.host}, which nodes dial and the certificate names.`,
    fix: `Use ${endpoint.host}, or add ${text} to certificateNames.`,
  };
}

export const addonEndpoint: IRule = {
  id: 'addon-endpoint',
  severity: Severity.ERROR,
  summary: "The API server's address in Calico, Cilium, Flannel and kube-vip is the cluster's own.",
  check: (manifests) => [
    ...eachStatement(manifests, 'api-host', (statement, on) => judgeHost(manifests, statement, on)),
    ...eachStatement(manifests, 'api-port', judgePort),
    ...eachStatement(manifests, 'virtual-ip', judgeVirtualIp),
  ],
};
