import type { GroupKind } from '../../kubernetes/kinds';
import * as kinds from '../../kubernetes/kinds';

/** How one Cluster API kind is made canonical. Fields have v1beta1's names, except the keys of `moved`. */
export interface ClusterApiFields {
  /** v1beta2's field, and the v1beta1 field that means the same. */
  readonly moved?: Readonly<Record<string, string>>;
  /** Durations in v1beta1, whole seconds in v1beta2. */
  readonly durations?: readonly string[];
  readonly references?: readonly string[];
  readonly version?: string;
  readonly kubeadmSpec?: string;
  /** What the webhooks fill in. */
  readonly defaults?: Readonly<Record<string, unknown>>;
}

const DELETION_TIMEOUTS = ['nodeDeletionTimeout', 'nodeDrainTimeout', 'nodeVolumeDetachTimeout'];

function deletionTimeouts(v1beta2: string, v1beta1: string): Record<string, string> {
  return Object.fromEntries(
    DELETION_TIMEOUTS.map((name) => [`${v1beta2}.deletion.${name}Seconds`, `${v1beta1}.${name}`]),
  );
}

export const CLUSTER_API_FIELDS: Readonly<Record<GroupKind, ClusterApiFields>> = {
  [kinds.CLUSTER]: {
    references: ['spec.controlPlaneRef', 'spec.infrastructureRef'],
    defaults: { 'spec.paused': false, 'spec.controlPlaneEndpoint.host': '', 'spec.controlPlaneEndpoint.port': 0 },
  },
  [kinds.KUBEADM_CONTROL_PLANE]: {
    moved: {
      'spec.machineNaming': 'spec.machineNamingStrategy',
      'spec.machineTemplate.spec.infrastructureRef': 'spec.machineTemplate.infrastructureRef',
      'spec.machineTemplate.spec.readinessGates': 'spec.machineTemplate.readinessGates',
      ...deletionTimeouts('spec.machineTemplate.spec', 'spec.machineTemplate'),
      'spec.remediation.maxRetry': 'spec.remediationStrategy.maxRetry',
      'spec.remediation.minHealthyPeriodSeconds': 'spec.remediationStrategy.minHealthyPeriod',
      'spec.remediation.retryPeriodSeconds': 'spec.remediationStrategy.retryPeriod',
      'spec.rollout.after': 'spec.rolloutAfter',
      'spec.rollout.before': 'spec.rolloutBefore',
      'spec.rollout.strategy': 'spec.rolloutStrategy',
    },
    durations: [
      ...DELETION_TIMEOUTS.map((name) => `spec.machineTemplate.${name}`),
      'spec.remediationStrategy.minHealthyPeriod',
      'spec.remediationStrategy.retryPeriod',
    ],
    references: ['spec.machineTemplate.infrastructureRef'],
    version: 'spec.version',
    kubeadmSpec: 'spec.kubeadmConfigSpec',
    defaults: {
      'spec.replicas': 1,
      'spec.rolloutStrategy.type': 'RollingUpdate',
      'spec.rolloutStrategy.rollingUpdate.maxSurge': 1,
    },
  },
  [kinds.KUBEADM_CONFIG_TEMPLATE]: { kubeadmSpec: 'spec.template.spec' },
  [kinds.MACHINE_DEPLOYMENT]: {
    moved: {
      'spec.rollout.after': 'spec.rolloutAfter',
      'spec.rollout.strategy': 'spec.strategy',
      'spec.deletion.order': 'spec.strategy.rollingUpdate.deletePolicy',
      'spec.remediation': 'spec.strategy.remediation',
      'spec.machineNaming': 'spec.machineNamingStrategy',
      'spec.template.spec.minReadySeconds': 'spec.minReadySeconds',
      ...deletionTimeouts('spec.template.spec', 'spec.template.spec'),
    },
    durations: DELETION_TIMEOUTS.map((name) => `spec.template.spec.${name}`),
    references: ['spec.template.spec.bootstrap.configRef', 'spec.template.spec.infrastructureRef'],
    version: 'spec.template.spec.version',
    defaults: {
      'spec.minReadySeconds': 0,
      'spec.paused': false,
      'spec.progressDeadlineSeconds': 600,
      'spec.replicas': 1,
      'spec.revisionHistoryLimit': 1,
      'spec.strategy.type': 'RollingUpdate',
      'spec.strategy.rollingUpdate.maxSurge': 1,
      'spec.strategy.rollingUpdate.maxUnavailable': 0,
    },
  },
  [kinds.MACHINE_HEALTH_CHECK]: {
    moved: {
      'spec.checks.nodeStartupTimeoutSeconds': 'spec.nodeStartupTimeout',
      'spec.checks.unhealthyNodeConditions': 'spec.unhealthyConditions',
      'spec.remediation.templateRef': 'spec.remediationTemplate',
      'spec.remediation.triggerIf.unhealthyInRange': 'spec.unhealthyRange',
      'spec.remediation.triggerIf.unhealthyLessThanOrEqualTo': 'spec.maxUnhealthy',
    },
    durations: ['spec.nodeStartupTimeout', 'spec.unhealthyConditions[].timeout'],
    references: ['spec.remediationTemplate'],
    defaults: { 'spec.maxUnhealthy': '100%', 'spec.nodeStartupTimeout': 600 },
  },
  [kinds.CLUSTER_RESOURCE_SET]: { defaults: { 'spec.strategy': 'ApplyOnce' } },
  [kinds.PREPROVISIONED_INVENTORY]: { references: ['spec.sshConfig.privateKeyRef'] },
  [kinds.PREPROVISIONED_MACHINE]: { references: ['spec.inventoryRef'] },
  [kinds.PREPROVISIONED_MACHINE_TEMPLATE]: { references: ['spec.template.spec.inventoryRef'] },
};

/** The same, within a kubeadm spec. */
export const KUBEADM_FIELDS = {
  moved: {
    'initConfiguration.timeouts.controlPlaneComponentHealthCheckSeconds':
      'clusterConfiguration.apiServer.timeoutForControlPlane',
    'joinConfiguration.timeouts.tlsBootstrapSeconds': 'joinConfiguration.discovery.timeout',
  },
  durations: [
    'clusterConfiguration.apiServer.timeoutForControlPlane',
    'initConfiguration.bootstrapTokens[].ttl',
    'joinConfiguration.discovery.timeout',
  ],
  /** Maps in v1beta1, lists of names and values in v1beta2. */
  arguments: [
    'clusterConfiguration.apiServer.extraArgs',
    'clusterConfiguration.controllerManager.extraArgs',
    'clusterConfiguration.scheduler.extraArgs',
    'clusterConfiguration.etcd.local.extraArgs',
    'initConfiguration.nodeRegistration.kubeletExtraArgs',
    'joinConfiguration.nodeRegistration.kubeletExtraArgs',
  ],
  defaults: {
    format: 'cloud-config',
    'initConfiguration.nodeRegistration.imagePullPolicy': 'IfNotPresent',
    'joinConfiguration.nodeRegistration.imagePullPolicy': 'IfNotPresent',
  },
} as const;
