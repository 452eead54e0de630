import { ControlPlaneEndpoint, NodeFile, type PreprovisionedClusterStackProps } from '../../src';
import { hosts, newStack, objectsOf } from '../support/stack';

export const PAYLOAD = '# as the vendor wrote it\r\n{apiVersion: v1, kind: Namespace, metadata: {name: network}}\r\n';

/** A cluster as another tool writes it: plain template names, a script, and an addon with names of its own. */
export function vendorCluster(props: Partial<PreprovisionedClusterStackProps> = {}): any[] {
  const stack = newStack({
    endpoint: ControlPlaneEndpoint.loadBalancer('api.example.com'),
    clusterLabels: { cni: 'mesh' },
    files: [NodeFile.fromText('/etc/vendor/prepare.sh', '#!/bin/sh\nswapoff -a\n', { permissions: '0700' })],
    preKubeadmCommands: ['/etc/vendor/prepare.sh'],
    ...props,
  });
  stack.addWorkerPool('md-0', { hosts: hosts(21, 22) });
  stack.addWorkerPool('md-1', { hosts: hosts(31) });
  const metadata = (name: string) => ({ name, namespace: stack.namespace });
  const byName = { 'konvoy.d2iq.io/cluster-name': stack.clusterName };
  return [
    ...JSON.parse(JSON.stringify(objectsOf(stack)).replace(/-[0-9a-f]{8}"/g, '"')),
    {
      apiVersion: stack.cluster.apiVersion.replace('cluster.', 'addons.cluster.'),
      kind: 'ClusterResourceSet',
      metadata: { ...metadata(`mesh-${stack.clusterName}`), labels: byName },
      spec: {
        clusterSelector: { matchLabels: { ...byName, cni: 'mesh' } },
        resources: [{ kind: 'ConfigMap', name: 'mesh-operator' }],
      },
    },
    { apiVersion: 'v1', kind: 'ConfigMap', metadata: metadata('mesh-operator'), data: { 'operator.yaml': PAYLOAD } },
  ];
}

export function named(objects: any[], kind: string, name?: string): any {
  return objects.find((each) => each.kind === kind && (name === undefined || each.metadata.name === name));
}

export const FLUX_FLEET = `Delivery.flux({
  repositoryUrl: 'https://git.example.com/f.git', tag: 'v1', name: 'all', secretName: 'git', interval: Duration.minutes(2),
})`;

/** Three tiers of clusters, operators, devices and workloads. `DELIVERY` stands for the app's. */
export const FLEET = `
import { ApiObject, Duration } from 'cdk8s';
import {
  Checks, ControlPlaneEndpoint, Delivery, DeviceClass, DeviceSelector, ExistingCluster, FleetApp, Hosts,
  InstallerPermissions, OlmRelease, OperatorCatalog, OperatorExtension, PreprovisionedClusterStack, ResourceClaim,
  ResourceClaimTemplate, SshKey,
} from 'cdk8s-preprovisioned';

const app = new FleetApp({ delivery: DELIVERY });
new ExistingCluster(app, 'management', { kubernetesVersion: '1.33.2' });
const stack = (name: string, last: number, props: object) => new PreprovisionedClusterStack(app, name, {
  kubernetesVersion: '1.34.3',
  endpoint: ControlPlaneEndpoint.loadBalancer(name + '.example.com'),
  ssh: { user: 'konvoy' },
  controlPlane: { hosts: Hosts.of([1, 2, 3].map((host) => '192.0.2.' + (last + host))) },
  ...props,
});
const privateKey = SshKey.fromExternalSecret({ storeName: 'vault', clusterStore: true, remoteKey: 'ssh' });
const hub = stack('hub', 10, { namespace: 'clusters', ssh: { user: 'root', privateKey } });
stack('lab', 20, { namespace: 'clusters', allowPrune: true });
stack('alone', 30, { selfManaged: true });
const edge = stack('edge', 40, { management: hub });
edge.addWorkerPool('gpu', { hosts: Hosts.of(['192.0.2.51']), allowPrune: true });
Checks.of(app).enforce('version-skew');
Checks.of(edge).suppress('no-cni', 'Installed by hand.');

const gpu = new DeviceClass(edge.workload, 'gpu', { driver: 'gpu.example.com' });
const requests = [{ name: 'gpu', deviceClass: gpu, count: 2, selectors: [DeviceSelector.hasAttribute('example.com/x')] }];
const oneGpu = new ResourceClaimTemplate(edge.workload, 'one-gpu', { metadata: { namespace: 'ml' }, requests });
oneGpu.attachTo(new ApiObject(edge.workload, 'trainer', {
  apiVersion: 'v1', kind: 'Pod', metadata: { name: 'trainer', namespace: 'ml' },
  spec: { containers: [{ name: 'main', image: 'registry.example.com/trainer' }] },
}));
Checks.of(edge.workload).assumeExists({ apiVersion: 'v1', kind: 'Namespace', name: 'ml' });

const ocp = new ExistingCluster(app, 'ocp', { kubernetesVersion: '1.32.4', olm: OlmRelease.openShift('4.19') });
new ResourceClaim(ocp, 'nic', { metadata: { namespace: 'default' }, requests: [{ name: 'nic', deviceClass: DeviceClass.fromName('nic') }] });
const catalog = new OperatorCatalog(ocp, 'own', { image: 'registry.example.com/catalog:v1', pollInterval: Duration.hours(1) });
new OperatorExtension(ocp, 'widgets', {
  installNamespace: 'widgets', packageName: 'widgets', version: '1.2.3', channels: ['stable'], catalog,
  permissions: InstallerPermissions.fromRules([{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }], {
    namespaceRules: [{ apiGroups: ['apps'], resources: ['deployments'], verbs: ['create'] }],
  }),
});
new OperatorExtension(ocp, 'tools', {
  installNamespace: 'widgets', packageName: 'tools', version: '1.0.0', permissions: InstallerPermissions.clusterAdmin(),
});
app.synth();
`;

const inDefault = (name: string) => ({ name, namespace: 'default' });

export const ODD_OBJECTS = [
  // A wrong type, a field that no schema has, and a label that is a number.
  { apiVersion: 'v1', kind: 'ConfigMap', metadata: { ...inDefault('odd'), labels: { n: 1 } }, data: { a: 1 }, b: {} },
  // A required field is missing.
  { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'RoleBinding', metadata: inDefault('odd') },
  {
    apiVersion: 'cluster.x-k8s.io/v1alpha4',
    kind: 'Cluster',
    metadata: inDefault('old'),
    spec: { controlPlaneEndpoint: { host: 'api.example.com', port: 6443 } },
  },
  // Empty values and nulls that mean something.
  {
    apiVersion: 'example.com/v1',
    kind: 'Release',
    metadata: { name: 'class' },
    spec: { podSelector: {}, ingress: [], values: { limits: null } },
  },
  {
    apiVersion: 'example.com/v1',
    kind: 'Table',
    metadata: { name: 'long' },
    rows: [...Array(40).keys()].map((row) => ({ row, on: 'yes', mode: '0700' })),
  },
];
