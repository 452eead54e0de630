import type { Api, KindSchema } from '../api';
import { choice, type Fields, freeform, required, type Schema, struct, use } from '../schema';
import { clusterSpec } from './cluster';
import { kubeadmControlPlaneSpec } from './control-plane';
import { type Edition, V1BETA1, V1BETA2 } from './edition';
import { machineHealthCheckSpec } from './health-check';
import { kubeadmConfigSpec } from './kubeadm-config';
import { machineDeploymentSpec } from './machine-deployment';
import { selector, templateMetadata } from './machines';
import { upTo } from './values';

function kubeadmConfigTemplateSpec(e: Edition): Schema {
  return struct('KubeadmConfigTemplateSpec', 'The template.', {
    template: required(
      e.settings('KubeadmConfigTemplateResource', 'The KubeadmConfig to make for each machine.', {
        metadata: templateMetadata(e),
        spec: kubeadmConfigSpec(e),
      }),
    ),
  });
}

function clusterResourceSetSpec(e: Edition): Schema {
  const resource = struct('ResourceReference', 'An object in the same namespace whose values are manifests.', {
    kind: required(choice('ResourceKind', 'The kind of the object.', ['Secret', 'ConfigMap'])),
    name: required(upTo(253, 'The name of the object.')),
  });
  return struct('ClusterResourceSetSpec', 'What to apply, and where.', {
    clusterSelector: required(use('The Clusters in this namespace to apply to. It must not be empty.', selector)),
    resources: e.nowRequired(e.items('Where the manifests are.', resource, 100)),
    strategy: choice('ResourceSetStrategy', 'Whether later changes are applied too.', ['ApplyOnce', 'Reconcile']),
  });
}

function kindOf(kind: string, description: string, fields: Fields): KindSchema {
  return { kind, plural: `${kind.toLowerCase()}s`, namespaced: true, schema: struct(kind, description, fields) };
}

function apisOf(e: Edition): Api[] {
  const reconciled = (kind: string, description: string, spec: Schema): KindSchema =>
    kindOf(kind, description, { spec: e.nowRequired(spec), status: freeform('Written by the controller.') });
  const api = (module: string, ...kinds: KindSchema[]): Api => ({
    group: module === 'cluster' ? 'cluster.x-k8s.io' : `${module}.cluster.x-k8s.io`,
    version: e.version,
    module,
    kinds,
  });
  return [
    api(
      'cluster',
      reconciled('Cluster', 'One Kubernetes cluster. Deleting it deletes its machines.', clusterSpec(e)),
      reconciled('MachineDeployment', 'A pool of like workers.', machineDeploymentSpec(e)),
      reconciled('MachineHealthCheck', 'Has machines replaced that stay unhealthy.', machineHealthCheckSpec(e)),
    ),
    api(
      'controlplane',
      reconciled('KubeadmControlPlane', "The machines that run a cluster's API.", kubeadmControlPlaneSpec(e)),
    ),
    api(
      'bootstrap',
      kindOf('KubeadmConfigTemplate', 'How the hosts of a pool become nodes.', { spec: kubeadmConfigTemplateSpec(e) }),
    ),
    api('addons', reconciled('ClusterResourceSet', 'Manifests to apply to new clusters.', clusterResourceSetSpec(e))),
  ];
}

export const CLUSTER_API_APIS: readonly Api[] = [...apisOf(V1BETA1), ...apisOf(V1BETA2)];
