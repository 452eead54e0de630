import { ClusterApiVersion } from '../../src';
import { put } from '../../src/manifests/canonical/edit';
import { BUILT_IN_UPDATES, EXTENSION_UPDATES } from '../support/immutable-cases';
import { changesBetween, cluster, edited } from '../support/plan';

const KUBEADM = 'spec.kubeadmConfigSpec';
const resourceSet = {
  apiVersion: 'addons.cluster.x-k8s.io/v1beta1',
  kind: 'ClusterResourceSet',
  metadata: { name: 'cni' },
  spec: { clusterSelector: { matchLabels: { cni: 'calico' } }, resources: [{ kind: 'ConfigMap', name: 'cni' }] },
};
const base = [...cluster({}, { healthCheck: {} }), resourceSet];

function impactOf(objects: any[], kind: string, field: string, value: unknown) {
  const changes = changesBetween(
    objects,
    edited(objects, kind, (object) => put(object, field, value)),
  );
  return changes.find(({ object }) => object.kind === kind)?.impact;
}

test.each([...BUILT_IN_UPDATES, ...Object.values(EXTENSION_UPDATES).flat()])(
  'a change to a $name is rejected: $refused',
  ({ before, after, refused }) => {
    expect(changesBetween([before], [after]).map(({ impact }) => impact === 'rejected')).toEqual([refused]);
  },
);

test.each([
  ['KubeadmControlPlane', `${KUBEADM}.clusterConfiguration.networking.podSubnet`, '172.20.0.0/16'],
  ['KubeadmControlPlane', `${KUBEADM}.clusterConfiguration.controlPlaneEndpoint`, 'api.example.com:6443'],
  ['KubeadmControlPlane', `${KUBEADM}.clusterConfiguration.clusterName`, 'other'],
  ['KubeadmControlPlane', `${KUBEADM}.clusterConfiguration.kubernetesVersion`, 'v1.34.3'],
  ['KubeadmControlPlane', `${KUBEADM}.clusterConfiguration.certificatesDir`, '/pki'],
  ['KubeadmControlPlane', `${KUBEADM}.clusterConfiguration.etcd.external.endpoints`, ['https://192.0.2.5:2379']],
  ['KubeadmControlPlane', 'spec.machineTemplate.infrastructureRef.namespace', 'other'],
  ['MachineDeployment', 'spec.clusterName', 'other'],
  ['MachineHealthCheck', 'spec.clusterName', 'other'],
  ['ClusterResourceSet', 'spec.strategy', 'Reconcile'],
  ['ClusterResourceSet', 'spec.clusterSelector.matchLabels.cni', 'cilium'],
  ['Cluster', 'spec.controlPlaneRef', null],
  ['Cluster', 'spec.infrastructureRef', null],
])("a webhook refuses a new value in a %s's %s", (kind, field, value) => {
  expect(impactOf(base, kind, field, value)).toBe('rejected');
});

test.each([
  [`${KUBEADM}.format`, 'ignition', 'rejected'],
  [`${KUBEADM}.mounts`, [['a', '/a']], 'rejected'],
  [`${KUBEADM}.diskSetup.partitions`, [{ device: '/dev/sdb' }], 'rejected'],
  [`${KUBEADM}.initConfiguration.localAPIEndpoint.bindPort`, 8443, 'rejected'],
  [`${KUBEADM}.joinConfiguration.caCertPath`, '/ca.crt', 'rejected'],
  ['spec.machineTemplate.infrastructureRef.kind', 'OtherTemplate', 'rejected'],
  [`${KUBEADM}.joinConfiguration.nodeRegistration.name`, 'node', 'rollout'],
])('a new %s rolls in v1beta1, and v1alpha4 has its own answer', (field, value, impact) => {
  const old = edited(base, 'KubeadmControlPlane', (o) => (o.apiVersion = 'controlplane.cluster.x-k8s.io/v1alpha4'));
  expect(impactOf(base, 'KubeadmControlPlane', field, value)).toBe('rollout');
  expect(impactOf(old, 'KubeadmControlPlane', field, value)).toBe(impact);
});

test('v1beta2 has the same frozen fields', () => {
  const objects = cluster({ clusterApiVersion: ClusterApiVersion.V1BETA2 });
  expect(impactOf(objects, 'KubeadmControlPlane', `${KUBEADM}.clusterConfiguration.certificatesDir`, '/pki')).toBe(
    'rejected',
  );
});

test('a hashed claim template takes a new spec under a new name', () => {
  const { before, after } = BUILT_IN_UPDATES.find(({ name }) => name === "ResourceClaimTemplate's spec")!;
  const named = (object: object, name: string) => [{ ...object, metadata: { name } }];
  expect(changesBetween(named(before, 'gpu-0a1b2c3d'), named(after, 'gpu-4e5f6a7b'))).toMatchObject([
    { impact: 'safe', object: { name: 'gpu-4e5f6a7b' }, message: expect.stringContaining('It was gpu-0a1b2c3d') },
  ]);
});
