import { ApiObject, JsonPatch } from 'cdk8s';
import { Checks, ControlPlaneEndpoint, FleetApp, PreprovisionedClusterStack } from '../../../../src';
import { runRules } from '../../../../src/checks/engine';
import { loadManifests } from '../../../../src/trees/load';
import {
  addonFindings,
  calico,
  configMap,
  isAddonFinding,
  kubeObject,
  secret,
  yamlFile,
} from '../../../support/addon-objects';
import { findingsIn } from '../../../support/manifests';
import { errorsOf, hosts, newStack, objectsOf } from '../../../support/stack';
import { describeUpstream, upstream } from '../../../support/upstream';

const brief = (findings: readonly { rule: string; severity: string }[]) =>
  findings.filter(isAddonFinding).map(({ severity, rule }) => `${severity} ${rule}`);

function withAddon(...objects: object[]) {
  const stack = newStack({}, new FleetApp());
  return { stack, addon: stack.addAddon('a', { manifests: [yamlFile(...objects)] }) };
}

const inNamespace = (apiVersion: string, kind: string, name: string, rest: any) =>
  kubeObject(apiVersion, kind, name, { ...rest, metadata: { namespace: 'kube-system', ...rest.metadata } });
const daemonSet = (name: string, spec: object) =>
  inNamespace('apps/v1', 'DaemonSet', name, { spec: { template: { spec } } });
const calicoNode = (value: string) =>
  daemonSet('calico-node', { containers: [{ env: [{ name: 'CALICO_IPV4POOL_CIDR', value }] }] });
const cniFolder = { volumes: [{ hostPath: { path: '/etc/cni/net.d' } }] };
const ipPool = (spec: object) => kubeObject('crd.projectcalico.org/v1', 'IPPool', 'more', { spec });
const flannel = (network: string) =>
  inNamespace('v1', 'ConfigMap', 'flannel', { data: { 'net-conf.json': JSON.stringify({ Network: network }) } });
const metalLb = (...addresses: string[]) =>
  inNamespace('metallb.io/v1beta1', 'IPAddressPool', 'lb', { spec: { addresses } });
const advertisement = inNamespace('metallb.io/v1beta1', 'L2Advertisement', 'all', {});
const oldMetalLb = (range: string) =>
  inNamespace('v1', 'ConfigMap', 'config', { data: { config: `address-pools:\n- addresses: [${range}]\n` } });
const hook = (when: string) =>
  inNamespace('batch/v1', 'Job', 'job', { metadata: { annotations: { 'helm.sh/hook': when } } });

test.each<[string, object[], string[]]>([
  ['no CNI', [configMap('a')], ['warning no-cni']],
  ["Calico's operator alone", [inNamespace('apps/v1', 'Deployment', 'tigera-operator', {})], ['warning no-cni']],
  ['Multus alone', [daemonSet('kube-multus', cniFolder)], ['warning no-cni']],
  ['a CNI known by its name', [daemonSet('cilium', {})], []],
  ['a CNI known by what it mounts', [daemonSet('net', cniFolder)], []],
  ['a pool inside the pod range', [calico('192.168.128.0/17')], []],
  ['a pool wider than the pod range', [calico('192.168.0.0/15')], ['error cni-pool']],
  ['a pool of the other family', [calico('::/120')], ['error cni-pool']],
  ["calico-node's pool outside", [calicoNode('10.244.0.0/16')], ['error cni-pool']],
  ["calico-node's pool inside", [calicoNode('192.168.0.0/16')], []],
])('%s', (_, objects, expected) => expectFindings(objects, expected));

test.each<[string, object[], string[]]>([
  ['a further pool outside', [ipPool({ cidr: '10.1.0.0/16' })], ['warning cni-pool']],
  ['a pool for load balancers', [ipPool({ cidr: '10.1.0.0/16', allowedUses: ['LoadBalancer'] })], []],
  ['a disabled pool', [ipPool({ cidr: '10.1.0.0/16', disabled: true })], []],
  ["Flannel's own default", [flannel('10.244.0.0/16')], ['error cni-pool']],
  ['Flannel around the pod range', [flannel('192.168.0.0/15')], []],
  ['Flannel on the pod range', [flannel('192.168.0.0/16')], []],
  ['ranges on either side of the hosts', [metalLb('192.0.2.1-192.0.2.9', '192.0.2.14 - 192.0.2.20', '::/64')], []],
  ['a range that starts at a host', [metalLb('192.0.2.13-192.0.2.20')], ['error metallb-range']],
  ['a range that ends at the virtual IP', [metalLb('192.0.2.1-192.0.2.10')], ['error metallb-range']],
  ['a block among the Services', [metalLb('10.96.1.0/24')], ['error metallb-range']],
  ['a shortened range', [metalLb('192.0.2.200-250')], ['error metallb-range']],
  ["a host in MetalLB's old ConfigMap", [oldMetalLb('192.0.2.0/28')], ['error metallb-range']],
  ['ranges that overlap', [metalLb('192.0.2.128/25', '192.0.2.99-192.0.2.128')], ['error metallb-overlap']],
  ['one pool written twice', [metalLb('192.0.2.128/25'), metalLb('192.0.2.128/25')], []],
  ['ranges that touch', [metalLb('192.0.2.128/25', '192.0.2.99-192.0.2.127')], []],
  ['an object with no namespace', [kubeObject('v1', 'ServiceAccount', 'a')], ['error addon-payload']],
  ['a Secret with no namespace', [kubeObject('v1', 'Secret', 'a')], ['error addon-payload']],
  ['an object with no name', [{ apiVersion: 'v1', kind: 'Namespace' }], ['error addon-payload']],
  ['an encrypted object', [{ ...secret('a', 'ENC[x]'), sops: {} }], ['error addon-payload']],
  ['two versions of an object', [configMap('a', '1'), configMap('a', '2')], ['error addon-duplicate']],
  ['a version that only adds', [configMap('a'), { ...configMap('a'), immutable: false }], ['warning addon-duplicate']],
  ['the same object twice', [configMap('a'), configMap('a')], []],
  ['a hook that uninstalls', [hook('pre-delete')], ['error addon-helm-hook']],
  ['a hook that installs', [hook('post-install,post-upgrade')], []],
  ['an object that client-side apply takes', [configMap('a', 'x'.repeat(260_000))], []],
])('beside a CNI, %s', (_, objects, expected) => expectFindings([calico(), ...objects, advertisement], expected));

/** A program and its YAML must get the same findings. */
function expectFindings(objects: object[], expected: string[]) {
  const { stack } = withAddon(...objects);
  expect(brief(addonFindings(stack))).toEqual(expected);
  expect(brief(findingsIn(objectsOf(stack)))).toEqual(expected);
}

test('an object too large for client-side apply is a warning, but not in a fleet, which applies server-side', () => {
  const { stack } = withAddon(calico(), configMap('a', 'x'.repeat(263_000)));
  expect(brief(findingsIn(objectsOf(stack)))).toEqual(['warning addon-size']);
  expect(addonFindings(stack)).toEqual([]);
});

test('a payload that is no object is an error in a program, and a warning in a file that may yet be filled in', () => {
  const { stack, addon } = withAddon(calico());
  addon.payloads[0].addJsonPatch(JsonPatch.add('/data/values.yaml', 'replicas: 2'));
  expect(brief(addonFindings(stack))).toEqual(['error addon-payload']);
  expect(brief(findingsIn(objectsOf(stack)))).toEqual(['warning addon-payload']);
});

test('an addon whose selector misses its own cluster is an error', () => {
  const findings = (tier: string) => {
    const stack = newStack({ clusterLabels: { tier: 'gold' } });
    stack.addAddon('cni', { manifests: [yamlFile(calico())], clusterSelector: { tier } });
    return errorsOf(stack).map(({ rule }) => rule);
  };
  expect([findings('gould'), findings('gold')]).toEqual([['selector-matches-nothing'], []]);
});

test("a finding names the line in the addon's file", () => {
  const [{ message }] = addonFindings(withAddon(configMap('a'), calico('10.0.0.0/8')).stack);
  expect(message).toMatch(/^Installation default \(.*addon\.yaml:14\): The pool 10.0.0.0\/8 is not within 192.168/);
});

test('a patched payload is judged as patched', () => {
  const { stack, addon } = withAddon(calico());
  addon.payloads[0].addJsonPatch(JsonPatch.replace('/data/manifests.yaml', 'a: [1'));
  expect(brief(addonFindings(stack))).toEqual(['error addon-payload']);
  addon.payloads[0].addJsonPatch(JsonPatch.replace('/data/manifests.yaml', JSON.stringify([calico('10.0.0.0/8')])));
  expect(brief(addonFindings(stack))).toEqual(['error cni-pool']);
});

test.each(['List', 'SecretList'])('a %s in a payload is refused, and still searched for credentials', (kind) => {
  const { stack, addon } = withAddon(calico());
  const list = { apiVersion: 'v1', kind, items: [secret('a', 'correct-horse-battery')] };
  addon.payloads[0].addJsonPatch(JsonPatch.add('/data/list.yaml', JSON.stringify(list)));
  const findings = () => errorsOf(stack).map(({ rule, message }) => `${rule} ${message}`);
  expect(findings()).toContainEqual(expect.stringMatching(/^plain-text-secret/));
  Checks.of(stack).suppress('plain-text-secret', 'The value is made up.');
  expect(findings()).toEqual([expect.stringMatching(/^addon-payload .*does not unpack a List/)]);
});

test('an object that no ConfigMap can hold is one finding', () => {
  const { stack } = withAddon(calico(), configMap('a', 'x'.repeat(1_050_000)));
  expect(Checks.of(stack).run()).toMatchObject([{ severity: 'error', object: { name: 'prod-a-part-2' } }]);
});

test('a Secret of another type is refused', () => {
  const { stack, addon } = withAddon(calico(), secret('a', 'x'));
  expect(addonFindings(stack)).toEqual([]);
  addon.payloads[1].addJsonPatch(JsonPatch.remove('/type'));
  expect(brief(addonFindings(stack))).toEqual(['error addon-secret-type']);
});

test("what is under workload counts, and another cluster's hosts do, but not its addons", () => {
  const { stack } = withAddon(calico());
  const lab = new PreprovisionedClusterStack(stack.node.root, 'lab', {
    kubernetesVersion: '1.34.3',
    endpoint: ControlPlaneEndpoint.loadBalancer('lab.example.com'),
    ssh: { user: 'konvoy' },
    controlPlane: { hosts: hosts(31) },
  });
  new ApiObject(stack.workload, 'l2', advertisement);
  new ApiObject(stack.workload, 'lb', metalLb('192.0.2.30/31'));
  expect(addonFindings(stack)).toMatchObject([
    { rule: 'metallb-range', field: 'spec.addresses[0]', message: expect.stringContaining('lab-control-plane') },
    { rule: 'no-cni', object: { name: 'lab' } },
  ]);
  Checks.of(lab.workload).assumeExists({ apiVersion: 'apps/v1', kind: 'DaemonSet', name: 'cilium' });
  expect(brief(addonFindings(stack))).toEqual(['error metallb-range']);
});

test("a chart of Cluster API's Helm provider counts as a CNI", () => {
  const stack = newStack();
  new ApiObject(
    stack,
    'cni',
    kubeObject('addons.cluster.x-k8s.io/v1alpha1', 'HelmChartProxy', 'net', { spec: { chartName: 'cilium' } }),
  );
  expect(addonFindings(stack)).toEqual([]);
});

describeUpstream("the vendor's bundles, whose payloads are cut out", () => {
  test.each(['nkp-2.17-bundle.yaml', 'nkp-2.17-bundle-virtual-ip.yaml'])('%s is only said to be unread', (file) => {
    const { findings } = runRules(loadManifests([upstream('konvoy', file)]).manifests);
    expect([...new Set(brief(findings))]).toEqual(['warning addon-payload']);
  });
});
