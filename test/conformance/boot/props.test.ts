import { load } from 'js-yaml';
import { ClusterApiVersion, KubeProxyMode } from '../../../src';
import { BootNode } from '../../support/boot';
import { OidcIssuer } from '../../support/boot/oidc-issuer';
import { TOOLS } from '../../support/boot/scratch-host';
import { stackWithCheckedProps } from '../../support/checked-props';
import { accepted, eventually, RELEASES } from '../../support/control-plane';
import { objectsOf } from '../../support/stack';

const issuer = new OidcIssuer();
const KUBE_PROXY = '/apis/apps/v1/namespaces/kube-system/daemonsets/kube-proxy';

// Both Cluster API versions give kubeadm the same settings, as test/released/checked-props.test.ts shows.
describe.each([
  ['1.30', ClusterApiVersion.V1BETA1],
  ['1.34', ClusterApiVersion.V1BETA2],
])('Kubernetes %s with every checked prop', (minor, clusterApiVersion) => {
  const oidc = {
    issuerUrl: issuer.url,
    clientId: 'kubernetes',
    usernameClaim: 'email',
    groupsClaim: 'groups',
    caCertificate: issuer.certificate,
  };
  const cluster = (kubeProxy = KubeProxyMode.NONE) =>
    objectsOf(stackWithCheckedProps({ kubernetesVersion: RELEASES[minor], clusterApiVersion, kubeProxy }, { oidc }));
  let node: BootNode;
  let stopIssuer: (() => void) | undefined;

  beforeAll(async () => {
    node = new BootNode(minor);
    expect(await node.render(cluster())).toBeUndefined();
    stopIssuer = await issuer.serveOn(node.host);
    expect(await node.boot(cluster())).toBeUndefined();
  }, 900_000);
  afterAll(() => (stopIssuer?.(), node.stop()));

  test("a token of the issuer's is accepted, and one for another client is not", async () => {
    const review = (aud: string) => {
      const token = issuer.token({ aud, sub: '1', email: 'user@example.com', groups: ['platform'] });
      return node.request('POST', '/apis/authentication.k8s.io/v1/selfsubjectreviews', {}, token);
    };
    // The API server fetches the issuer's keys in the background.
    await eventually('the token', async () => (await review('kubernetes')).ok, 60_000);
    expect(accepted(await review('kubernetes')).status.userInfo).toMatchObject({
      username: 'user@example.com',
      groups: ['platform', 'system:authenticated'],
    });
    expect((await review('other')).status).toBe(401);
  });

  test('a privileged Pod is refused, except in kube-system and an exempt namespace', async () => {
    accepted(await node.request('POST', '/api/v1/namespaces', { metadata: { name: 'drivers' } }));
    const create = async (namespace: string, privileged: boolean) => {
      const root = `/api/v1/namespaces/${namespace}`;
      await eventually('the account', async () => (await node.request('GET', `${root}/serviceaccounts/default`)).ok);
      const containers = [{ name: 'a', image: 'example.com/a', securityContext: { privileged } }];
      return node.request('POST', `${root}/pods`, { metadata: { name: 'a' }, spec: { containers } });
    };
    expect((await create('default', true)).body.message).toMatch(/violates PodSecurity "baseline:latest"/);
    accepted(await create('default', false));
    accepted(await create('kube-system', true));
    accepted(await create('drivers', true));
  });

  test('a Secret is encrypted in etcd, where a ConfigMap is not', async () => {
    const stored = async (resource: string, body: object) => {
      accepted(
        await node.request('POST', `/api/v1/namespaces/default/${resource}`, { metadata: { name: 'a' }, ...body }),
      );
      const pki = '/etc/kubernetes/pki';
      const login = [
        `--cacert=${pki}/etcd/ca.crt`,
        `--cert=${pki}/apiserver-etcd-client.crt`,
        `--key=${pki}/apiserver-etcd-client.key`,
      ];
      const get = [
        '--endpoints=https://127.0.0.1:2379',
        '--dial-timeout=60s',
        '--command-timeout=60s',
        'get',
        `/registry/${resource}/default/a`,
      ];
      return (await node.host.run([`${TOOLS}/etcdctl`, ...login, ...get]).ended).log;
    };
    expect(await stored('configmaps', { data: { a: 'readable' } })).toContain('readable');
    const secret = await stored('secrets', { stringData: { a: 'readable' } });
    expect(secret).toContain('k8s:enc:aescbc:v1:test:');
    expect(secret).not.toContain('readable');
  });

  test('the audit log on the host grows', async () => {
    const isLogged = async () => node.read('/var/log/kubernetes/audit/kube-apiserver-audit.log').includes('/audited');
    expect(await isLogged()).toBe(false);
    await node.request('GET', '/api/v1/namespaces/audited');
    await eventually('the entry', isLogged, 60_000);
  });

  test("the kubelet loads the control plane's configuration, and the pool's", async () => {
    const loaded = async (pool?: number) => {
      expect((await node.render(cluster(), { pool })) ?? (await node.loadKubelet())).toBeUndefined();
      const log = await node.kubeletLog('-v=5');
      expect(log).not.toMatch(/lenient|strict decoding/i);
      return JSON.parse(/"KubeletConfiguration" configuration=<(.*?)\n >/s.exec(log)![1]);
    };
    const evictionHard = { 'memory.available': '500Mi', 'nodefs.available': '10%' };
    expect(await loaded(0)).toMatchObject({
      MaxPods: 200,
      PodPidsLimit: 8192,
      SystemReserved: { cpu: '500m', memory: '2Gi' },
      KubeReserved: { memory: '256Mi' },
      ReservedSystemCPUs: '0',
      EvictionHard: evictionHard,
      CPUManagerPolicy: 'static',
      TopologyManagerPolicy: 'single-numa-node',
      TopologyManagerScope: 'pod',
      ImageGCHighThresholdPercent: 70,
      ImageGCLowThresholdPercent: 60,
      ShutdownGracePeriod: '1m30s',
      ShutdownGracePeriodCriticalPods: '30s',
    });
    expect(await loaded()).toMatchObject({ MaxPods: 50, EvictionHard: evictionHard, CPUManagerPolicy: 'none' });
  });

  test('kubeadm installs kube-proxy in each mode, or leaves it out', async () => {
    const install = async (mode: KubeProxyMode) =>
      expect((await node.render(cluster(mode))) ?? (await node.installAddons())).toBeUndefined();
    await install(KubeProxyMode.NONE);
    accepted(await node.request('GET', '/apis/apps/v1/namespaces/kube-system/deployments/coredns'));
    expect((await node.request('GET', KUBE_PROXY)).status).toBe(404);
    for (const mode of [KubeProxyMode.IPTABLES, KubeProxyMode.IPVS, KubeProxyMode.NFTABLES]) {
      await install(mode);
      accepted(await node.request('GET', KUBE_PROXY));
      const { data } = accepted(await node.request('GET', '/api/v1/namespaces/kube-system/configmaps/kube-proxy'));
      expect(load(data['config.conf'])).toMatchObject({
        mode,
        clusterCIDR: '192.168.0.0/16',
        ipvs: { strictARP: mode === KubeProxyMode.IPVS },
      });
      // kube-proxy validates its configuration before it writes it out, and touches no network rule.
      node.host.write('/proxy.conf', data['config.conf']);
      const check = [`${TOOLS}/kube-proxy`, '--config=/proxy.conf', '--write-config-to=/tmp/proxy.conf'];
      expect(await node.host.run(check).ended).toMatchObject({ status: 0 });
    }
  });
});
