import * as folders from '../../src/inputs/addons/config-map-folder';
import { changesBetween, cluster, headlines } from '../support/plan';

jest.mock('../../src/inputs/addons/config-map-folder', () => {
  const real = jest.requireActual('../../src/inputs/addons/config-map-folder');
  return { ...real, objectsInPayload: jest.fn(real.objectsInPayload) };
});

const base = cluster();
const daemonSet = (name: string, image: string, app = name) => ({
  apiVersion: 'apps/v1',
  kind: 'DaemonSet',
  metadata: { name, namespace: 'kube-system' },
  spec: { selector: { matchLabels: { app } }, template: { spec: { containers: [{ name: 'a', image }] } } },
});
const textOf = (part: string | object[]) =>
  typeof part === 'string' ? part : part.map((each) => `---\n${JSON.stringify(each)}\n`).join('');

function withAddon(strategy: string, ...parts: (string | object[])[]): object[] {
  const holders = parts.map((part, index) => ({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: `part-${index}` },
    data: { 'a.yaml': textOf(part) },
  }));
  const spec = {
    strategy,
    clusterSelector: { matchLabels: { 'konvoy.d2iq.io/cluster-name': 'prod' } },
    resources: holders.map(({ kind, metadata }) => ({ kind, ...metadata })),
  };
  const resourceSet = { apiVersion: 'addons.cluster.x-k8s.io/v1beta1', kind: 'ClusterResourceSet', spec };
  return [...base, ...holders, { ...resourceSet, metadata: { name: 'tools' } }];
}
const reconciled = (...parts: (string | object[])[]) => withAddon('Reconcile', ...parts);

const [agent, newAgent] = ['1', '2'].map((tag) => daemonSet('agent', `registry.example.com/external-secrets:${tag}`));
const [calico, cilium] = [daemonSet('calico-node', 'calico/node:3'), daemonSet('cilium', 'cilium/cilium:1')];

test('a new image is a safe change of the object, on its own cluster', () => {
  expect(changesBetween(reconciled([agent]), reconciled([newAgent]))).toMatchObject([
    {
      impact: 'safe',
      target: 'prod',
      object: { kind: 'DaemonSet', name: 'agent' },
      edits: [{ before: 'registry.example.com/external-secrets:1', after: 'registry.example.com/external-secrets:2' }],
    },
  ]);
});

test('an immutable field is refused', () => {
  expect(headlines(changesBetween(reconciled([agent]), reconciled([daemonSet('agent', 'a', 'b')])))).toEqual([
    'rejected DaemonSet agent',
  ]);
});

test('under ApplyOnce only a new part is applied', () => {
  const once = (...parts: object[][]) => withAddon('ApplyOnce', ...parts);
  const impacts = (after: object[]) =>
    headlines(changesBetween(once([calico]), after)).filter((line) => line.includes('DaemonSet'));
  expect(impacts(once([calico, agent]))).toEqual(['no-effect DaemonSet agent']);
  expect(impacts(once([calico], [agent]))).toEqual(['safe DaemonSet agent']);
});

test('replacing the CNI is destructive, and the old one goes on running', () => {
  expect(changesBetween(reconciled([calico]), reconciled([cilium]))).toMatchObject([
    { impact: 'destructive', cluster: 'prod', message: expect.stringMatching(/calico with cilium.*cilium\/cilium:1/) },
    { impact: 'risk', object: { name: 'calico-node' }, risks: [{ id: 'left-running' }] },
  ]);
  expect(changesBetween(reconciled([calico]), reconciled([calico, cilium]))).toMatchObject([
    { risks: [{ id: 'second-cni' }] },
  ]);
});

test('so it is where the CNI is written as an object', () => {
  expect(headlines(changesBetween([agent, calico], [agent, cilium]))).toEqual([
    'destructive DaemonSet calico-node',
    'destructive DaemonSet cilium',
  ]);
});

test('an object that moves to another part is no change', () => {
  const changes = changesBetween(reconciled([calico, agent], []), reconciled([calico], [agent]));
  expect(headlines(changes)).toEqual(['safe ConfigMap part-0', 'safe ConfigMap part-1']);
});

test('a part that cannot be read is a risk', () => {
  expect(changesBetween(reconciled([agent]), reconciled('a: ['))).toMatchObject([
    { object: { kind: 'ConfigMap' }, risks: [{ id: 'unseen-objects' }] },
  ]);
});

test('so is a new part that is not here', () => {
  const lacking = reconciled([agent], [calico]).filter(({ metadata }: any) => metadata.name !== 'part-1');
  expect(changesBetween(reconciled([agent]), lacking)).toMatchObject([
    { object: { kind: 'ClusterResourceSet' }, risks: [{ id: 'unseen-objects' }] },
  ]);
});

test('no value of a Secret in it is printed, even within a list', () => {
  const secret = (a: string) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' }, stringData: { a } });
  const list = (a: string) => ({ apiVersion: 'v1', kind: 'List', metadata: { name: 'a' }, items: [secret(a)] });
  for (const holding of [secret, list]) {
    const changes = changesBetween(reconciled([holding('marker-1')]), reconciled([holding('marker-2')]));
    expect(changes).toHaveLength(1);
    expect(JSON.stringify(changes)).not.toMatch(/marker|bWFya2Vy/);
  }
});

test('a part that is equal on both sides is not parsed', () => {
  const parse = jest.mocked(folders.objectsInPayload).mockClear();
  changesBetween(reconciled([calico], [agent]), reconciled([calico], [newAgent]));
  expect(parse.mock.calls.map(([text]) => text)).toEqual([textOf([agent]), textOf([newAgent])]);
});
