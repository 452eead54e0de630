import { ClusterApiVersion, KubeProxyMode, NodeFile } from '../../src';
import { AUTHORITY, stackWithCheckedProps } from '../support/checked-props';
import { objectsIn } from '../support/examples';
import { hosts, newStack, objectsOf } from '../support/stack';
import { adopted, bundleOf, changesBetween } from './adopted';

function sourceFor(objects: any[]): string {
  const bundle = bundleOf(objects);
  const { dist, source } = adopted(bundle);
  expect(changesBetween(bundle, dist)).toEqual([]);
  expect(objectsIn(dist)).toHaveLength(objects.length);
  return source;
}

test.each([
  [ClusterApiVersion.V1BETA1, KubeProxyMode.NFTABLES],
  [ClusterApiVersion.V1BETA2, KubeProxyMode.NONE],
])('a %s cluster with kube-proxy %s comes back as props', (clusterApiVersion, kubeProxy) => {
  const source = sourceFor(objectsOf(stackWithCheckedProps({ clusterApiVersion, kubeProxy })));
  expect(source).not.toMatch(/JsonPatch|specHash|NodeFile|Args|nodefs/);
  expect(source).toContain(`kubeProxy: KubeProxyMode.${kubeProxy.toUpperCase()}`);
  expect(source).toContain('enforce: PodSecurityLevel.BASELINE');
  expect(source).toContain('shutdownGracePeriod: Duration.seconds(90)');
});

test('raw OIDC flags become the prop, and an authority at another path stays a file', () => {
  const path = '/etc/kubernetes/pki/sso.crt';
  const apiServerArgs = { 'oidc-issuer-url': 'https://id.example.com', 'oidc-client-id': 'k', 'oidc-ca-file': path };
  const controlPlane = { hosts: hosts(11), apiServerArgs, files: [NodeFile.fromText(path, AUTHORITY)] };
  const source = sourceFor(objectsOf(newStack({ controlPlane })));
  expect(source).toContain("oidc: { issuerUrl: 'https://id.example.com', clientId: 'k' }");
  expect(source).toContain(`apiServerArgs: { 'oidc-ca-file': '${path}' }`);
});

test('files that were edited by hand stay files', () => {
  const text = JSON.stringify(objectsOf(stackWithCheckedProps()))
    .replaceAll('maxPods', 'podsPerCore')
    .replace('exemptions:', 'exemptions: # ours')
    .replace('mode: nftables', 'mode: nftables # ours');
  expect(sourceFor(JSON.parse(text))).not.toMatch(/kubeletConfig:|podSecurity:|kubeProxy:/);
});
