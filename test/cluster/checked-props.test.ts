import { load } from 'js-yaml';
import { ClusterApiVersion, KubeProxyMode, NodeFile, PodSecurityLevel } from '../../src';
import { canonicalJson } from '../../src/manifests/canonical';
import { AUTHORITY, stackWithCheckedProps } from '../support/checked-props';
import { errorsOf, hosts, newStack, objectsOf } from '../support/stack';

const oidc = { issuerUrl: 'https://id.example.com', clientId: 'kubernetes' };
const stackWith = (controlPlane: object, props = {}) =>
  newStack({ controlPlane: { hosts: hosts(11, 12, 13), ...controlPlane }, ...props });

function specsOf(stack: any): any[] {
  const all: any[] = objectsOf(stack).map(canonicalJson);
  return all.flatMap(({ kind, spec }) =>
    kind === 'KubeadmConfigTemplate' ? [spec.template.spec] : (spec?.kubeadmConfigSpec ?? []),
  );
}
const textOf = (spec: any, name: string) => spec.files.find(({ path }: any) => path.includes(name)).content;
const messagesOf = (stack: any) => errorsOf(stack).map(({ message }) => message);

test.each(Object.values(ClusterApiVersion))('on %s the props combine without an error', (clusterApiVersion) => {
  const stack = stackWithCheckedProps({ clusterApiVersion }, { apiServerArgs: { 'oidc-groups-prefix': 'sso:' } });
  expect(errorsOf(stack)).toEqual([]);
  const [controlPlane, pool] = specsOf(stack);
  expect(controlPlane.clusterConfiguration.apiServer.extraArgs).toMatchObject({
    'oidc-groups-prefix': 'sso:',
    'oidc-groups-claim': 'groups',
    'admission-control-config-file': '/etc/kubernetes/pod-security/admission.yaml',
  });
  for (const { patches } of [controlPlane.initConfiguration, controlPlane.joinConfiguration, pool.joinConfiguration]) {
    expect(patches).toEqual({ directory: '/etc/kubernetes/patches' });
  }
});

test("a pool's kubeletConfig replaces the stack's key by key, and eviction keeps its other defaults", () => {
  const [controlPlane, pool] = specsOf(stackWithCheckedProps()).map((spec) => JSON.parse(textOf(spec, 'kubeletconf')));
  expect(controlPlane).toMatchObject({ maxPods: 50, systemReserved: { cpu: '500m', memory: '1Gi' } });
  expect(controlPlane.cpuManagerPolicy).toBeUndefined();
  expect(pool).toMatchObject({
    maxPods: 200,
    systemReserved: { cpu: '500m', memory: '2Gi' },
    evictionHard: { 'memory.available': '500Mi', 'nodefs.available': '10%', 'imagefs.available': '15%' },
    shutdownGracePeriod: '1m30s',
  });
});

test('an empty kubeletConfig writes nothing', () => {
  expect(objectsOf(newStack({ kubeletConfig: { evictionHard: {} } }))).toEqual(objectsOf(newStack()));
});

test('order, repeats and line ends replace no machine', () => {
  const spec = (caCertificate: string, exemptNamespaces: string[], kubeReserved: object) =>
    specsOf(
      stackWith({
        oidc: { ...oidc, caCertificate },
        podSecurity: { exemptNamespaces },
        kubeletConfig: { kubeReserved },
      }),
    );
  expect(
    spec(`\ufeff${AUTHORITY.trim().replaceAll('\n', '\r\n')}`, ['b', 'kube-system', 'a', 'b'], {
      memory: '1Gi',
      cpu: '1',
    }),
  ).toEqual(spec(AUTHORITY, ['a', 'b'], { cpu: '1', memory: '1Gi' }));
});

test('kube-system is exempt, and a namespace that looks like a number stays text', () => {
  const [spec] = specsOf(
    stackWith({ podSecurity: { enforce: PodSecurityLevel.RESTRICTED, exemptNamespaces: ['1e3'] } }),
  );
  expect((load(textOf(spec, 'admission')) as any).plugins[0].configuration).toMatchObject({
    defaults: { enforce: 'restricted', warn: 'restricted', audit: 'restricted' },
    exemptions: { namespaces: ['1e3', 'kube-system'] },
  });
});

test('nftables gets its gate only where it is off', () => {
  const script = (kubernetesVersion: string) =>
    textOf(specsOf(newStack({ kubernetesVersion, kubeProxy: KubeProxyMode.NFTABLES }))[0], 'kube-proxy');
  expect(script('1.30.3')).toContain('NFTablesProxyMode: true');
  expect(script('1.31.4')).not.toContain('NFTablesProxyMode');
});

const ownScript = NodeFile.fromText('/etc/metrics.sh', 'cat <<END\nkind: KubeProxyConfiguration\nEND\n');

test.each([
  [{ oidc, apiServerArgs: { 'oidc-client-id': 'other' } }, {}, /oidc-client-id in apiServerArgs would override oidc/],
  [{ oidc, apiServerArgs: { oidc_client_id: 'other' } }, {}, /oidc-client-id in apiServerArgs would override oidc/],
  [{ podSecurity: {}, apiServerVolumes: [{ name: 'pod-security', hostPath: '/a' }] }, {}, /volume pod-security/],
  [{ oidc: { issuerUrl: '', clientId: '' } }, {}, /empty issuerUrl/],
  [{ kubeletConfig: { cpuManagerPolicy: 'static' } }, {}, /cpuManagerPolicy=static without reservedSystemCPUs/],
  [{ kubeletConfig: { evictionHard: { 'memory.free': '1Gi' } } }, {}, /maps a signal/],
  [{ oidc: { ...oidc, caCertificate: 'ca.crt' } }, {}, /holds no PEM certificate/],
  [{ podSecurity: {}, apiServerArgs: { 'admission-control-config-file': '/a' } }, {}, /would override podSecurity/],
  [
    { podSecurity: {}, apiServerArgs: { 'disable-admission-plugins': 'PodSecurity' } },
    {},
    /would override podSecurity/,
  ],
  [{ podSecurity: { exemptNamespaces: ['team-*'] } }, {}, /"team-\*", which is no namespace's name/],
  [{ podSecurity: {} }, { kubernetesVersion: '1.24.17' }, /podSecurity needs Kubernetes 1.25/],
  [{ kubeletConfig: { maxPods: 50 } }, { kubernetesVersion: '1.24.17' }, /kubeletConfig needs Kubernetes 1.25/],
  [{ kubeletConfig: { maxPods: 50 } }, { kubeletArgs: { 'max-pods': '60' } }, /max-pods .* kubeletConfig.maxPods/],
  [
    { kubeletArgs: { 'kube-reserved': 'cpu=1' } },
    { kubeletConfig: { kubeReserved: { memory: '1Gi' } } },
    /kube-reserved/,
  ],
  [
    { kubeletConfig: { maxPods: 50 }, kubeletArgs: { config: '/etc/own.yaml' } },
    {},
    /config .* override kubeletConfig/,
  ],
  [{}, { kubeProxy: KubeProxyMode.NFTABLES, kubernetesVersion: '1.28.9' }, /NFTABLES needs Kubernetes 1.29/],
  [{ files: [ownScript] }, { kubeProxy: KubeProxyMode.IPVS }, /KubeProxyConfiguration/],
])('%j with %j is an error', (controlPlane, props, message) => {
  expect(messagesOf(stackWith(controlPlane, props))).toContainEqual(expect.stringMatching(message));
});

test('a raw flag that agrees with a prop is no clash', () => {
  const flags = { apiServerArgs: { 'oidc-client-id': 'kubernetes' }, kubeletArgs: { 'max-pods': '50' } };
  expect(messagesOf(stackWith({ oidc, kubeletConfig: { maxPods: 50 }, ...flags }))).toEqual([]);
});

test.each([
  [{ maxPods: 1.5 }, /kubeletConfig.maxPods must be a whole number/],
  [{ kubeReserved: { cpu: 1 } }, /kubeletConfig.kubeReserved must be an object whose values are strings/],
])('kubeletConfig %j is refused at the call', (kubeletConfig, message) => {
  expect(() => stackWith({ kubeletConfig })).toThrow(message);
});
