import { Duration } from 'cdk8s';
import { ClusterApiVersion, ControlPlaneEndpoint, DraFeature, Inventory, NodeFile } from '../../src';
import { canonicalJson } from '../../src/manifests/canonical';
import { scratchFile } from '../support/scratch';
import { errorsOf, hosts, newStack, objectsOf, stackWithEveryProp } from '../support/stack';

const kubeadmOf = (stack: any) => stack.controlPlane.kubeadmControlPlane.toJson().spec.kubeadmConfigSpec;
const workerOf = (stackProps: object, options: object = {}) =>
  newStack(stackProps)
    .addWorkerPool('general', { hosts: hosts(21), ...options })
    .bootstrapTemplate.toJson().spec.template.spec;
const fileAt = (spec: any, name: string) => spec.files.find(({ path }: any) => path.endsWith(name));

describe('the endpoint', () => {
  test('a virtual IP switches kube-vip around kubeadm, from Kubernetes 1.29', () => {
    const spec = kubeadmOf(newStack({ preKubeadmCommands: ['mine'], postKubeadmCommands: ['mine'] }));
    expect(spec.preKubeadmCommands).toEqual(['mine', expect.stringMatching(/\.sh super-admin\.conf$/)]);
    expect(spec.postKubeadmCommands).toEqual([expect.stringMatching(/\.sh admin\.conf$/), 'mine']);
    expect(kubeadmOf(newStack({ kubernetesVersion: '1.28.9' })).files).toBeUndefined();
    expect(
      kubeadmOf(newStack({ endpoint: ControlPlaneEndpoint.loadBalancer('api.example.com') })).files,
    ).toBeUndefined();
  });

  test('another port is also where the API server listens', () => {
    const spec = kubeadmOf(
      newStack({ endpoint: ControlPlaneEndpoint.loadBalancer('api.example.com', { port: 8443 }) }),
    );
    expect(spec.initConfiguration.localAPIEndpoint).toEqual({ bindPort: 8443 });
    expect(spec.joinConfiguration.controlPlane.localAPIEndpoint).toEqual({ bindPort: 8443 });
  });
});

describe('labels, taints and flags', () => {
  test('role labels go by the Machine, the others by the kubelet', () => {
    const nodeLabels = {
      'node-role.kubernetes.io/gpu': '',
      'a.node-restriction.kubernetes.io/b': 'c',
      z: '1',
      rack: 'r1',
    };
    const pool = newStack().addWorkerPool('gpu', { hosts: hosts(21), nodeLabels });
    const { spec } = pool.machineDeployment.toJson();
    expect(spec.template.metadata.labels).toEqual({
      ...spec.selector.matchLabels,
      'node-role.kubernetes.io/gpu': '',
      'a.node-restriction.kubernetes.io/b': 'c',
    });
    const { nodeRegistration } = pool.bootstrapTemplate.toJson().spec.template.spec.joinConfiguration;
    expect(nodeRegistration.kubeletExtraArgs['node-labels']).toBe('rack=r1,z=1');
  });

  test('a label that the kubelet would split into two is an error', () => {
    const stack = newStack();
    stack.addWorkerPool('gpu', { hosts: hosts(21), nodeLabels: { rack: 'r1,admin=true' } });
    expect(errorsOf(stack).map(({ rule }) => rule)).toEqual(['invalid-prop']);
  });

  test("an empty list of taints is written, since it lifts kubeadm's own", () => {
    const spec = kubeadmOf(newStack({ controlPlane: { hosts: hosts(11), taints: [] } }));
    expect(spec.initConfiguration.nodeRegistration.taints).toEqual([]);
    expect(kubeadmOf(newStack()).initConfiguration.nodeRegistration.taints).toBeUndefined();
  });

  test("a pool's flag wins over the stack's, and lists of gates add up", () => {
    const spec = workerOf(
      { kubeletArgs: { v: '2', 'max-pods': '100' }, featureGates: { B: false, A: true } },
      { kubeletArgs: { v: '4', 'feature-gates': 'C=true' } },
    );
    expect(spec.joinConfiguration.nodeRegistration.kubeletExtraArgs).toEqual({
      'cloud-provider': '',
      'feature-gates': 'A=true,B=false,C=true',
      'max-pods': '100',
      'provider-id': '{{ .ProviderID }}',
      v: '4',
    });
  });

  test('one prop turns DRA on in every component, as far as the version needs', () => {
    const props = { kubernetesVersion: '1.32.3', dynamicResourceAllocation: true };
    const { clusterConfiguration: components, initConfiguration, joinConfiguration } = kubeadmOf(newStack(props));
    const gates = [
      ...['apiServer', 'controllerManager', 'scheduler'].map((name) => components[name].extraArgs),
      ...[initConfiguration, joinConfiguration, workerOf(props).joinConfiguration].map(
        ({ nodeRegistration }) => nodeRegistration.kubeletExtraArgs,
      ),
    ].map((flags) => flags['feature-gates']);
    expect(gates).toEqual(Array(6).fill('DynamicResourceAllocation=true'));
    expect(components.apiServer.extraArgs['runtime-config']).toBe('resource.k8s.io/v1beta1=true');
    expect(kubeadmOf(newStack({ dynamicResourceAllocation: true }))).toEqual(kubeadmOf(newStack()));
  });

  test('a DRA feature that a held-back pool lacks leaves DRA itself on there', () => {
    const stack = newStack({ draFeatures: [DraFeature.CONSUMABLE_CAPACITY] });
    stack.addWorkerPool('gpu', { hosts: hosts(21), kubernetesVersion: '1.33.5' });
    expect(errorsOf(stack)).toMatchObject([{ rule: 'unsupported-prop' }]);
    const template = stack.workerPools[0].bootstrapTemplate.toJson();
    expect(JSON.stringify(template)).toContain('DynamicResourceAllocation=true');
  });

  test('a DRA feature that the version lacks is one error', () => {
    const stack = newStack({ kubernetesVersion: '1.31.4', draFeatures: Object.values(DraFeature) });
    stack.addWorkerPool('gpu', { hosts: hosts(21) });
    expect(errorsOf(stack)).toMatchObject([{ rule: 'unsupported-prop', message: expect.stringMatching(/1\.3[34]/) }]);
  });
});

describe('files', () => {
  test('text that looks like a template reaches the host as it is, unless it is meant as one', () => {
    const text = 'count=${#list[@]} {{ .ProviderID }}\n';
    const files = [NodeFile.fromText('/a', text), NodeFile.fromText('/b', text, { expandPlaceholders: true })];
    expect(workerOf({}, { files }).files).toEqual([
      { path: '/a', encoding: 'base64', content: Buffer.from(text).toString('base64') },
      { path: '/b', content: text },
    ]);
  });

  test("the no-proxy list holds the cluster's own addresses, and systemd gets every value as text", () => {
    const spec = workerOf({ proxy: { url: 'http://proxy.example.com/"50%"', noProxy: ['.example.com', '.svc'] } });
    expect(fileAt(spec, 'http-proxy.conf').content.split('\n')).toEqual([
      '[Service]',
      String.raw`Environment="HTTP_PROXY=http://proxy.example.com/\"50%%\""`,
      String.raw`Environment="HTTPS_PROXY=http://proxy.example.com/\"50%%\""`,
      'Environment="NO_PROXY=localhost,127.0.0.1,::1,192.0.2.10,192.168.0.0/16,10.96.0.0/12,.svc,.cluster.local,.example.com"',
      '',
    ]);
    expect(spec.preKubeadmCommands).toEqual([expect.stringMatching(/containerd-restart\.sh$/)]);
  });

  test('mirrors of one registry share a file, in order, and a project path overrides the API path', () => {
    const caFile = scratchFile('ca.crt', '\ufeffline 1\r\nline 2\r\n');
    const spec = workerOf({
      registryMirrors: [
        { registry: 'docker.io', url: 'https://a.example.com/hub/', caFile },
        { registry: 'docker.io', url: 'http://b.example.com:5000' },
        { url: 'https://c.example.com/v2' },
      ],
    });
    expect(fileAt(spec, 'docker.io/hosts.toml').content).toBe(`[host."https://a.example.com/v2/hub"]
  capabilities = ["pull", "resolve"]
  override_path = true
  ca = "/etc/containerd/certs.d/docker.io/ca-1.crt"

[host."http://b.example.com:5000"]
  capabilities = ["pull", "resolve"]
`);
    expect(fileAt(spec, 'ca-1.crt').content).toBe('line 1\nline 2\n');
    expect(fileAt(spec, '_default/hosts.toml').content).toContain('[host."https://c.example.com"]');
  });

  test.each([
    [{ url: 'registry.example.com' }, 'starts with https://'],
    [{ url: 'https://me:hunter2@registry.example.com' }, /^(?!.*hunter2).*cannot hold a login/],
    [{ url: 'https://registry.example.com', registry: '../../etc' }, 'a host such as docker.io'],
  ])('the mirror %j is refused', (mirror, message) => {
    expect(() => newStack({ registryMirrors: [mirror] })).toThrow(message);
  });
});

describe('the SSH login', () => {
  const inventory = () =>
    Inventory.fromFile(
      scratchFile(
        'hosts.ini',
        '[a]\n192.0.2.11 ansible_user=ann ansible_port=2222\n[b]\n192.0.2.12 ansible_user=root\n',
      ),
    );
  const loginOf = (stack: any) => stack.controlPlane.inventory.toJson().spec.sshConfig;

  test('comes from the inventory unless given', () => {
    const controlPlane = { hosts: inventory().group('a') };
    expect(loginOf(newStack({ ssh: undefined, controlPlane }))).toEqual({
      user: 'ann',
      port: 2222,
      privateKeyRef: { name: 'prod-ssh-key', namespace: 'default' },
    });
    const given = newStack({ ssh: { user: 'konvoy', port: 22 }, controlPlane: { ...controlPlane, ssh: { port: 23 } } });
    expect(loginOf(given)).toMatchObject({ user: 'konvoy', port: 23 });
  });

  test('hosts that disagree are named with their lines', () => {
    const errors = errorsOf(newStack({ ssh: { port: 22 }, controlPlane: { hosts: inventory().group('all') } }));
    expect(errors).toMatchObject([{ rule: 'ssh-login', field: 'spec.sshConfig.user' }]);
    expect(errors[0].message).toMatch(
      /ann for 192\.0\.2\.11 \(.*hosts\.ini:2\); root for 192\.0\.2\.12 \(.*hosts\.ini:4\)/,
    );
  });

  test('no user anywhere is an error', () => {
    expect(errorsOf(newStack({ ssh: undefined }))).toMatchObject([{ rule: 'ssh-login', fix: /ssh\.user/ }]);
  });
});

describe('Cluster API versions', () => {
  test('with every prop set, both mean the same, name for name', () => {
    const [older, newer] = Object.values(ClusterApiVersion).map((clusterApiVersion) =>
      stackWithEveryProp({ clusterApiVersion }),
    );
    expect(newer.cluster.apiVersion).toBe('cluster.x-k8s.io/v1beta2');
    expect(objectsOf(newer).map(canonicalJson)).toEqual(objectsOf(older).map(canonicalJson));
    expect([...errorsOf(older), ...errorsOf(newer)]).toEqual([]);
  });

  test('a prop that v1beta1 cannot express is an error there', () => {
    const controlPlane = { hosts: hosts(11, 12, 13), certificateValidity: Duration.days(400) };
    expect(errorsOf(newStack({ controlPlane }))).toMatchObject([{ rule: 'unsupported-prop' }]);
    const stack = newStack({ controlPlane, clusterApiVersion: ClusterApiVersion.V1BETA2 });
    expect(errorsOf(stack)).toEqual([]);
    expect(kubeadmOf(stack).clusterConfiguration.certificateValidityPeriodDays).toBe(400);
  });

  test('etcd flags beside an external etcd are an error, not dropped', () => {
    const controlPlane = { hosts: hosts(11, 12), replicas: 2, externalEtcd: { endpoints: ['https://192.0.2.5:2379'] } };
    expect(errorsOf(newStack({ controlPlane }))).toEqual([]);
    expect(errorsOf(newStack({ controlPlane: { ...controlPlane, etcdArgs: { 'log-level': 'warn' } } }))).toHaveLength(
      1,
    );
  });
});
