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
  shape,
  struct,
  text,
  texts,
} from '../core/prop-shape';
import { isObject } from '../support/json';
import type { ControlPlaneSettings } from './control-plane-options';
import type { ApiServerVolume, AuditLog, EncryptionAtRest } from './node/api-server';
import type { KubeletConfig } from './node/kubelet-config';
import { KUBELET_SETTINGS } from './node/kubelet-patch';
import { NodeFile } from './node/node-file';
import { type NodeOptions, type NodeTaint, type PoolSettings, TaintEffect } from './node/node-options';
import type { Oidc } from './node/oidc';
import { type PodSecurity, PodSecurityLevel } from './node/pod-security';
import type { ClusterSettings } from './stack-props';

// The shapes of what both the props and `configure()` take.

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

export const CLUSTER_SETTINGS: Fields<ClusterSettings> = { ...NODE, featureGates: map };

export const POOL_SETTINGS: Fields<PoolSettings> = {
  ...NODE,
  nodeLabels: map,
  taints: listOf(struct<NodeTaint>({ key: text, value: text, effect: oneOf(TaintEffect) }, 'key')),
};

export const CONTROL_PLANE_SETTINGS: Fields<ControlPlaneSettings> = {
  ...POOL_SETTINGS,
  apiServerArgs: map,
  apiServerVolumes: listOf(
    struct<ApiServerVolume>({ name: text, hostPath: text, mountPath: text, readOnly: flag }, 'name', 'hostPath'),
  ),
  controllerManagerArgs: map,
  schedulerArgs: map,
  etcdArgs: map,
  certificateNames: texts,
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
};
