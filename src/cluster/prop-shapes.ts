import {
  duration,
  type Fields,
  flag,
  having,
  instanceOf,
  listOf,
  map,
  number,
  oneOf,
  pinnedName,
  shape,
  struct,
  text,
  texts,
  versionShape,
} from '../core/prop-shape';
import { Hosts } from '../inputs/inventory';
import { olmShape } from '../inputs/olm/olm-release';
import { DraFeature } from '../kubernetes/dra-releases';
import { isObject } from '../support/json';
import { ClusterApiVersion } from './cluster-api-version';
import { ControlPlaneEndpoint } from './control-plane-endpoint';
import type { ControlPlaneOptions, ExternalEtcd } from './control-plane-options';
import type { HealthCheckOptions } from './health-check';
import { NkpRelease } from './nkp-release';
import type { HttpProxy } from './node/http-proxy';
import { KubeProxyMode } from './node/kube-proxy';
import type { RegistryMirror } from './node/registry-mirror';
import type { Overrides, PoolOptions } from './pool-options';
import { CLUSTER_SETTINGS, CONTROL_PLANE_SETTINGS, POOL_SETTINGS } from './setting-shapes';
import type { SshOptions } from './ssh';
import { SshKey } from './ssh-key';
import type { PreprovisionedClusterStackProps } from './stack-props';
import { DeletionOrder, type WorkerPoolOptions } from './worker-pool';

const overrides = struct<Overrides>({ secretName: text, revision: text }, 'secretName');

const ssh = struct<SshOptions>({
  user: text,
  port: number,
  privateKeySecretName: text,
  privateKey: instanceOf(SshKey, 'an SshKey, never the key itself'),
});

const POOL: Fields<PoolOptions> = {
  ...POOL_SETTINGS,
  hosts: instanceOf(Hosts, 'Hosts, such as Hosts.of([...]) or inventory.group(...)'),
  replicas: number,
  ssh,
  overrides,
  maxSurge: number,
  rolloutAfter: text,
  drainTimeout: duration,
  volumeDetachTimeout: duration,
  nodeDeletionTimeout: duration,
  healthCheck: struct<HealthCheckOptions>({
    unhealthyTimeout: duration,
    startupTimeout: duration,
    maxUnhealthy: number,
  }),
  objectName: text,
  inventoryName: text,
  machineTemplateName: pinnedName,
};

export const workerPoolShape = struct<WorkerPoolOptions>(
  {
    ...POOL,
    spares: number,
    kubernetesVersion: versionShape,
    maxUnavailable: number,
    minReady: duration,
    deletionOrder: oneOf(DeletionOrder),
    bootstrapTemplateName: pinnedName,
    allowPrune: flag,
  },
  'hosts',
);

const controlPlane = struct<ControlPlaneOptions>(
  {
    ...POOL,
    ...CONTROL_PLANE_SETTINGS,
    externalEtcd: struct<ExternalEtcd>(
      { endpoints: texts, caPath: text, certificatePath: text, keyPath: text },
      'endpoints',
    ),
    certificateValidity: duration,
    renewCertificatesBefore: duration,
  },
  'hosts',
);

export const stackShape = struct<PreprovisionedClusterStackProps>(
  {
    ...CLUSTER_SETTINGS,
    kubernetesVersion: versionShape,
    endpoint: instanceOf(ControlPlaneEndpoint, 'a ControlPlaneEndpoint'),
    controlPlane,
    ssh,
    clusterName: text,
    namespace: text,
    createNamespace: flag,
    clusterApiVersion: oneOf(ClusterApiVersion),
    nkp: instanceOf(NkpRelease, "an NkpRelease, such as NkpRelease.of('2.17')"),
    workerKubernetesVersion: versionShape,
    podCidrs: texts,
    serviceCidrs: texts,
    serviceDomain: text,
    network: text,
    kubeProxy: oneOf(KubeProxyMode),
    clusterLabels: map,
    labels: map,
    overrides,
    dynamicResourceAllocation: flag,
    draFeatures: listOf(oneOf(DraFeature)),
    proxy: struct<HttpProxy>({ url: text, httpUrl: text, noProxy: texts }, 'url'),
    registryMirrors: listOf(struct<RegistryMirror>({ url: text, registry: text, caFile: text }, 'url')),
    imageRepository: text,
    paused: flag,
    olm: olmShape,
    management: having('clusterName', 'a cluster: a stack or an ExistingCluster'),
    selfManaged: flag,
    delivery: shape('a Delivery', isObject),
    allowPrune: flag,
  },
  'kubernetesVersion',
  'endpoint',
  'controlPlane',
);
