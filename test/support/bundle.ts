import { ClusterApiVersion } from '../../src';
import type { Finding } from '../../src/checks/rule';
import { put } from '../../src/manifests/canonical/edit';
import { findingsIn } from './manifests';
import { hosts, newStack, objectsOf } from './stack';

export const API_VERSIONS = [ClusterApiVersion.V1BETA1, ClusterApiVersion.V1BETA2];

/** The objects of a sound cluster with one pool, health checks and a resource set, to be edited as plain JSON. */
export function soundBundle(clusterApiVersion = ClusterApiVersion.V1BETA1) {
  const stack = newStack({
    clusterApiVersion,
    clusterLabels: { tier: 'gold' },
    podCidrs: ['172.16.0.0/16'],
    serviceCidrs: ['10.96.0.0/12'],
  });
  stack.addWorkerPool('general', { hosts: hosts(21, 22), healthCheck: {} });
  const all: any[] = JSON.parse(JSON.stringify(objectsOf(stack)));
  const of = (kind: string, index = 0) => all.filter((each) => each.kind === kind)[index];
  all.push(
    { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'calico' }, data: {} },
    {
      apiVersion: of('Cluster').apiVersion.replace(/^/, 'addons.'),
      kind: 'ClusterResourceSet',
      metadata: { name: 'calico' },
      spec: { clusterSelector: { matchLabels: { tier: 'gold' } }, resources: [{ kind: 'ConfigMap', name: 'calico' }] },
    },
  );
  return {
    all,
    isV1beta2: clusterApiVersion === ClusterApiVersion.V1BETA2,
    cluster: of('Cluster'),
    infrastructure: of('PreprovisionedCluster'),
    controlPlane: of('KubeadmControlPlane'),
    kubeadm: of('KubeadmControlPlane').spec.kubeadmConfigSpec,
    masters: of('PreprovisionedInventory'),
    pool: of('MachineDeployment'),
    poolTemplate: of('PreprovisionedMachineTemplate', 1),
    poolKubeadm: of('KubeadmConfigTemplate').spec.template.spec,
    workers: of('PreprovisionedInventory', 1),
    healthCheck: of('MachineHealthCheck'),
    resourceSet: of('ClusterResourceSet'),
  };
}

export type Bundle = ReturnType<typeof soundBundle>;

/** Sets a field, which has a second spelling where v1beta2 moved it. */
export function set(object: any, field: string | [v1beta1: string, v1beta2: string], value: unknown): void {
  put(object, typeof field === 'string' ? field : field[Number(object.apiVersion.endsWith('v1beta2'))], value);
}

export function setEndpoint({ cluster, infrastructure }: Bundle, host: string, isVirtualIp = true): void {
  for (const { spec } of [cluster, infrastructure]) spec.controlPlaneEndpoint.host = host;
  if (!isVirtualIp) delete infrastructure.spec.virtualIP;
}

/** Replaces the flags at a field of a kubeadm spec, as a map or as v1beta2's list. */
export function setFlags({ isV1beta2 }: Bundle, spec: any, field: string, flags: Record<string, string>): void {
  put(spec, field, isV1beta2 ? Object.entries(flags).map(([name, value]) => ({ name, value })) : flags);
}

/** The findings, but for the reminder to install a CNI, which these bundles do not need. */
export function findingsOf({ all }: Bundle): Finding[] {
  return findingsIn(all).filter(({ rule }) => rule !== 'no-cni');
}
