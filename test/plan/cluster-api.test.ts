// What Cluster API 1.14 did where the plan once said something else. test/controllers has the runs.
import { ClusterApiVersion, Delivery, Plan } from '../../src';
import { put } from '../../src/manifests/canonical/edit';
import { objectsIn } from '../support/examples';
import { addCluster, argoCd, flux, hostsNamed } from '../support/fleet';
import { bundleFile, changesBetween, cluster, edited, treeOf, verdicts } from '../support/plan';
import { hosts } from '../support/stack';

const { V1BETA1, V1BETA2 } = ClusterApiVersion;
const KCP = 'KubeadmControlPlane';
const controlPlane = (options: object) => ({ controlPlane: { hosts: hosts(11, 12, 13), ...options } });
const kubeadm = (objects: any[], field: string, value: unknown) =>
  edited(objects, KCP, ({ spec }) => put(spec.kubeadmConfigSpec, field, value));

describe.each([V1BETA1, V1BETA2])('in %s', (clusterApiVersion) => {
  const make = (props: object = {}, pool: object = {}) => cluster({ clusterApiVersion, ...props }, pool);
  const base = make();
  const pool = (edit: (spec: any) => unknown, objects = base) =>
    edited(objects, 'MachineDeployment', ({ spec }) => edit(spec));

  test.each([
    [2999, 2001, 'rollout general'],
    [2999, 2998, 'rollout general'],
    [2001, 2002, 'rollout general'],
    [2001, 2999, 'rollout general'],
    [2002, 2001, 'safe general'],
    [2999, undefined, 'safe general'],
  ])('rolloutAfter from %s to %s is %s', (from, to, expected) => {
    const [before, after] = [from, to].map((year) => make({}, { rolloutAfter: year && `${year}-01-01T00:00:00Z` }));
    expect(verdicts(before, after)).toEqual([expected]);
  });

  test('a pool that leaves OnDelete may roll, and one that takes it does not', () => {
    const onDelete = pool((spec) => ((spec.rollout ?? spec).strategy = { type: 'OnDelete' }));
    expect(verdicts(onDelete, base)).toEqual(['rollout general waiting-edits']);
    expect(verdicts(base, onDelete)).toEqual(['safe general']);
  });

  test('a selector must match the labels that the machines already have', () => {
    const labelled = (tier: string) => pool((spec) => (spec.template.metadata.labels.tier = tier));
    const selected = (tier: string) => pool((spec) => (spec.selector.matchLabels.tier = tier), labelled(tier));
    const byExpression = pool(
      (spec) => (spec.selector.matchExpressions = [{ key: 'tier', operator: 'Exists' }]),
      labelled('a'),
    );
    for (const [before, after] of [
      [base, selected('a')],
      [selected('a'), selected('b')],
      [base, byExpression],
    ]) {
      expect(verdicts(before, after)).toEqual(['destructive general']);
    }
    for (const [before, after] of [
      [labelled('a'), selected('a')],
      [selected('a'), base],
    ]) {
      expect(verdicts(before, after)).toEqual(['safe general']);
    }
  });

  test.each([
    [{ kubernetesVersion: '1.34.4' }, 0, 'rollout control-plane', 'rollout general lost-workers'],
    [{ kubernetesVersion: '1.34.4' }, 1, 'rollout control-plane', 'rollout general'],
    [{ kubeletArgs: { v: '2' } }, 0, 'rollout control-plane', 'rollout general'],
    [{ kubernetesVersion: '1.36.0' }, 0, 'rejected control-plane', 'rollout general stalled-rollout lost-workers'],
    [{ kubernetesVersion: '1.36.0' }, 1, 'rejected control-plane', 'rollout general stalled-rollout'],
  ])('%j with %i spares is %s and %s', (props, spares, ...expected) => {
    expect(verdicts(make({}, { spares }), make(props, { spares }))).toEqual(expected);
  });

  test('workers wait for an upgrade of the control plane, and for no other rollout', () => {
    const waits = (props: object, spares: number) =>
      changesBetween(make({}, { spares }), make(props, { spares }))[1].message.includes('after the control plane');
    const upgrade = { kubernetesVersion: '1.34.4' };
    expect([waits(upgrade, 1), waits(upgrade, 0), waits({ kubeletArgs: { v: '2' } }, 1)]).toEqual([true, false, false]);
  });

  test('an upgrade that is refused for another field strands the workers too', () => {
    const after = kubeadm(
      make({ kubernetesVersion: '1.35.0' }, { spares: 0 }),
      'clusterConfiguration.certificatesDir',
      '/a',
    );
    expect(verdicts(make({}, { spares: 0 }), after)).toEqual([
      'rejected control-plane',
      'rollout general stalled-rollout lost-workers',
    ]);
  });

  test.each([
    ['1.33.4', '1.30.3', '1.34.3', 'rollout control-plane version-skew'],
    ['1.26.1', '1.24.1', '1.27.1', 'rollout control-plane version-skew'],
    ['1.33.4', '1.31.4', '1.34.3', 'rollout control-plane'],
    ['1.34.3', '1.34.3', '1.33.4', 'destructive control-plane version-skew'],
  ])(
    'a control plane at %s with workers at %s that goes to %s is %s',
    (from, workerKubernetesVersion, to, expected) => {
      const [before, after] = [from, to].map((kubernetesVersion) =>
        make({ kubernetesVersion, workerKubernetesVersion }),
      );
      expect(verdicts(before, after)).toEqual([expected]);
    },
  );

  test.each([
    ['v1.11.4', 'v1.10.1', 'rejected control-plane'],
    ['v1.9.4', 'v1.12.0', 'safe control-plane'],
    ['v1.12.0', 'v1.12.0-build.1', 'safe control-plane'],
    ['v1.11.1', 'v1.11.2', 'rejected control-plane'],
    ['v1.12.0', 'v1.99.0', 'rejected control-plane cluster-api-release'],
  ])('CoreDNS from %s to %s is %s, unless Cluster API is told to skip it', (from, to, expected) => {
    const [before, after] = [from, to].map((tag) => kubeadm(base, 'clusterConfiguration.dns.imageTag', tag));
    expect(verdicts(before, after)).toEqual([expected]);
    const annotations = { 'controlplane.cluster.x-k8s.io/skip-coredns': '' };
    const skipped = edited(after, KCP, ({ metadata }) => Object.assign(metadata, { annotations }));
    expect(verdicts(before, skipped)).toEqual(['risk control-plane risky-setting']);
  });

  test.each([
    ['clusterConfiguration.caCertificateValidityPeriodDays', 4000, 'rejected control-plane'],
    ['clusterConfiguration.fieldOfALaterRelease', 1, 'rejected control-plane'],
    ['initConfiguration', {}, 'rejected control-plane'],
    [
      'joinConfiguration.discovery.bootstrapToken.apiServerEndpoint',
      'a.example.com:6443',
      'risk control-plane unjudged-change',
    ],
    ['joinConfiguration.skipPhases', ['preflight'], 'rollout control-plane unjudged-change'],
    ['initConfiguration.skipPhases', ['preflight'], 'rollout control-plane first-machine risky-setting'],
  ])('%s set to %j is %s', (field, value, expected) => {
    expect(verdicts(base, kubeadm(base, field, value))).toEqual([expected]);
  });

  test('a control plane of one may never have joined', () => {
    const single = make(controlPlane({ replicas: 1 }));
    expect(verdicts(single, kubeadm(single, 'joinConfiguration.skipPhases', ['preflight']))).toEqual([
      'rollout control-plane first-machine unjudged-change',
    ]);
  });
});

const [older, newer] = [V1BETA1, V1BETA2].map((clusterApiVersion) => cluster({ clusterApiVersion }));

test('the timeout for components rolls nothing, but that of discovery does', () => {
  const timeouts = { controlPlaneComponentHealthCheckSeconds: 300 };
  const both = kubeadm(kubeadm(newer, 'initConfiguration.timeouts', timeouts), 'joinConfiguration.timeouts', timeouts);
  expect(verdicts(newer, both)).toEqual(['no-effect control-plane']);
  expect(verdicts(older, kubeadm(older, 'clusterConfiguration.apiServer.timeoutForControlPlane', '5m'))).toEqual([
    'risk control-plane cluster-api-release',
  ]);
  expect(verdicts(older, kubeadm(older, 'joinConfiguration.discovery.timeout', '9m'))).toEqual([
    'rollout control-plane',
  ]);
});

test('a field that v1beta2 lacks is refused only by a release that stores it', () => {
  expect(verdicts(older, kubeadm(older, 'clusterConfiguration.networking.dnsDomain', 'a.example.com'))).toEqual([
    'rejected control-plane cluster-api-release',
  ]);
});

test('flags in another order roll a control plane, and a map counts as sorted', () => {
  const FLAGS = 'clusterConfiguration.scheduler.extraArgs';
  const list = (...names: string[]) =>
    kubeadm(
      newer,
      FLAGS,
      names.map((name) => ({ name, value: '1' })),
    );
  const map = kubeadm(older, FLAGS, { b: '1', a: '1' });
  const rolls = (before: any[], after: any[]) => verdicts(before, after).includes('rollout control-plane');
  expect(changesBetween(list('a', 'b'), list('b', 'a'))).toMatchObject([
    { impact: 'rollout', edits: [{ before: '["a","b"]', after: '["b","a"]' }] },
  ]);
  expect([rolls(map, list('a', 'b')), rolls(map, list('b', 'a')), rolls(list('b', 'a'), map)]).toEqual([
    false,
    true,
    true,
  ]);
});

describe('a control plane that loses the last setting of a section', () => {
  test.each([
    [{ apiServerArgs: { profiling: 'false' } }, 'rollout'],
    [{ schedulerArgs: { profiling: 'false' } }, 'rollout'],
    [{ etcdArgs: { 'snapshot-count': '1' } }, 'rollout'],
    [{ nodeLabels: { 'node-role.kubernetes.io/edge': '' } }, 'risk'],
  ])('such as %j may be refused in v1beta1 alone', (options, impact) => {
    const own = impact === 'risk' ? ' risky-setting' : '';
    expect(verdicts(cluster(controlPlane(options)), older)).toEqual([`${impact} control-plane refused-removal${own}`]);
    expect(verdicts(cluster({ clusterApiVersion: V1BETA2, ...controlPlane(options) }), newer)).toEqual([
      `${impact} control-plane${own}`,
    ]);
  });

  const PATCH = `kubectl patch kubeadmcontrolplane.v1beta1.controlplane.cluster.x-k8s.io/a-control-plane --namespace=a --type=merge -p '{"spec":{"kubeadmConfigSpec":{"clusterConfiguration":{"apiServer":null}}}}'`;
  test.each([
    ['Flux', flux(), PATCH],
    ['Argo CD', argoCd(), PATCH],
    ['apply.sh', Delivery.kubectl(), 'apply.sh then removes that'],
  ])('has its remedy for %s', (tool, delivery, remedy) => {
    const [before, after] = [['api.example.com'], undefined].map((certificateNames) =>
      treeOf(
        (app) => addCluster(app, 'a', { controlPlane: { hosts: hostsNamed('a', 3), certificateNames } }),
        delivery,
      ),
    );
    const [{ message }] = Plan.between(before, after).changes;
    expect(message).toContain(tool);
    expect(message).toContain(remedy);
  });
});

test.each([
  ['v1beta1', { 'f:v': {} }, true],
  ['v1beta1', { 'f:profiling': {} }, false],
  ['v1beta2', { 'k:{"name":"v","value":"2"}': {} }, true],
  ['v1beta2', { 'k:{"name":"vmodule","value":"2"}': {} }, false],
])('a creator that wrote %s and owns %j keeps the flag v: %s', (version, flags, keeps) => {
  const scheduler = (more: object) => (app: any) =>
    addCluster(app, 'a', {
      controlPlane: { hosts: hostsNamed('a', 3), schedulerArgs: { profiling: 'false', ...more } },
    });
  const fieldsV1 = {};
  put(fieldsV1, 'f:spec.f:kubeadmConfigSpec.f:clusterConfiguration.f:scheduler.f:extraArgs', flags);
  const apiVersion = `controlplane.cluster.x-k8s.io/${version}`;
  const managedFields = [{ manager: 'kubectl-create', operation: 'Update', apiVersion, fieldsV1 }];
  const dump = edited(objectsIn(treeOf(scheduler({ v: '2' }), Delivery.kubectl())), KCP, ({ metadata }) =>
    Object.assign(metadata, { managedFields }),
  );
  const names = [argoCd(), flux(), Delivery.kubectl()].map((delivery) =>
    Plan.between(bundleFile(dump), treeOf(scheduler({}), delivery))
      .toText()
      .includes('the field manager kubectl-create owns it too'),
  );
  // Flux and apply.sh take such fields over.
  expect(names).toEqual([keeps, false, false]);
});
