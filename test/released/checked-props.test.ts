import { ClusterApiVersion, KubeProxyMode, PodSecurityLevel } from '../../src';
import { specHash } from '../../src/core/content-name';
import { canonicalJson } from '../../src/manifests/canonical';
import { stackWithCheckedProps } from '../support/checked-props';
import { hosts, newStack, objectsOf } from '../support/stack';

// What these props write is on users' hosts, and any change to it rebuilds them. Mend the code, not the rows.

const controlPlane = (options: object) => ({ controlPlane: { hosts: hosts(11), ...options } });

/** The hash of each kubeadm spec: the control plane's, then the pools'. */
function hashesOf(stack: any): string {
  const specs = objectsOf(stack)
    .filter(({ kind }) => kind.startsWith('KubeadmCon'))
    .map((object) => (canonicalJson(object) as any).spec)
    .map((spec) => spec.kubeadmConfigSpec ?? spec.template.spec);
  return specs.map((spec) => specHash({ apiVersion: 'example.com/v1', kind: 'Any', spec })).join(' ');
}

describe.each(Object.values(ClusterApiVersion))('on %s', (clusterApiVersion) => {
  test.each([
    ['11842589', controlPlane({ oidc: { issuerUrl: 'https://id.example.com', clientId: 'kubernetes' } })],
    ['aa0ce305', controlPlane({ podSecurity: {} })],
    ['66fdbce3', controlPlane({ podSecurity: { enforce: PodSecurityLevel.RESTRICTED } })],
    ['124cd57a', { kubeletConfig: { maxPods: 200 } }],
    ['f9ec113a', { kubeProxy: KubeProxyMode.IPTABLES }],
    ['72cb2a55', { kubeProxy: KubeProxyMode.IPVS }],
    ['31b7da5e', { kubeProxy: KubeProxyMode.NFTABLES }],
    ['afdb0929', { kubeProxy: KubeProxyMode.NFTABLES, kubernetesVersion: '1.30.3' }],
    ['b2e90a44', { kubeProxy: KubeProxyMode.NONE }],
  ])('%s', (hash, props) => {
    expect(hashesOf(newStack({ clusterApiVersion, ...props }))).toBe(hash);
  });

  test('all of them together', () => {
    expect(hashesOf(stackWithCheckedProps({ clusterApiVersion }))).toBe('e9f592f0 22118af4');
  });
});
