import { ApiObject, JsonPatch } from 'cdk8s';
import { ControlPlaneEndpoint, FleetApp, NodeFile } from '../../../../src';
import { cnisOf } from '../../../../src/views/addons/cni';
import { clusters } from '../../../../src/views/clusters';
import { addonFindings, calico, isAddonFinding, kubeObject, yamlFile } from '../../../support/addon-objects';
import { findingsIn, setOf } from '../../../support/manifests';
import { hosts, newStack, objectsOf } from '../../../support/stack';

const object = (apiVersion: string, kind: string, name: string, rest: any = {}) =>
  kubeObject(apiVersion, kind, name, { ...rest, metadata: { namespace: 'kube-system', ...rest.metadata } });
const config = (name: string, data: object) => object('v1', 'ConfigMap', name, { data });
const agent = (name: string, env: object = {}, args: string[] = []) => {
  const variables = Object.entries(env).map(([key, value]) => ({ name: key, value }));
  const containers = [{ image: `registry.example.com/${name}:v1`, env: variables, args }];
  return object('apps/v1', 'DaemonSet', name, { spec: { template: { spec: { containers } } } });
};
const cilium = (data: object = {}, env: object = {}) => [config('cilium-config', data), agent('cilium', env)];
const pool = (cidr: string, data: object = {}) => cilium({ 'cluster-pool-ipv4-cidr': cidr, ...data });
const dials = (host: string, port = '6443') => ({ KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port });
const tigera = (spec: object) => kubeObject('operator.tigera.io/v1', 'Installation', 'default', { spec });
const kubeVip = (env: object) => [calico(), agent('kube-vip', { cp_enable: 'true', ...env })];
const metalLb = (kind: string, spec: object = {}, metadata = {}) =>
  object('metallb.io/v1beta1', kind, 'lb', { spec, metadata });
const lb = [calico(), metalLb('IPAddressPool', { addresses: ['192.0.2.128/25'] }, { labels: { zone: 'a' } })];
const replacing = { 'kube-proxy-replacement': 'true' };

function findings(objects: object[], skipPhases?: string[]) {
  const controlPlane = { hosts: hosts(11, 12, 13), certificateNames: ['api.example.com'] };
  const stack = newStack({ controlPlane }, new FleetApp());
  stack.addAddon('a', { manifests: [yamlFile(...objects)] });
  const skip = JsonPatch.add('/spec/kubeadmConfigSpec/initConfiguration/skipPhases', skipPhases);
  if (skipPhases) stack.controlPlane.kubeadmControlPlane.addJsonPatch(skip);
  const [inProgram, inYaml] = [addonFindings(stack), findingsIn(objectsOf(stack)).filter(isAddonFinding)].map((all) =>
    all.map(({ severity, rule }) => `${severity} ${rule}`).join(),
  );
  expect(inYaml).toBe(inProgram);
  return inProgram;
}

test.each<[string, object[], string]>([
  ["Cilium's pool on the pod range", pool('192.168.0.0/17 192.168.128.0/17'), ''],
  ["Cilium's pool among the Services", pool('10.0.0.0/8'), 'warning cni-pool'],
  ["Cilium's second pool around the hosts", pool('192.168.0.0/16 192.0.2.0/24'), 'error cni-pool'],
  ['a pool that Cilium does not use', pool('192.0.2.0/24', { ipam: 'kubernetes' }), ''],
  ['a pool of a family that is off', cilium({ 'cluster-pool-ipv6-cidr': 'fd00::/104' }), ''],
  ['native routing around the Pods', cilium({ 'ipv4-native-routing-cidr': '192.168.0.0/15' }), ''],
  ['native routing elsewhere', cilium({ 'ipv4-native-routing-cidr': '172.16.0.0/16' }), 'warning cni-pool'],
  ["Calico's service range", [tigera({ serviceCIDRs: ['10.96.0.0/12'] })], ''],
  ['another service range', [tigera({ serviceCIDRs: ['172.20.0.0/16'] })], 'warning cni-pool'],
  ['the endpoint', cilium({}, dials('192.0.2.10')), ''],
  ['a name in the certificate', cilium({}, dials('api.example.com', '443')), ''],
  ['a proxy on the node', cilium({}, dials('localhost', '7445')), ''],
  ["the API server's Service", cilium({}, dials('10.96.0.1', '443')), ''],
  ['another address', cilium({}, dials('198.51.100.10')), 'error addon-endpoint'],
  ['another port', [agent('kube-flannel-ds', dials('192.0.2.10', '8443'))], 'error addon-endpoint'],
  ['another name', cilium({}, dials('lab.example.com')), 'warning addon-endpoint'],
  ['one of three hosts', cilium({}, dials('192.0.2.11')), 'warning addon-endpoint'],
  [
    "another address in Calico's ConfigMap",
    [calico(), config('kubernetes-services-endpoint', dials('192.0.2.9'))],
    'error addon-endpoint',
  ],
  ['kube-vip on the endpoint', kubeVip({ address: '192.0.2.10', vip_interface: 'eth0' }), ''],
  ['kube-vip on another address', kubeVip({ address: '192.0.2.9' }), 'error addon-endpoint'],
  ['kube-vip for Services only', kubeVip({ address: '192.0.2.9', cp_enable: 'false' }), ''],
  ['kube-vip on another card', kubeVip({ address: '192.0.2.10', vip_interface: 'eth1' }), 'warning addon-interface'],
  ['Flannel on a second card', [agent('kube-flannel-ds', {}, ['--iface=eth1'])], ''],
  ["Flannel on other hosts' card", [agent('kube-flannel-ds', {}, ['--iface=ens192'])], 'warning addon-interface'],
  ['Cilium on cards of both forms', cilium({ devices: 'ens192,eth+' }), ''],
  [
    "MetalLB on other hosts' card",
    [...lb, metalLb('L2Advertisement', { interfaces: ['eno1'] })],
    'warning addon-interface',
  ],
  [
    "a host in kube-vip's range",
    [calico(), config('kubevip', { 'range-global': '192.0.2.13-192.0.2.20' })],
    'warning metallb-range',
  ],
  ['DHCP for kube-vip', [calico(), config('kubevip', { 'cidr-a': '0.0.0.0/32', 'cidr-b': '0.0.0.0/32' })], ''],
  ['a pool alone', lb, 'warning metallb-unadvertised'],
  ['an advertisement of all', [...lb, metalLb('L2Advertisement')], ''],
  [
    'one of another pool',
    [...lb, metalLb('L2Advertisement', { ipAddressPools: ['x'] })],
    'warning metallb-unadvertised',
  ],
  [
    'one that selects it',
    [...lb, metalLb('L2Advertisement', { ipAddressPoolSelectors: [{ matchLabels: { zone: 'a' } }] })],
    '',
  ],
  [
    'one in another namespace',
    [...lb, metalLb('L2Advertisement', {}, { namespace: 'default' })],
    'warning metallb-unadvertised',
  ],
  ['BGP without a peer', [...lb, metalLb('BGPAdvertisement')], 'warning metallb-unadvertised'],
  ['BGP with a peer', [...lb, metalLb('BGPAdvertisement'), metalLb('BGPPeer')], ''],
  ['Calico and Cilium', [calico(), ...cilium()], 'warning two-cnis'],
  ['two DaemonSets of one CNI', [...cilium(), agent('cilium-envoy')], ''],
  ['Cilium chained to Calico', [calico(), ...cilium({ 'cni-chaining-mode': 'generic-veth' })], ''],
  ['two CNIs under Multus', [calico(), ...cilium(), agent('kube-multus-ds')], ''],
  ['a replacement beside kube-proxy', cilium(replacing), ''],
])('%s', (_, objects, expected) => expect(findings(objects)).toBe(expected));

const bpf = tigera({ calicoNetwork: { linuxDataplane: 'BPF' } });

test.each<[string, object[], string]>([
  ['Cilium replaces it', cilium(replacing, dials('192.0.2.10')), ''],
  ['Cilium is not told the endpoint', cilium(replacing), 'error no-kube-proxy'],
  ['Cilium does not replace it', cilium({}, dials('192.0.2.10')), 'error no-kube-proxy'],
  ['Flannel cannot replace it', [agent('kube-flannel-ds')], 'error no-kube-proxy'],
  ['Calico replaces it', [bpf, config('kubernetes-services-endpoint', dials('192.0.2.10'))], ''],
  ['Calico is not told the endpoint', [bpf], 'error no-kube-proxy'],
  ['an addon brings it', [calico(), agent('kube-proxy')], ''],
  ['a chart may replace it', [object('helm.cattle.io/v1', 'HelmChart', 'cilium')], ''],
])('without kube-proxy, %s', (_, objects, expected) => expect(findings(objects, ['addon/kube-proxy'])).toBe(expected));

test('a cluster has the CNI of each HelmChartProxy that selects it', () => {
  const stack = newStack({ clusterLabels: { tier: 'gold' } });
  for (const [chartName, tier] of [
    ['tigera-operator', 'gold'],
    ['cilium', 'silver'],
  ]) {
    const spec = { chartName, clusterSelector: { matchLabels: { tier } } };
    new ApiObject(stack, tier, kubeObject('addons.cluster.x-k8s.io/v1alpha1', 'HelmChartProxy', tier, { spec }));
  }
  const set = setOf(objectsOf(stack));
  expect(cnisOf(set, clusters(set)[0])).toMatchObject([{ name: 'calico', isReadable: false }]);
});

test.each([
  ['192.0.2.10', []],
  ['192.0.2.9', ['spec.kubeadmConfigSpec.files[0].content']],
])('a static Pod of kube-vip on %s', (address, fields) => {
  const { spec } = agent('kube-vip', { cp_enable: 'true', address }).spec.template;
  const pod = JSON.stringify(object('v1', 'Pod', 'kube-vip', { spec }));
  const files = [NodeFile.fromText('/etc/kubernetes/manifests/kube-vip.yaml', pod)];
  const stack = newStack({
    endpoint: ControlPlaneEndpoint.loadBalancer('192.0.2.10'),
    controlPlane: { hosts: hosts(11), files },
  });
  expect(addonFindings(stack).flatMap(({ rule, field }) => (rule === 'addon-endpoint' ? field : []))).toEqual(fields);
});
