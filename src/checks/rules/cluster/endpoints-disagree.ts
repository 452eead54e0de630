import { hostKey, parseIp } from '../../../kubernetes/address';
import type { Manifest } from '../../../manifests/manifest';
import { textAt } from '../../../support/fields';
import {
  clusters,
  type ClusterView,
  type Endpoint,
  ENDPOINT_HOST,
  ENDPOINT_PORT,
  endpointOf,
  type Kubeadm,
} from '../../../views/clusters';
import { isKubeadmHost } from '../../../views/clusters/endpoints';
import { type IRule, Severity, type Violation } from '../../rule';

const KUBEADM_ENDPOINT = 'clusterConfiguration.controlPlaneEndpoint';

export const endpointsDisagree: IRule = {
  id: 'endpoints-disagree',
  severity: Severity.ERROR,
  summary: "The Cluster, the PreprovisionedCluster and kubeadm's settings give one endpoint.",
  check: (manifests) =>
    clusters(manifests).flatMap((cluster) => {
      const { endpoint, controlPlane } = cluster;
      return endpoint ? [...inCluster(cluster, endpoint), ...inKubeadm(controlPlane?.kubeadm, endpoint)] : [];
    }),
};

function disagreement(object: Manifest, field: string, written: unknown, endpoint: Endpoint): Violation {
  const { kind, name } = endpoint.object;
  return {
    object,
    field,
    message: `This says ${written}, but ${kind} ${name} has the host ${endpoint.host} and the port ${endpoint.port}. Nodes would be sent where nothing answers.`,
    fix: 'Give the same endpoint in both.',
  };
}

function inCluster({ object }: ClusterView, endpoint: Endpoint): Violation[] {
  const own = endpointOf(object);
  if (!own) return [];
  if (own.host !== endpoint.host && (hostKey(own.host) !== hostKey(endpoint.host) || !isKubeadmHost(own.host))) {
    return [disagreement(object, ENDPOINT_HOST, own.host, endpoint)];
  }
  return own.port && endpoint.port && own.port !== endpoint.port
    ? [disagreement(object, ENDPOINT_PORT, own.port, endpoint)]
    : [];
}

function inKubeadm(kubeadm: Kubeadm | undefined, endpoint: Endpoint): Violation[] {
  const written = textAt(kubeadm?.spec, KUBEADM_ENDPOINT);
  if (!kubeadm || !written) return [];
  const [, host = written, port = '6443'] = /^(\[.*\]|[^:]*):(\d+)$/.exec(written) ?? [];
  // A DNS name can stand for the address, which only a resolver could tell.
  const comparable = !parseIp(host) === !parseIp(endpoint.host);
  const agrees =
    (!comparable || hostKey(host) === hostKey(endpoint.host)) && Number(port) === (endpoint.port ?? Number(port));
  return agrees ? [] : [disagreement(kubeadm.object, kubeadm.field(KUBEADM_ENDPOINT), written, endpoint)];
}
