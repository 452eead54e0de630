import { Duration } from 'cdk8s';
import { ClusterApiVersion, ControlPlaneEndpoint, NodeFile, Plan } from '../../src';
import { put } from '../../src/manifests/canonical/edit';
import { changesBetween, cluster, edited, machine, treeOf, verdicts } from '../support/plan';
import { hosts, newStack } from '../support/stack';

const controlPlane = (options: object = {}) => ({ controlPlane: { hosts: hosts(11, 12, 13, 14), ...options } });
const apiServer = (apiServerArgs: object) => controlPlane({ apiServerArgs });
const file = (path: string, text: string) => controlPlane({ files: [NodeFile.fromText(path, text)] });
const keys = (secretName: string) => controlPlane({ encryptionAtRest: { secretName } });
const idsOf = (changes: any[]) => changes.flatMap(({ risks }) => risks.map(({ id }: any) => id));

const DESTRUCTIVE = 'destructive control-plane';
const ROLLOUT = 'rollout control-plane';

describe.each([ClusterApiVersion.V1BETA1, ClusterApiVersion.V1BETA2])('in %s', (clusterApiVersion) => {
  // A flag that stays keeps v1beta1 from emptying a section, which is a risk of its own.
  const make = (props: any) =>
    cluster({ clusterApiVersion, ...props, ...controlPlane({ certificateNames: ['a'], ...props.controlPlane }) });
  const SA_KEY = '/etc/kubernetes/pki/sa.pub';
  const inline = (providers: string) =>
    controlPlane({
      apiServerArgs: { 'encryption-provider-config': '/keys/a.yaml' },
      apiServerVolumes: [{ name: 'keys', hostPath: '/etc/keys', mountPath: '/keys' }],
      files: [NodeFile.fromText('/etc/keys/a.yaml', `providers: [${providers}]\n`)],
    });

  test.each<[string, object, object, string]>([
    ['encryption comes', {}, keys('a'), ROLLOUT],
    ['encryption goes', keys('a'), {}, DESTRUCTIVE],
    ['its Secret is another', keys('a'), keys('b'), `${ROLLOUT} encryption-keys`],
    ['its mounted file has other keys', inline('{secret: a}'), inline('{secret: b}'), `${ROLLOUT} encryption-keys`],
    ['its mounted file has no key left', inline('{secret: a}'), inline('{identity: {}}'), DESTRUCTIVE],
    ['the prefix in etcd is another', {}, apiServer({ etcd_prefix: '/a' }), DESTRUCTIVE],
    ['the prefix is spelt out', {}, apiServer({ 'etcd-prefix': '/registry' }), ROLLOUT],
    ['the service range is spelt out', {}, apiServer({ 'service-cluster-ip-range': '10.96.0.0/12' }), ROLLOUT],
    ['the service range is another', {}, apiServer({ 'service-cluster-ip-range': '10.0.0.0/12' }), DESTRUCTIVE],
    ['the issuer is another', {}, apiServer({ 'service-account-issuer': 'https://a' }), `${ROLLOUT} risky-setting`],
    ['the signing key is another', {}, apiServer({ 'service-account-signing-key-file': '/a' }), DESTRUCTIVE],
    ["a file replaces kubeadm's key", {}, file(SA_KEY, 'a\n'), DESTRUCTIVE],
    ['a key is added to that file', file(SA_KEY, 'a\n'), file(SA_KEY, 'a\nb\n'), `${ROLLOUT} host-file`],
    ['a flag has no row', {}, apiServer({ 'of-a-later-release': '1' }), `${ROLLOUT} unjudged-change`],
    ['a host file is edited', file('/etc/a', 'a\n'), file('/etc/a', 'b\n'), `${ROLLOUT} host-file`],
    ['a command comes', {}, controlPlane({ postKubeadmCommands: ['true'] }), `${ROLLOUT} host-command`],
    ['a gate goes off', {}, apiServer({ 'feature-gates': 'ContextualLogging=false' }), `${ROLLOUT} risky-setting`],
    ['a gate is spelt out', {}, apiServer({ 'feature-gates': 'ContextualLogging=true' }), ROLLOUT],
    ['an alpha gate comes on', {}, apiServer({ 'feature-gates': 'AllAlpha=true' }), `${ROLLOUT} risky-setting`],
    ['an unknown gate comes on', {}, apiServer({ 'feature-gates': 'Later=true' }), `${ROLLOUT} unjudged-change`],
    ['an API comes', {}, apiServer({ 'runtime-config': 'api/beta=true' }), ROLLOUT],
    ['an API goes', {}, apiServer({ 'runtime-config': 'batch/v1=false' }), `${ROLLOUT} api-version-dropped`],
    [
      'the patch release falls',
      { kubernetesVersion: '1.34.4', workerKubernetesVersion: '1.34.3' },
      {},
      `${ROLLOUT} downgrade`,
    ],
    ['it shrinks', {}, controlPlane({ replicas: 1 }), 'risk control-plane drained-machines etcd-quorum'],
  ])('where %s', (_, before, after, expected) => {
    expect(verdicts(make(before), make(after))).toEqual([expected]);
  });

  test('a destructive change still replaces machines', () => {
    expect(changesBetween(make(keys('a')), make({}))).toMatchObject([{ replacesMachines: true }]);
  });
});

test.each<[string, object, object?, object?]>([
  ['a host', {}, { hosts: hosts(21, 22, 23, 24) }],
  ['a spare for the control plane', controlPlane({ hosts: hosts(11, 12, 13, 14, 15) })],
  ['a pool', {}, {}, { gpu: { hosts: hosts(41), healthCheck: {} } }],
  ['a label on the cluster', { clusterLabels: { 'example.com/tier': 'gold' }, labels: { team: 'a' } }],
  ['a label on nodes', {}, { nodeLabels: { rack: 'a', 'node-role.kubernetes.io/edge': '' } }],
  ['a patch upgrade', { kubernetesVersion: '1.34.4' }],
  ['a minor upgrade', { kubernetesVersion: '1.35.0' }],
])('%s is no risk, whatever else the cluster has', (_, props, ...[pool, others]) => {
  const has = { ...keys('a'), files: [NodeFile.fromText('/etc/a', 'a\n')], preKubeadmCommands: ['true'] };
  const after = { ...has, ...props, controlPlane: { ...has.controlPlane, ...(props as any).controlPlane } };
  const changes = changesBetween(cluster(has), cluster(after, pool, others as any));
  expect(changes).not.toEqual([]);
  expect(changes.filter(({ impact, risks }) => risks.length > 0 || !/safe|rollout/.test(impact))).toEqual([]);
});

test('an upgrade that brings our script for kube-vip is no risk', () => {
  const [before, after] = ['1.28.9', '1.29.4'].map((kubernetesVersion) => cluster({ kubernetesVersion }));
  expect(verdicts(before, after)).toEqual([ROLLOUT, 'rollout general']);
});

test.each<[string, object, object, string[]]>([
  ['shrinks while it rolls', {}, { spares: 2, kubeletArgs: { v: '2' } }, ['rollout general drained-machines']],
  ['is emptied', {}, { replicas: 0, kubeletArgs: { v: '2' } }, ['risk general drained-machines']],
  ['surges without a spare', { spares: 0 }, { spares: 0, maxSurge: 1 }, ['risk general stalled-rollout']],
  ['outgrows its hosts', {}, { replicas: 4, maxSurge: 1 }, ['risk general pool-cannot-grow']],
  ['rolls all at once', {}, { maxUnavailable: 2, kubeletArgs: { v: '2' } }, ['rollout general lost-workers']],
  ['takes fewer Pods', {}, { kubeletArgs: { 'max-pods': '50' } }, ['rollout general risky-setting']],
  ['falls back to the usual Pods', { kubeletConfig: { maxPods: 200 } }, {}, ['rollout general risky-setting']],
  ['keeps its Pods', { kubeletArgs: { 'max-pods': '200' } }, { kubeletConfig: { maxPods: 200 } }, ['rollout general']],
  ['loses a label', { nodeLabels: { a: '1', b: '1' } }, { nodeLabels: { a: '1' } }, ['rollout general risky-setting']],
])('a pool that %s', (_, before, after, expected) => {
  expect(verdicts(cluster({}, before), cluster({}, after))).toEqual(expected);
});

test.each([
  [1, ['risky-setting']],
  [5, []],
])('a new health check that waits %d minutes', (minutes, ids) => {
  const checked = cluster({}, { healthCheck: { unhealthyTimeout: Duration.minutes(minutes) } });
  expect(idsOf(changesBetween(cluster(), checked))).toEqual(ids);
});

test('a staged upgrade leaves the pool unable to grow, and says when an API leaves its kubelets', () => {
  const [before, after] = ['1.33.4', '1.34.3'].map((kubernetesVersion) =>
    cluster({
      kubernetesVersion,
      workerKubernetesVersion: '1.33.4',
      dynamicResourceAllocation: true,
      ...apiServer({ v: '2' }),
      controlPlane: { hosts: hosts(11, 12, 13), certificateNames: ['a'], schedulerArgs: { v: '2' } },
    }),
  );
  expect(changesBetween(before, after)[0].risks).toEqual([
    { id: 'pool-cannot-grow', message: expect.stringContaining('prod-general') },
    { id: 'api-version-dropped', message: expect.stringMatching(/v1beta2\. Nothing in these files/) },
  ]);
  const unserved = edited(after, 'KubeadmControlPlane', ({ spec }) => {
    delete spec.kubeadmConfigSpec.clusterConfiguration.apiServer.extraArgs['runtime-config'];
  });
  expect(changesBetween(before, unserved)[0].risks).toContainEqual({
    id: 'api-version-dropped',
    message: expect.stringMatching(/v1beta1\. .* kubelets of prod-general/),
  });
});

test('a flag that is given twice is a risk when its first value changes', () => {
  const [before, after] = ['a', 'b'].map((first) =>
    edited(cluster({ clusterApiVersion: ClusterApiVersion.V1BETA2 }), 'KubeadmControlPlane', ({ spec }) => {
      const extraArgs = [first, 'z'].map((value) => ({ name: 'service-account-issuer', value }));
      spec.kubeadmConfigSpec.clusterConfiguration.apiServer = { extraArgs };
    }),
  );
  expect(verdicts(before, after)).toEqual([`${ROLLOUT} unjudged-change`]);
});

test.each(['ClusterClass', 'MachinePool', 'MachineHealthCheck'])(
  'a field of a %s that has no row is a risk',
  (kind) => {
    const [before, after] = [1, 2].map((a) => [
      { apiVersion: 'cluster.x-k8s.io/v1beta1', kind, metadata: { name: 'a' }, spec: { a } },
    ]);
    expect(verdicts(before, after)).toEqual([`risk ${kind} unjudged-change`]);
  },
);

test('a template that the plan does not have is a risk', () => {
  const [before, after] = ['a', 'b'].map((name) =>
    edited(cluster(), 'MachineDeployment', ({ spec }) => put(spec, 'template.spec.bootstrap.configRef.name', name)),
  );
  expect(verdicts(before, after)).toEqual(['rollout general unjudged-change']);
});

test('new keys in the Secret for encryption are a risk, although no machine is replaced yet', () => {
  const [before, after] = ['a', 'b'].map((value) => [
    ...cluster(keys('keys')),
    { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'keys' }, stringData: { value } },
  ]);
  expect(verdicts(before, after)).toEqual(['risk Secret encryption-keys']);
});

test('a label that moves a cluster from one addon to another is a risk', () => {
  const sets = ['calico', 'cilium'].map((name) => ({
    apiVersion: 'addons.cluster.x-k8s.io/v1beta1',
    kind: 'ClusterResourceSet',
    metadata: { name },
    spec: { clusterSelector: { matchLabels: { cni: name } } },
  }));
  const [before, after] = ['calico', 'cilium'].map((cni) => [...cluster({ clusterLabels: { cni } }), ...sets]);
  expect(changesBetween(before, after)).toMatchObject([
    { impact: 'risk', message: expect.stringMatching(/takes on the addon cilium.*leaves the addon calico/) },
  ]);
});

describe('the endpoint', () => {
  const endpoint = ControlPlaneEndpoint.loadBalancer('192.0.2.10');
  const pod = (name: string, text: string) => cluster({ endpoint, ...file(`/etc/kubernetes/manifests/${name}`, text) });
  const vip = (address: string, tag = '1', name = 'vip.yaml') =>
    pod(name, `image: kube-vip:${tag}\naddress: ${address}\n`);
  const none = cluster({ endpoint, ...controlPlane() });

  test.each([
    ['goes', vip('192.0.2.10'), none, `${DESTRUCTIVE} host-file`],
    ['gets another address', vip('192.0.2.10'), vip('192.0.2.100'), `${DESTRUCTIVE} host-file`],
    ['is upgraded', vip('192.0.2.10'), vip('192.0.2.10', '2'), `${ROLLOUT} host-file`],
    ['is renamed', vip('192.0.2.10'), vip('192.0.2.10', '1', 'other.yaml'), `${ROLLOUT} host-file`],
    ['goes, but served only Services', vip('192.0.2.99'), none, `${ROLLOUT} host-file`],
  ])("where the program's own kube-vip %s", (_, before, after, expected) => {
    expect(verdicts(before, after)).toEqual([expected]);
  });

  test('is lost when its host is replaced', () => {
    const props = { endpoint: ControlPlaneEndpoint.loadBalancer('192.0.2.11'), controlPlane: { hosts: hosts(11, 12) } };
    expect(verdicts(cluster(props), cluster({ ...props, kubernetesVersion: '1.34.4' }))[0]).toBe(DESTRUCTIVE);
  });
});

describe('with the live machines', () => {
  const dead = { conditions: [{ type: 'NodeHealthy', status: 'False', reason: 'NodeNotFound' }] };
  const sick = { conditions: [{ type: 'EtcdMemberHealthy', status: 'False' }] };
  const members = (...states: object[]) => [11, 12, 13].map((byte, at) => machine('control-plane', byte, states[at]));
  const workers = (...states: object[]) => [21, 22].map((byte, at) => machine('general', byte, states[at]));
  const older = edited(workers(), 'Machine', ({ spec }) => (spec.version = 'v1.34.1'));
  const upgrade = (machines: any[]) =>
    changesBetween(cluster(controlPlane()), cluster({ ...controlPlane(), kubernetesVersion: '1.34.4' }), machines).map(
      (change) => idsOf([change]).join(' '),
    );

  test.each<[string, any[], string[]]>([
    ['all well', [...members(), ...workers()], ['', '']],
    ['a dead member', [...members(dead), ...workers()], ['dead-machine etcd-quorum', '']],
    ['a member whose etcd fails', [...members(sick), ...workers()], ['dead-machine etcd-quorum', '']],
    ['no quorum', [...members(dead, dead), ...workers()], ['dead-machine etcd-quorum', 'etcd-quorum']],
    ['a dead worker', [...members(), ...workers(dead)], ['', 'dead-machine']],
    [
      'a member that is joining',
      [...members({ ...sick, phase: 'Provisioning' }), ...workers()],
      ['rollout-under-way', 'rollout-under-way'],
    ],
    ['a worker too many', [...members(), ...workers(), machine('general', 23)], ['', 'rollout-under-way']],
    ['a worker of an earlier version', [...members(), ...older], ['', 'rollout-under-way']],
  ])('%s gives an upgrade its risks', (_, machines, expected) => {
    expect(upgrade(machines)).toEqual(expected);
  });

  test('a dead member can be replaced without a risk, unless the quorum is gone', () => {
    const [before, after] = [hosts(11, 12, 13), hosts(12, 13, 14)].map((all) => cluster(controlPlane({ hosts: all })));
    expect(changesBetween(before, after, members(dead))).toMatchObject([{ impact: 'safe' }]);
    expect(idsOf(changesBetween(before, after, members(dead, dead)))).toEqual(['etcd-quorum']);
  });
});

test('removing an emptied pool wipes nothing, and names what stays', () => {
  const [before, after] = [true, false].map((hasPool) =>
    treeOf((app) => {
      const stack = newStack({}, app);
      if (hasPool) stack.addWorkerPool('batch', { hosts: hosts(31), replicas: 0, allowPrune: true });
    }),
  );
  const [{ impact, message }] = Plan.between(before, after).changes;
  expect(impact).toBe('safe');
  expect(message).toMatch(/no machine.* kubeadmconfigtemplates\S+ preprovisionedmachinetemplates\S+ preprovisionedinv/);
});
