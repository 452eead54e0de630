import { ApiObject, App } from 'cdk8s';
import { AddonChart, Checks, ControlPlaneEndpoint, Hosts, PreprovisionedClusterStack } from '../../../src';

function findings(rule: string, { version = '1.34.3', controlPlane = {}, pool = {}, cni }: any) {
  const app = new App();
  const stack = new PreprovisionedClusterStack(app, 'prod', {
    kubernetesVersion: version,
    endpoint: ControlPlaneEndpoint.loadBalancer('api.example.com'),
    ssh: { user: 'konvoy' },
    controlPlane: { hosts: Hosts.between('192.0.2.11', '192.0.2.14'), ...controlPlane },
  });
  stack.addWorkerPool('general', { hosts: Hosts.between('192.0.2.21', '192.0.2.23'), ...pool });
  if (cni) {
    const chart = new AddonChart('cni', { namespace: 'kube-system' });
    cni.forEach((object: any, index: number) => new ApiObject(chart, `o${index}`, object));
    stack.addAddon('cni', { charts: [chart] });
  }
  return Checks.of(app)
    .run()
    .filter((each) => each.rule === rule);
}

const severities = (rule: string, setup: object) =>
  findings(rule, setup)
    .map(({ severity }) => severity)
    .join();
const api = (apiServerArgs: object) => ({ controlPlane: { apiServerArgs } });
const manager = (controllerManagerArgs: object) => ({ controlPlane: { controllerManagerArgs } });

test.each([
  ['1.30.3', 'MultiCIDRServiceAllocator', '', 'error'],
  ['1.30.3', 'MultiCIDRServiceAllocator', 'networking.k8s.io/v1alpha1', ''],
  ['1.31.4', 'MultiCIDRServiceAllocator', 'networking.k8s.io/v1alpha1=true', 'error'],
  ['1.31.4', 'MultiCIDRServiceAllocator', 'api/beta=true', ''],
  ['1.33.4', 'MultiCIDRServiceAllocator', '', ''],
  ['1.34.3', 'CoordinatedLeaderElection', 'api/all=true', ''],
  ['1.34.3', 'CoordinatedLeaderElection', 'api/all=true,coordination.k8s.io/v1beta1=false', 'error'],
  ['1.34.3', 'CoordinatedLeaderElection', 'coordination.k8s.io/v1beta1/leasecandidates=true', ''],
  ['1.34.3', 'MutatingAdmissionPolicy', '', 'warning'],
])('on %s, the gate %s with runtime-config "%s"', (version, gate, apis, expected) => {
  const flags = { 'feature-gates': `${gate}=true`, ...(apis ? { 'runtime-config': apis } : {}) };
  expect(severities('refused-gate', { version, ...api(flags) })).toBe(expected);
});

test.each([
  [api({ 'anonymous-auth': 'false' }), 'warning'],
  [api({ 'anonymous-auth': 'true', 'bind-address': '0.0.0.0', 'authorization-mode': 'RBAC,Node' }), ''],
  [api({ 'authorization-mode': 'RBAC' }), 'warning'],
  [api({ 'authorization-mode': 'Node' }), 'warning'],
  [api({ 'bind-address': '127.0.0.1' }), 'warning'],
  [api({ 'allow-privileged': 'false', 'enable-bootstrap-token-auth': 'false' }), 'warning,warning'],
  [manager({ controllers: '*,-ttl' }), 'warning'],
  [manager({ controllers: 'bootstrapsigner' }), 'warning'],
  [manager({ controllers: '*,bootstrap-signer-controller', 'bind-address': '127.0.0.1' }), ''],
  [manager({ 'leader-elect': 'false' }), 'warning'],
  [{ pool: { kubeletArgs: { 'node-ip': '192.0.2.21', 'hostname-override': 'a' } } }, 'warning,warning'],
  [{ pool: { kubeletArgs: { 'node-ip': '192.0.2.21' }, replicas: 1 } }, ''],
  [{ pool: { kubeletArgs: { 'node-ip': '::', 'hostname-override': '{{ ds.meta_data.hostname }}' } } }, ''],
])('harmful-flag on %j', (setup, expected) => expect(severities('harmful-flag', setup)).toBe(expected));

const daemonSet = (name: string) => ({ apiVersion: 'apps/v1', kind: 'DaemonSet', metadata: { name }, spec: {} });
const cilium = (data: object) => [
  daemonSet('cilium'),
  { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'cilium-config' }, data },
];
const ownPool = (size: string) =>
  cilium({ 'cluster-pool-ipv4-cidr': '192.168.0.0/16', 'cluster-pool-ipv4-mask-size': size });
const dense = { kubeletConfig: { maxPods: 300 } };

test.each([
  ['Flannel', { pool: dense, cni: [daemonSet('kube-flannel')] }, 'warning'],
  ['a flag', { pool: { kubeletArgs: { 'max-pods': '300' } } }, 'warning'],
  ['a number that fits', { pool: { kubeletConfig: { maxPods: 250 } } }, ''],
  ['larger blocks', { pool: dense, ...manager({ 'node-cidr-mask-size': '23' }) }, ''],
  ['Calico', { pool: dense, cni: [daemonSet('calico-node')] }, ''],
  ["Cilium on Kubernetes' blocks", { pool: dense, cni: cilium({ ipam: 'kubernetes' }) }, 'warning'],
  ['Cilium with small blocks', { pool: dense, cni: ownPool('24') }, 'warning'],
  ['Cilium with large blocks', { pool: dense, cni: ownPool('22') }, ''],
])('too-many-pods with %s', (_, setup, expected) => expect(severities('too-many-pods', setup)).toBe(expected));

test.each(['1.29.9', '1.34.3'])("on %s, a kubelet's limit is told in the names of its fields", (version) => {
  const pool = { kubeletConfig: { imageGcHighThresholdPercent: 70 } };
  expect(findings('invalid-file', { version, pool })).toMatchObject([
    {
      message: expect.stringContaining(
        'imageGCLowThresholdPercent=80 (the default) with imageGCHighThresholdPercent=70',
      ),
      fix: 'Make imageGCHighThresholdPercent more than imageGCLowThresholdPercent.',
    },
  ]);
});

test("a finding names the entry of a kubelet's map that is wrong", () => {
  const pool = { kubeletConfig: { systemReserved: { cpu: '1', memory: '1GB' } } };
  expect(findings('invalid-file', { pool })).toMatchObject([
    { message: expect.stringContaining('systemReserved.memory:') },
  ]);
});

test('static CPUs in a flag, with only memory reserved in the file, give one finding', () => {
  const pool = { kubeletArgs: { 'cpu-manager-policy': 'static' }, kubeletConfig: { kubeReserved: { memory: '1Gi' } } };
  expect(['refused-flag', 'invalid-file'].map((rule) => severities(rule, { pool }))).toEqual(['error', '']);
});
