import type { ApiObject } from 'cdk8s';
import { ClusterResourceSet } from '../../../imports/addons_v1beta1';
import { KubeadmConfigTemplate } from '../../../imports/bootstrap_v1beta1';
import * as core from '../../../imports/cluster_v1beta1';
import * as kubeadm from '../../../imports/controlplane_v1beta1';
import { lazyName } from '../../core/content-name';
import { noteProblems, type PropProblem } from '../../core/prop-problems';
import { formatDuration } from '../../kubernetes/duration';
import type { ClusterApiRenderer, MachinesModel } from '../model';
import type { Flags } from '../node/flags';
import {
  clusterSpec,
  controlPlaneKubeadmSpec,
  lazily,
  resourceSetProps,
  unlessBlank,
  workerKubeadmSpec,
} from './both-versions';

const NO_CERTIFICATE_VALIDITY: PropProblem = {
  rule: 'unsupported-prop',
  field: 'spec.kubeadmConfigSpec.clusterConfiguration.certificateValidityPeriodDays',
  message: 'Cluster API v1beta1 has no field for certificateValidity, so the certificates would last one year.',
  fix: 'Set clusterApiVersion to ClusterApiVersion.V1BETA2, or leave certificateValidity out.',
};

function asMap(flags: Flags): Flags {
  return flags;
}

function reference(object: ApiObject): core.ObjectReference {
  const { apiVersion, kind, metadata } = object;
  return { apiVersion, kind, name: lazyName(object), namespace: metadata.namespace };
}

function deletionTimeouts(
  model: MachinesModel,
): Pick<core.MachineSpec, `node${string}Timeout` & keyof core.MachineSpec> {
  const format = (seconds?: number): string | undefined =>
    seconds === undefined ? undefined : formatDuration(seconds);
  return {
    nodeDeletionTimeout: format(model.nodeDeletionTimeout),
    nodeDrainTimeout: format(model.drainTimeout),
    nodeVolumeDetachTimeout: format(model.volumeDetachTimeout),
  };
}

export const v1beta1: ClusterApiRenderer = {
  cluster: (scope, model) =>
    new core.Cluster(scope, 'Cluster', {
      metadata: model.metadata,
      spec: {
        controlPlaneRef: reference(model.controlPlane),
        infrastructureRef: reference(model.infrastructure),
        ...clusterSpec(model),
      },
    }),

  controlPlane(scope, model) {
    const controlPlane = new kubeadm.KubeadmControlPlane(scope, 'KubeadmControlPlane', {
      metadata: model.metadata,
      spec: {
        kubeadmConfigSpec: lazily(() => controlPlaneKubeadmSpec(model.components(), model.node(), asMap)),
        machineTemplate: {
          infrastructureRef: reference(model.machineTemplate),
          metadata: lazily(() => unlessBlank({ labels: model.machineLabels() })),
          ...deletionTimeouts(model),
        },
        replicas: model.replicas,
        rolloutAfter: model.rolloutAfter,
        rolloutBefore: unlessBlank({ certificatesExpiryDays: model.certificatesExpiryDays }),
        rolloutStrategy: {
          rollingUpdate: { maxSurge: kubeadm.IntOrString.fromNumber(model.maxSurge) },
          type: kubeadm.StrategyType.ROLLING_UPDATE,
        },
        version: model.version,
      },
    });
    if (model.components().certificateValidityDays !== undefined) noteProblems(controlPlane, [NO_CERTIFICATE_VALIDITY]);
    return controlPlane;
  },

  bootstrapTemplate: (scope, metadata, node) =>
    new KubeadmConfigTemplate(scope, 'BootstrapTemplate', {
      metadata,
      spec: { template: { spec: lazily(() => workerKubeadmSpec(node(), asMap)) } },
    }),

  machineDeployment: (scope, model) =>
    new core.MachineDeployment(scope, 'MachineDeployment', {
      metadata: model.metadata,
      spec: {
        clusterName: model.clusterName,
        minReadySeconds: model.minReady,
        replicas: model.replicas,
        rolloutAfter: model.rolloutAfter,
        selector: { matchLabels: model.selector },
        strategy: {
          rollingUpdate: {
            deletePolicy: model.deletionOrder as core.DeletionOrder | undefined,
            maxSurge: core.IntOrString.fromNumber(model.maxSurge),
            maxUnavailable: core.IntOrString.fromNumber(model.maxUnavailable),
          },
          type: core.StrategyType.ROLLING_UPDATE,
        },
        template: {
          metadata: { labels: lazily(model.machineLabels) },
          spec: {
            bootstrap: { configRef: reference(model.bootstrapTemplate) },
            clusterName: model.clusterName,
            infrastructureRef: reference(model.machineTemplate),
            version: model.version,
            ...deletionTimeouts(model),
          },
        },
      },
    }),

  healthCheck: (scope, model) =>
    new core.MachineHealthCheck(scope, 'HealthCheck', {
      metadata: model.metadata,
      spec: {
        clusterName: model.clusterName,
        maxUnhealthy: core.IntOrString.fromNumber(model.maxUnhealthy),
        nodeStartupTimeout: formatDuration(model.startupTimeout),
        selector: { matchLabels: model.selector },
        unhealthyConditions: model.conditions.map((each) => ({ ...each, timeout: formatDuration(each.timeout) })),
      },
    }),

  resourceSet: (scope, model) => new ClusterResourceSet(scope, 'ResourceSet', resourceSetProps(model)),
};
