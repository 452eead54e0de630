import type { ApiObject } from 'cdk8s';
import { ClusterResourceSet, type ClusterResourceSetProps } from '../../../imports/addons_v1beta2';
import { KubeadmConfigTemplate } from '../../../imports/bootstrap_v1beta2';
import * as core from '../../../imports/cluster_v1beta2';
import * as kubeadm from '../../../imports/controlplane_v1beta2';
import { lazyName } from '../../core/content-name';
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

function asList(flags: Flags): kubeadm.Arg[] {
  return Object.keys(flags)
    .sort()
    .map((name) => ({ name, value: flags[name] }));
}

function reference(object: ApiObject): core.ProviderReference {
  return { apiGroup: object.apiGroup, kind: object.kind, name: lazyName(object) };
}

function deletion(model: MachinesModel): core.MachineDeletion | undefined {
  return unlessBlank({
    nodeDeletionTimeoutSeconds: model.nodeDeletionTimeout,
    nodeDrainTimeoutSeconds: model.drainTimeout,
    nodeVolumeDetachTimeoutSeconds: model.volumeDetachTimeout,
  });
}

export const v1beta2: ClusterApiRenderer = {
  cluster: (scope, model) =>
    new core.Cluster(scope, 'Cluster', {
      metadata: model.metadata,
      spec: {
        ...clusterSpec(model),
        controlPlaneRef: reference(model.controlPlane),
        infrastructureRef: reference(model.infrastructure),
      },
    }),

  controlPlane(scope, model) {
    const kubeadmConfigSpec = lazily((): kubeadm.KubeadmConfigSpec => {
      const components = model.components();
      const { clusterConfiguration, ...nodes } = controlPlaneKubeadmSpec(components, model.node(), asList);
      const certificateValidityPeriodDays = components.certificateValidityDays;
      return { ...nodes, clusterConfiguration: { ...clusterConfiguration, certificateValidityPeriodDays } };
    });
    return new kubeadm.KubeadmControlPlane(scope, 'KubeadmControlPlane', {
      metadata: model.metadata,
      spec: {
        kubeadmConfigSpec,
        machineTemplate: {
          metadata: lazily(() => unlessBlank({ labels: model.machineLabels() })),
          spec: { deletion: deletion(model), infrastructureRef: reference(model.machineTemplate) },
        },
        replicas: model.replicas,
        rollout: {
          after: model.rolloutAfter,
          before: unlessBlank({ certificatesExpiryDays: model.certificatesExpiryDays }),
          strategy: {
            type: kubeadm.StrategyType.ROLLING_UPDATE,
            rollingUpdate: { maxSurge: kubeadm.IntOrString.fromNumber(model.maxSurge) },
          },
        },
        version: model.version,
      },
    });
  },

  bootstrapTemplate: (scope, metadata, node) =>
    new KubeadmConfigTemplate(scope, 'BootstrapTemplate', {
      metadata,
      spec: { template: { spec: lazily(() => workerKubeadmSpec(node(), asList)) } },
    }),

  machineDeployment: (scope, model) =>
    new core.MachineDeployment(scope, 'MachineDeployment', {
      metadata: model.metadata,
      spec: {
        clusterName: model.clusterName,
        deletion: unlessBlank({ order: model.deletionOrder as core.DeletionOrder | undefined }),
        replicas: model.replicas,
        rollout: {
          after: model.rolloutAfter,
          strategy: {
            type: core.StrategyType.ROLLING_UPDATE,
            rollingUpdate: {
              maxSurge: core.IntOrString.fromNumber(model.maxSurge),
              maxUnavailable: core.IntOrString.fromNumber(model.maxUnavailable),
            },
          },
        },
        selector: { matchLabels: model.selector },
        template: {
          metadata: { labels: lazily(model.machineLabels) },
          spec: {
            bootstrap: { configRef: reference(model.bootstrapTemplate) },
            clusterName: model.clusterName,
            deletion: deletion(model),
            infrastructureRef: reference(model.machineTemplate),
            minReadySeconds: model.minReady,
            version: model.version,
          },
        },
      },
    }),

  healthCheck: (scope, model) =>
    new core.MachineHealthCheck(scope, 'HealthCheck', {
      metadata: model.metadata,
      spec: {
        checks: {
          nodeStartupTimeoutSeconds: model.startupTimeout,
          unhealthyNodeConditions: model.conditions.map(({ timeout, ...each }) => ({
            ...each,
            timeoutSeconds: timeout,
          })),
        },
        clusterName: model.clusterName,
        remediation: { triggerIf: { unhealthyLessThanOrEqualTo: core.IntOrString.fromNumber(model.maxUnhealthy) } },
        selector: { matchLabels: model.selector },
      },
    }),

  resourceSet: (scope, model) =>
    new ClusterResourceSet(scope, 'ResourceSet', resourceSetProps(model) as ClusterResourceSetProps),
};
