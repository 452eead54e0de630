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
import type { ApiServerVolume, AuditLog, EncryptionAtRest } from './node/api-server';
import type { HttpProxy } from './node/http-proxy';
import { KubeProxyMode } from './node/kube-proxy';
import type { KubeletConfig } from './node/kubelet-config';
import { KUBELET_SETTINGS } from './node/kubelet-patch';
import { NodeFile } from './node/node-file';
import { type NodeOptions, type NodeTaint, TaintEffect } from './node/node-options';
import type { Oidc } from './node/oidc';
import { type PodSecurity, PodSecurityLevel } from './node/pod-security';
import type { RegistryMirror } from './node/registry-mirror';
import type { Overrides, PoolOptions } from './pool-options';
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

const KUBELET_TYPES = {
  duration,
  text,
  number: shape('a whole number, without quotes', Number.isSafeInteger),
  map: shape(
    'an object whose values are strings, such as { cpu: "1" }',
    (value) => isObject(value) && Object.values(value).every((each) => each === undefined || typeof each === 'string'),
  ),
};

const kubeletConfig = struct(
  Object.fromEntries(
    Object.entries(KUBELET_SETTINGS).map(([prop, { type }]) => [prop, KUBELET_TYPES[type]]),
  ) as Fields<KubeletConfig>,
);

const level = oneOf(PodSecurityLevel);

const NODE: Fields<NodeOptions> = {
  kubeletArgs: map,
  kubeletConfig,
  files: listOf(instanceOf(NodeFile, 'a NodeFile, such as NodeFile.fromText(...)')),
  preKubeadmCommands: texts,
  postKubeadmCommands: texts,
};

const POOL: Fields<PoolOptions> = {
  ...NODE,
  hosts: instanceOf(Hosts, 'Hosts, such as Hosts.of([...]) or inventory.group(...)'),
  replicas: number,
  ssh,
  overrides,
  nodeLabels: map,
  taints: listOf(struct<NodeTaint>({ key: text, value: text, effect: oneOf(TaintEffect) }, 'key')),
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
    apiServerArgs: map,
    apiServerVolumes: listOf(
      struct<ApiServerVolume>({ name: text, hostPath: text, mountPath: text, readOnly: flag }, 'name', 'hostPath'),
    ),
    controllerManagerArgs: map,
    schedulerArgs: map,
    etcdArgs: map,
    externalEtcd: struct<ExternalEtcd>(
      { endpoints: texts, caPath: text, certificatePath: text, keyPath: text },
      'endpoints',
    ),
    certificateNames: texts,
    certificateValidity: duration,
    renewCertificatesBefore: duration,
    auditLog: struct<AuditLog>({
      policyFile: text,
      maxAge: duration,
      maxFiles: number,
      maxSize: having('toMebibytes', 'a Size, such as Size.mebibytes(100)'),
    }),
    encryptionAtRest: struct<EncryptionAtRest>({ secretName: text, key: text }, 'secretName'),
    oidc: struct<Oidc>(
      { issuerUrl: text, clientId: text, usernameClaim: text, groupsClaim: text, caCertificate: text },
      'issuerUrl',
      'clientId',
    ),
    podSecurity: struct<PodSecurity>({ enforce: level, warn: level, audit: level, exemptNamespaces: texts }),
  },
  'hosts',
);

export const stackShape = struct<PreprovisionedClusterStackProps>(
  {
    ...NODE,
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
    featureGates: map,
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
