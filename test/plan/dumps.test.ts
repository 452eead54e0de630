import { Chart } from 'cdk8s';
import { join } from 'node:path';
import { ClusterApiVersion, core_v1, Delivery, Plan } from '../../src';
import { readObjects } from '../../src/files/object-reader';
import { argoCd, flux } from '../support/fleet';
import { bundleFile, changesBetween, cluster, copyOf, edited, headlines, machine, treeOf } from '../support/plan';
import { hosts, newStack } from '../support/stack';
import { describeUpstream, upstream } from '../support/upstream';

/** What a management cluster with its controllers makes of some objects. */
function live(objects: readonly any[]): any[] {
  const owner = { apiVersion: 'cluster.x-k8s.io/v1beta1', kind: 'Cluster', name: 'prod', uid: '1', controller: true };
  return copyOf(objects).map((object) => ({
    ...object,
    metadata: {
      ...object.metadata,
      uid: 'a',
      resourceVersion: '7',
      creationTimestamp: '2026-01-01T00:00:00Z',
      finalizers: ['cluster.cluster.x-k8s.io'],
      ownerReferences: [owner],
      managedFields: [{ manager: 'kubectl' }],
      labels: { 'cluster.x-k8s.io/cluster-name': 'prod', ...object.metadata.labels },
      annotations: {
        ...object.metadata.annotations,
        'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(object),
        'machinedeployment.clusters.x-k8s.io/revision': '4',
      },
    },
    status: { ready: true },
  }));
}

const core = (kind: string, name: string, rest: object = {}) => ({
  apiVersion: 'v1',
  kind,
  metadata: { name },
  ...rest,
});
const base = cluster({ namespace: 'default' });
const generated = live([
  machine('general', 21),
  machine('general', 22),
  { apiVersion: 'cluster.x-k8s.io/v1beta1', kind: 'MachineSet', metadata: { name: 'prod-general-abcde' } },
  core('Secret', 'prod-kubeconfig', { type: 'cluster.x-k8s.io/secret' }),
  core('Secret', 'prod-ssh-key', { data: { 'ssh-privatekey': 'YQ==' } }),
  core('ConfigMap', 'kube-root-ca.crt'),
]);
const dump = [...live(base), ...generated];

test('what servers and controllers add is no change, in either direction', () => {
  expect(changesBetween(dump, base)).toEqual([]);
  expect(changesBetween(base, live(base))).toEqual([]);
  expect(changesBetween(dump, live(base).concat(generated.slice(1)))).toEqual([]);
});

test('a server that answers in v1beta2 has changed nothing', () => {
  expect(changesBetween(live(cluster({ clusterApiVersion: ClusterApiVersion.V1BETA2 })), base)).toEqual([]);
});

test('a setting that only the dump has is a removal, and rolls the hosts in use', () => {
  const before = [...live(cluster({}, { kubeletArgs: { v: '2' } })), ...generated];
  expect(changesBetween(before, base)).toMatchObject([{ impact: 'rollout', hosts: ['192.0.2.21', '192.0.2.22'] }]);
});

test('a label counts as removed only if it was applied', () => {
  expect(changesBetween(live(cluster({ clusterLabels: { tier: 'gold' } })), base)).toMatchObject([
    { impact: 'safe', fields: ['metadata.labels.tier'] },
  ]);
});

test('the endpoint that a Cluster is given, and the replicas that the autoscaler sets, are no change', () => {
  const sized = edited(base, 'MachineDeployment', ({ metadata }) => {
    metadata.annotations = { 'cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size': '3' };
  });
  const terse = edited(sized, 'Cluster', ({ spec }) => delete spec.controlPlaneEndpoint);
  const written = edited(terse, 'MachineDeployment', ({ spec }) => delete spec.replicas);
  expect(changesBetween(live(sized), written)).toEqual([]);
});

test('a Secret that a bundle leaves out must stay on the cluster', () => {
  expect(changesBetween([...base, core('Secret', 'prod-ssh-key')], base)).toMatchObject([
    { impact: 'safe', object: { kind: 'Secret' }, message: expect.stringContaining('must stay on the cluster') },
  ]);
});

test('templates that earlier rollouts left are listed, and are no change', () => {
  const stale = cluster({}, { kubeletArgs: { v: '2' } }).find(({ kind }) => kind === 'KubeadmConfigTemplate');
  const plan = Plan.between(bundleFile([...dump, ...live([stale])]), bundleFile(base));
  expect(plan.changes).toEqual([]);
  expect(plan.supersededTemplates.map(({ command }) => command)).toEqual([
    `kubectl delete --namespace=default kubeadmconfigtemplates.bootstrap.cluster.x-k8s.io/${stale.metadata.name} --context=management`,
  ]);
});

describe('against a tree', () => {
  const tree = (props: object, delivery?: Delivery) =>
    treeOf((app) => {
      const stack = newStack(props, app);
      stack.addWorkerPool('general', { hosts: hosts(21, 22, 23), spares: 1 });
      new core_v1.ConfigMap(stack.workload, 'settings', { data: { a: '1' } });
    }, delivery);
  const plain = tree({}, Delivery.kubectl());

  test('a dump is compared with its own target', () => {
    const plan = Plan.between(bundleFile(dump), plain);
    expect(plan.toText()).toBe(
      'Only the target management is compared, and not the other 1 in the tree.\nNo changes.\n',
    );
    expect(Plan.between(plain, bundleFile(base)).changes).toEqual([]);
    const workload = bundleFile([core('ConfigMap', 'settings', { data: { a: '2' } })]);
    expect(Plan.between(workload, plain).changes).toMatchObject([{ target: 'prod', fields: ['data.a'] }]);
  });

  test("a self-managed cluster's bundle finds its target", () => {
    const { changes } = Plan.between(bundleFile(base), tree({ selfManaged: true }, Delivery.kubectl()));
    expect(headlines(changes)).toEqual(['safe ConfigMap settings']);
  });

  test('guards and waves neither fake a change nor hide one', () => {
    for (const delivery of [flux(), argoCd()]) {
      const own = (props: object) => join(tree(props, delivery), 'management', 'prod');
      expect(Plan.between(bundleFile(base), own({})).changes).toEqual([]);
      expect(Plan.between(bundleFile(base), own({ workerKubernetesVersion: '1.34.2' })).changes).toMatchObject([
        { impact: 'rollout', fields: ['spec.template.spec.version'] },
      ]);
    }
  });

  test('a tree with one target is still a tree, and /dev/null is an empty fleet', () => {
    const bare = treeOf((app) => new core_v1.Namespace(new Chart(app, 'a'), 'a', {}), Delivery.kubectl());
    for (const old of [bare, '/dev/null']) {
      expect(headlines(Plan.between(old, plain).changes)).toContain('safe ConfigMap settings');
    }
  });

  test('a target can be chosen, if it exists', () => {
    expect(headlines(Plan.between('/dev/null', plain, { target: 'prod' }).changes)).toEqual([
      'safe ConfigMap settings',
    ]);
    expect(() => Plan.between(plain, plain, { target: 'prdo' })).toThrow('prdo: neither side has a target');
  });
});

describeUpstream("the vendor's bundles", () => {
  test.each(['nkp-2.17-bundle.yaml', 'nkp-2.17-bundle-virtual-ip.yaml', 'dkp-blog-node-pool.yaml'])(
    '%s equals its dump, and an upgrade of its workers rolls them',
    (file) => {
      const objects = readObjects(upstream('konvoy', file)).map(({ json }) => json);
      expect(changesBetween(live(objects), objects)).toEqual([]);
      const [before, after] = [
        objects,
        edited(objects, 'MachineDeployment', ({ spec }) => (spec.template.spec.version = 'v1.34.9')),
      ].map((side) => edited(side, 'MachineDeployment', ({ spec }) => (spec.replicas = 1)));
      expect(changesBetween(before, after)).toMatchObject([
        { impact: 'rollout', object: { kind: 'MachineDeployment' } },
      ]);
    },
  );
});
