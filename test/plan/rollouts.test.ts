import { Duration } from 'cdk8s';
import { ClusterApiVersion, ControlPlaneEndpoint, DeletionOrder, NodeFile } from '../../src';
import { addresses, changesBetween, cluster, edited, headlines, machine } from '../support/plan';
import { hosts } from '../support/stack';

const CONTROL_PLANE = 'KubeadmControlPlane prod-control-plane';
const POOL = 'MachineDeployment prod-general';
const controlPlane = (options: object) => ({ controlPlane: { hosts: hosts(11, 12, 13), ...options } });
const secret = (name: string, value: string) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name },
  stringData: { value },
});

describe.each([ClusterApiVersion.V1BETA1, ClusterApiVersion.V1BETA2])('in %s', (clusterApiVersion) => {
  const base = cluster({ clusterApiVersion });
  const after = (props: object, pool: object = {}) =>
    changesBetween(base, cluster({ clusterApiVersion, ...props }, pool));
  const patched = (kind: string, edit: (object: any) => unknown) => changesBetween(base, edited(base, kind, edit));

  test('the same objects in another order are no change', () => {
    const reordered = cluster({ clusterApiVersion }, { hosts: hosts(23, 21, 22) }).reverse();
    expect(changesBetween(base, reordered)).toEqual([]);
  });

  test.each([
    ['version', { kubernetesVersion: '1.34.4', workerKubernetesVersion: '1.34.3' }],
    ['kubeadm settings', controlPlane({ apiServerArgs: { profiling: 'false' } })],
    ['machine template', controlPlane({ overrides: { secretName: 'overrides' } })],
    ['rolloutAfter', controlPlane({ rolloutAfter: '2027-01-31T22:00:00Z' })],
    ['certificate renewal', controlPlane({ renewCertificatesBefore: Duration.days(300) })],
  ])("the control plane's %s replaces its machines", (_, props) => {
    const changes = after(props);
    expect(headlines(changes)).toEqual([`rollout ${CONTROL_PLANE}`]);
    expect(changes[0]).toMatchObject({ cluster: 'prod', pool: 'control-plane', hosts: addresses(11, 12, 13) });
    expect(changes[0].message).toContain('3 machines, 1 at a time, oldest first.');
  });

  test("the control plane's DNS is upgraded in place", () => {
    const changes = patched('KubeadmControlPlane', ({ spec }) => {
      spec.kubeadmConfigSpec.clusterConfiguration.dns = { imageTag: 'v1.12.1' };
    });
    expect(headlines(changes)).toEqual([`safe ${CONTROL_PLANE}`]);
  });

  test.each<[string, (spec: any) => unknown]>([
    ['version', (spec) => (spec.version = 'v1.34.2')],
    ['failure domain', (spec) => (spec.failureDomain = 'rack-1')],
    ["bootstrap template's kind", (spec) => (spec.bootstrap.configRef.kind = 'OtherTemplate')],
    ["machine template's kind", (spec) => (spec.infrastructureRef.kind = 'OtherTemplate')],
  ])("a pool's %s replaces its machines", (_, edit) => {
    expect(headlines(patched('MachineDeployment', ({ spec }) => edit(spec.template.spec)))).toEqual([
      `rollout ${POOL}`,
    ]);
  });

  test('a renamed template reads as one edit with its fields', () => {
    const [change, ...others] = after({}, { kubeletArgs: { 'max-pods': '200' } });
    expect(others).toEqual([]);
    expect(change).toMatchObject({ impact: 'rollout', pool: 'general', hosts: addresses(21, 22, 23) });
    expect(change.edits).toEqual([
      { kind: 'KubeadmConfigTemplate', field: expect.stringContaining('kubeletExtraArgs'), after: '200' },
      expect.objectContaining({ kind: 'MachineDeployment', field: 'spec.template.spec.bootstrap.configRef.name' }),
    ]);
  });

  test.each([
    ['replicas', { spares: 0 }],
    ['machine labels', { nodeLabels: { 'node-role.kubernetes.io/edge': '' } }],
    ['drain timeout', { drainTimeout: Duration.minutes(5) }],
    ['strategy', { maxUnavailable: 1 }],
  ])("a pool's %s replace no machine", (_, pool) => {
    expect(headlines(after({}, pool))).toEqual([`safe ${POOL}`]);
  });

  test.each<[string, (spec: any) => unknown]>([
    ['KubeadmConfigTemplate', (spec) => (spec.preKubeadmCommands = ['true'])],
    ['PreprovisionedMachineTemplate', (spec) => (spec.overrideRef = { name: 'overrides' })],
  ])('a %s edited under its old name has no effect', (kind, edit) => {
    const changes = patched(kind, ({ spec }) => edit(spec.template.spec));
    expect(changes).toMatchObject([{ impact: 'no-effect', object: { kind }, hosts: addresses(21, 22, 23) }]);
  });
});

const base = cluster();
const rolled = (pool: object, machines?: any[]) =>
  changesBetween(cluster({}, pool), cluster({}, { ...pool, kubeletArgs: { v: '2' } }), machines)[0];

test("a reference's API version replaces nothing", () => {
  const after = edited(base, 'MachineDeployment', ({ spec }) => {
    spec.template.spec.bootstrap.configRef.apiVersion = 'bootstrap.cluster.x-k8s.io/v1beta2';
  });
  expect(changesBetween(base, after)).toEqual([]);
});

test('a move to v1beta2 is safe, even with fields that it no longer has', () => {
  const before = edited(base, 'KubeadmControlPlane', ({ spec }) => {
    Object.assign(spec.kubeadmConfigSpec.clusterConfiguration, {
      clusterName: 'prod',
      networking: { dnsDomain: 'cluster.local' },
    });
  });
  const changes = changesBetween(before, cluster({ clusterApiVersion: ClusterApiVersion.V1BETA2 }));
  expect(changes).toHaveLength(4);
  for (const change of changes) expect(change).toMatchObject({ impact: 'safe', fields: ['apiVersion'] });
});

test('a template that is renamed with an equal spec still rolls', () => {
  const [before, after] = ['1', '2'].map((revision) => cluster({}, { overrides: { secretName: 'o', revision } }));
  const changes = changesBetween(before, after);
  expect(headlines(changes)).toEqual([`rollout ${POOL}`]);
  expect(changes[0].edits[0]).toMatchObject({ before: '1', after: '2' });
});

test('a new template beside the old one is part of the rollout', () => {
  const old = base.find(({ kind }) => kind === 'KubeadmConfigTemplate');
  const changes = changesBetween(base, [old, ...cluster({}, { preKubeadmCommands: ['true'] })]);
  expect(headlines(changes)).toEqual([`rollout ${POOL}`]);
  expect(changes[0].fields).toContain('spec.template.spec.preKubeadmCommands[0]');
});

test('an edit under the old name is part of a rollout that happens anyway', () => {
  const after = edited(cluster({}, { kubernetesVersion: '1.34.2' }), 'KubeadmConfigTemplate', ({ spec }) => {
    spec.template.spec.preKubeadmCommands = ['true'];
  });
  expect(headlines(changesBetween(base, after))).toEqual([`rollout ${POOL}`]);
});

test('commands in another order roll', () => {
  const [before, after] = [
    ['a', 'b'],
    ['b', 'a'],
  ].map((preKubeadmCommands) => cluster(controlPlane({ preKubeadmCommands })));
  expect(changesBetween(before, after)).toMatchObject([
    { impact: 'rollout', fields: ['spec.kubeadmConfigSpec.preKubeadmCommands'] },
  ]);
});

test('an edited Secret reaches new machines only, unless they all are new', () => {
  const files = [NodeFile.fromSecret('/etc/a', 'settings', 'value')];
  const before = [...cluster({}, { files }), secret('settings', 'a')];
  expect(changesBetween(before, [...cluster({}, { files }), secret('settings', 'b')])).toMatchObject([
    { impact: 'no-effect', cluster: 'prod', hosts: addresses(21, 22, 23) },
  ]);
  const after = [...cluster({}, { files, rolloutAfter: '2027-01-01T00:00:00Z' }), secret('settings', 'b')];
  expect(headlines(changesBetween(before, after))).toEqual([`rollout ${POOL}`, 'risk Secret settings']);
});

test('rotating the SSH key is safe, in place and under a new name', () => {
  const changes = changesBetween([...base, secret('prod-ssh-key', 'a')], [...base, secret('prod-ssh-key', 'b')]);
  expect(headlines(changes)).toEqual(['safe Secret prod-ssh-key']);
  expect(headlines(changesBetween(base, cluster({ ssh: { user: 'konvoy', privateKeySecretName: 'next' } })))).toEqual([
    'safe PreprovisionedInventory prod-control-plane',
    'safe PreprovisionedInventory prod-general',
  ]);
});

test('an upgrade rolls the control plane first', () => {
  const changes = changesBetween(base, cluster({ kubernetesVersion: '1.35.0' }));
  expect(headlines(changes)).toEqual([`rollout ${CONTROL_PLANE}`, `rollout ${POOL}`]);
  expect(changes[1].message).toContain('2 machines, 1 at a time, in any order, after the control plane.');
});

test.each([
  [{}, 'It needs 1 spare host and has 1.'],
  [{ spares: 0 }, 'It needs no spare host, and runs up to 1 machine short.'],
  [{ spares: 0, maxSurge: 1 }, 'has none. It stalls until a host is added.'],
  [{ spares: 0, maxSurge: 1, maxUnavailable: 1 }, 'has none, so it runs up to 1 machine short.'],
  [{ maxSurge: 2 }, 'It needs 2 spare hosts and has 1, so it goes more slowly.'],
  [{ maxUnavailable: 1 }, '2 machines, 2 at a time'],
  [{ kubernetesVersion: '1.33.4' }, 'It stalls: a new machine cannot join'],
])('a rollout of a pool with %j says: %s', (pool, words) => {
  expect(rolled(pool).message).toContain(words);
});

test('a percentage of surge rounds up', () => {
  const surging = (objects: any[]) =>
    edited(objects, 'MachineDeployment', ({ spec }) => (spec.strategy.rollingUpdate.maxSurge = '51%'));
  const [change] = changesBetween(surging(base), surging(cluster({}, { kubeletArgs: { v: '2' } })));
  expect(change.message).toContain('It needs 2 spare hosts');
});

test('a single control plane host that is the endpoint can neither surge nor stay reachable', () => {
  const single = { endpoint: ControlPlaneEndpoint.loadBalancer('192.0.2.11'), controlPlane: { hosts: hosts(11) } };
  const [{ message }] = changesBetween(cluster(single), cluster({ ...single, kubernetesVersion: '1.34.4' }));
  expect(message).toContain('stalls until a host is added. It replaces the machine whose host is the endpoint');
});

test('live machines give the hosts in the order of their replacement', () => {
  const machines = [machine('general', 21), machine('general', 23), machine('control-plane', 11)];
  expect(rolled({ deletionOrder: DeletionOrder.OLDEST }, machines).hosts).toEqual(addresses(23, 21));
  expect(rolled({ deletionOrder: DeletionOrder.NEWEST }, machines).hosts).toEqual(addresses(21, 23));
});

test('nothing rolls in an empty pool or under OnDelete, and a paused cluster waits', () => {
  expect(rolled({ replicas: 0 }).impact).toBe('safe');
  const [before, after] = [base, cluster({}, { kubeletArgs: { v: '2' } })].map((objects) =>
    edited(objects, 'MachineDeployment', ({ spec }) => (spec.strategy = { type: 'OnDelete' })),
  );
  expect(headlines(changesBetween(before, after))).toEqual([`no-effect ${POOL}`]);
  const [paused] = changesBetween(cluster({ paused: true }), cluster({ paused: true }, { kubeletArgs: { v: '2' } }));
  expect(paused.message).toContain('once the pause is lifted');
});

test('scaling up takes hosts first', () => {
  expect(changesBetween(base, cluster({}, { hosts: hosts(21, 22, 23, 24) }))).toMatchObject([
    { impact: 'safe', message: 'Adds 1 machine, and replaces none.' },
    { impact: 'safe', hosts: addresses(24), fields: ['spec.hosts[3]'] },
  ]);
  expect(changesBetween(base, cluster({}, { replicas: 5, maxSurge: 1 }))[0].message).toContain('2 hosts short');
});

describe('version skew', () => {
  const at = (kubernetesVersion: string, workerKubernetesVersion: string) =>
    cluster({ kubernetesVersion, workerKubernetesVersion });

  test.each([
    ['1.32.3', '1.32.3', '1.34.3', '1.32.3', [`rejected ${CONTROL_PLANE}`]],
    ['1.32.3', '1.32.3', '1.34.3', '1.34.3', [`rejected ${CONTROL_PLANE}`, `rollout ${POOL}`]],
    ['1.33.4', '1.33.4', '1.33.4', '1.34.3', [`rollout ${POOL}`]],
    ['1.33.4', '1.30.3', '1.34.3', '1.30.3', [`rollout ${CONTROL_PLANE}`]],
    ['1.33.4', '1.31.4', '1.34.3', '1.31.4', [`rollout ${CONTROL_PLANE}`]],
    ['1.26.1', '1.24.1', '1.27.1', '1.24.1', [`rollout ${CONTROL_PLANE}`]],
    ['1.34.3', '1.34.3', '1.33.4', '1.34.3', [`destructive ${CONTROL_PLANE}`]],
    ['1.34.3', '1.32.3', '1.34.3', '1.34.3', [`rollout ${POOL}`]],
    ['1.33.4', '1.34.3', '1.33.4', '1.34.3', []],
  ])('from %s and workers at %s to %s and %s gives %j', (a, b, c, d, expected) => {
    expect(headlines(changesBetween(at(a, b), at(c, d)))).toEqual(expected);
  });

  test('a new pool ahead of the control plane gets no machine', () => {
    const after = cluster({}, {}, { gpu: { hosts: hosts(41), kubernetesVersion: '1.35.0' } });
    expect(headlines(changesBetween(base, after))).toEqual(['risk MachineDeployment prod-gpu']);
  });

  test('a ClusterClass cluster rolls by its topology', () => {
    const classy = (version: string, replicas = 3) => [
      {
        apiVersion: 'cluster.x-k8s.io/v1beta1',
        kind: 'Cluster',
        metadata: { name: 'prod' },
        spec: { topology: { class: 'metal', version, controlPlane: { replicas } } },
      },
    ];
    const impacts = [classy('v1.33.0'), classy('v1.34.0'), classy('v1.32.0', 5)].map(
      (after) => changesBetween(classy('v1.32.0'), after)[0].impact,
    );
    expect(impacts).toEqual(['rollout', 'rejected', 'safe']);
  });
});
