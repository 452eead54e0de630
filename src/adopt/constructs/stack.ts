import { ClusterApiVersion } from '../../cluster/cluster-api-version';
import { vendorLabels } from '../../cluster/cluster-context';
import { DEFAULT_API_PORT } from '../../cluster/control-plane-endpoint';
import { kubeVipSetup } from '../../cluster/node/kube-vip';
import { isBuiltInNamespace } from '../../core/namespaces';
import { clusterApiShape } from '../../kubernetes/cluster-api-shapes';
import * as kinds from '../../kubernetes/kinds';
import { parseKubernetesVersion } from '../../kubernetes/kubernetes-version';
import { CLUSTER_NAME_LABEL } from '../../kubernetes/labels';
import { nkpReleaseOf } from '../../kubernetes/nkp-releases';
import { canonicalOf } from '../../manifests/canonical';
import type { Manifest } from '../../manifests/manifest';
import { objectAt, textAt, textsAt } from '../../support/fields';
import type { JsonObject } from '../../support/json';
import { NETWORK_FIELD } from '../../views/clusters';
import { NKP_FIELD } from '../../views/nkp';
import type { Adoption } from '../adoption';
import { without } from '../as-written';
import { call, type Code, construct, library, member, present } from '../program/code';
import { apiServerFeatures, componentProps, sizeProps } from './control-plane';
import { allowPruneOf } from './delivery';
import { type Features, kubeProxyFeature } from './node-features';
import { type HostSetup, hostSetupOf, lessFeature, setupProps, sharedSetup } from './nodes';
import { claimParts, hostsOf, type Pool, poolOf, upkeepProps } from './pool';
import { loginOf, sshOf } from './ssh';
import type { Targets } from './targets';
import { enumMember, filled, textMapAt, unless, wholeAt } from './values';
import { type Stack, versionOf, workersOf } from './worker-pool';

/** A name that can also be a folder's. */
const CLUSTER_NAME = /^[a-z0-9][a-z0-9.-]{0,62}$/;

/** What a stack has without these props. */
export const STACK_DEFAULTS = { namespace: 'default', podCidrs: ['192.168.0.0/16'], serviceCidrs: ['10.96.0.0/12'] };

/** Adds the stack for a Cluster, if it has all the parts of one. */
export function addStack(
  adoption: Adoption,
  targets: Targets,
  cluster: Manifest,
  deployments: readonly Manifest[],
): Stack | undefined {
  const { name, namespace = 'default' } = cluster;
  const infrastructure = adoption.partOf(cluster, kinds.PREPROVISIONED_CLUSTER);
  const pool = poolOf(adoption, adoption.partOf(cluster, kinds.KUBEADM_CONTROL_PLANE), cluster);
  const version = pool && versionOf(pool.root, 'spec.version');
  if (!pool || !version || infrastructure?.name !== name || !CLUSTER_NAME.test(name) || targets.has(name)) {
    return undefined;
  }

  const { program, input } = adoption;
  const kubeadm = objectAt(canonicalOf(pool.root), 'spec.kubeadmConfigSpec');
  const minor = parseKubernetesVersion(version)?.minor ?? Infinity;
  const apiServer = apiServerFeatures(program, hostSetupOf(kubeadm), minor);
  const kubeProxy = kubeProxyFeature(apiServer.rest, minor);
  const endpoint = endpointFeatures(infrastructure, minor, kubeProxy.rest);
  const workers = deployments.flatMap((each) => workersOf(adoption, each, cluster) ?? []);
  const shared = sharedSetup([endpoint.rest, ...workers.map((each) => hostSetupOf(each.kubeadm))]);
  const ssh = sshOf(adoption, pool.inventory, { port: 22, privateKeySecretName: `${name}-ssh-key` }, true);
  const home = isBuiltInNamespace(namespace)
    ? undefined
    : adoption.wanted.find(cluster.target, kinds.NAMESPACE, namespace);
  const labels = sharedLabels(infrastructure, [cluster, pool.root, pool.machineTemplate, pool.inventory]);
  const apiVersion = unless(clusterApiShape(cluster).layout, ClusterApiVersion.V1BETA1);
  const nkp = nkpReleaseOf(textAt(cluster.json, NKP_FIELD));
  const placement = targets.placementProps(cluster);

  const id = adoption.freeId(targets.app, name);
  const props = {
    clusterName: unless(name, id),
    namespace: unless(namespace, STACK_DEFAULTS.namespace),
    createNamespace: home || isBuiltInNamespace(namespace) ? undefined : false,
    ...placement,
    clusterApiVersion: enumMember('ClusterApiVersion', ClusterApiVersion, apiVersion),
    nkp: nkp && call(library('NkpRelease.of'), nkp),
    kubernetesVersion: version,
    ...endpoint.props,
    ssh: ssh.code,
    ...clusterProps(cluster, labels),
    ...kubeProxy.props,
    imageRepository: textAt(kubeadm, 'clusterConfiguration.imageRepository'),
    allowPrune: allowPruneOf(input, cluster),
    ...setupProps(program.files, shared),
    controlPlane: {
      hosts: hostsOf(pool),
      ...sizeProps(pool, textAt(infrastructure.json, 'spec.controlPlaneEndpoint.host') ?? ''),
      ...apiServer.props,
      ...componentProps(pool),
      ...setupProps(program.files, endpoint.rest, shared),
      ...upkeepProps(pool, 'spec.machineTemplate', `${name}-control-plane`),
    },
  };
  program.startParagraph();
  const handle = adoption.add(construct(library('PreprovisionedClusterStack'), targets.app, id, props), name);
  targets.addStack(name, handle);
  if (home) adoption.claim(present(handle, 'namespaceObject'), home);
  if (ssh.keyObject) adoption.claim(present(handle, 'sshKeyObject'), ssh.keyObject);
  adoption.claim(member(handle, 'preprovisionedCluster'), infrastructure);
  claimControlPlane(adoption, member(handle, 'controlPlane'), pool);
  adoption.claim(member(handle, 'cluster'), cluster);
  return { handle, cluster, version, login: loginOf(pool.inventory), shared };
}

function claimControlPlane(adoption: Adoption, handle: Code, pool: Pool): void {
  claimParts(adoption, handle, pool);
  adoption.claim(member(handle, 'kubeadmControlPlane'), pool.root);
}

function endpointFeatures({ json }: Manifest, minor: number, setup: HostSetup): Features {
  const host = textAt(json, 'spec.controlPlaneEndpoint.host') ?? '';
  const port = unless(wholeAt(json, 'spec.controlPlaneEndpoint.port'), DEFAULT_API_PORT);
  const networkInterface = textAt(json, 'spec.virtualIP.interface');
  if (networkInterface === undefined) {
    return {
      props: { endpoint: call(library('ControlPlaneEndpoint.loadBalancer'), host, filled({ port })) },
      rest: setup,
    };
  }
  const rest = lessFeature(setup, kubeVipSetup(minor));
  const options = { networkInterface, port, switchKubeconfig: rest ? undefined : false };
  return { props: { endpoint: call(library('ControlPlaneEndpoint.virtualIp'), host, options) }, rest: rest ?? setup };
}

function clusterProps({ name, json }: Manifest, labels: Record<string, string>): JsonObject {
  const network = objectAt(json, 'spec.clusterNetwork');
  const own = { ...labels, ...vendorLabels(name) };
  return {
    podCidrs: filled(unless(textsAt(network, 'pods.cidrBlocks[]'), STACK_DEFAULTS.podCidrs)),
    serviceCidrs: filled(unless(textsAt(network, 'services.cidrBlocks[]'), STACK_DEFAULTS.serviceCidrs)),
    serviceDomain: textAt(network, 'serviceDomain'),
    network: textAt(json, NETWORK_FIELD) || undefined,
    paused: objectAt(json, 'spec')?.paused === true || undefined,
    labels: filled(labels),
    clusterLabels: filled(textMapAt(json, 'metadata.labels', own)),
  };
}

function sharedLabels(first: Manifest, others: readonly Manifest[]): Record<string, string> {
  const isLacking = (key: string, value: string): boolean =>
    key === CLUSTER_NAME_LABEL || others.some(({ json }) => objectAt(json, 'metadata.labels')?.[key] !== value);
  return without(textMapAt(first.json, 'metadata.labels'), isLacking);
}
