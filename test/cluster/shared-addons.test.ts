import { join } from 'node:path';
import { Checks, type IRule, Plan, Severity } from '../../src';
import { calico, configMap, secret, yamlFile } from '../support/addon-objects';
import { addCluster, argoCd, flux, newFleet, synth } from '../support/fleet';
import { errorsOf } from '../support/stack';

const cni = yamlFile(calico());

function fleet(addons: Record<string, object | undefined>, delivery?) {
  const app = newFleet(delivery);
  const stacks = Object.entries(addons).map(([name, options]) => {
    const stack = addCluster(app, name, { namespace: 'sites', labels: { site: name } });
    if (options) stack.addAddon('cni', { manifests: [cni], ...options });
    return stack;
  });
  return { app, stacks };
}

const shared = { sharedAs: 'calico' };
const grown = { ...shared, manifests: [cni, yamlFile(configMap('extra'))] };
const treeOf = (addons: Record<string, object | undefined>, delivery?) => {
  const { app } = fleet(addons, delivery);
  synth(app);
  return app.outdir;
};

test.each([undefined, flux(), argoCd()])('a shared payload is written once, and belongs to no cluster', (delivery) => {
  const { files, objects, find } = synth(fleet({ a: shared, b: shared, c: {} }, delivery).app);
  expect(objects().flatMap(({ kind, metadata }) => (kind === 'ConfigMap' ? metadata.name : []))).toEqual([
    'calico',
    'c-cni',
  ]);
  expect(Object.keys(files)).toContain('management/_shared/01_stage/addon-calico.k8s.yaml');
  expect(find('ConfigMap', 'calico').metadata.labels).toBeUndefined();
  expect(find('ClusterResourceSet', 'b-cni').spec.resources).toEqual([{ kind: 'ConfigMap', name: 'calico' }]);
});

test('each namespace has its own copy', () => {
  const { app } = fleet({ a: shared });
  addCluster(app, 'b').addAddon('cni', { manifests: [cni], ...shared });
  const copies = synth(app)
    .objects()
    .filter(({ kind }) => kind === 'ConfigMap');
  expect(copies.map(({ metadata }) => metadata.namespace).sort()).toEqual(['b', 'sites']);
});

test('a plan shows a change on every cluster that shares it, and on no other', () => {
  const { changes } = Plan.between(treeOf({ a: shared, b: shared, c: {} }), treeOf({ a: grown, b: grown, c: {} }));
  expect(changes.map(({ cluster, object }) => `${cluster} ${object.name}`)).toEqual(['a extra', 'b extra']);
  expect(changes[0].message).toContain('which shares ConfigMap sites/calico');
});

test('a plan of one folder shows the clusters that the change reaches, or says that it leaves the addon out', () => {
  const trees = [shared, grown].map((each) => treeOf({ a: each, b: each }));
  const planOf = (folder: string) => Plan.between(join(trees[0], folder), join(trees[1], folder));
  expect(planOf('management/_shared').changes.map(({ cluster }) => cluster)).toEqual(['a', 'b']);
  expect(planOf('management/a').toText()).toContain('is not compared: ConfigMap sites/calico');
  expect(planOf('management').toText()).not.toContain('is not compared');
});

test.each([
  ['drops the addon', { a: undefined, b: shared }, 1],
  ['leaves the tree', { b: shared }, 1],
  ['takes a copy of its own', { a: {}, b: shared }, 0],
  ['is the last to drop it', { a: undefined, b: undefined }, 0],
])('a plan says whether a guarded set still applies the shared payload to a cluster that %s', (_, after, count) => {
  const { changes } = Plan.between(treeOf({ a: shared, b: shared }, flux()), treeOf(after, flux()));
  const told = changes.flatMap(({ risks }) => risks).filter(({ message }) => message.includes('goes on applying'));
  expect(told).toHaveLength(count);
});

describe('the checks of a stack', () => {
  const leaking = { ...shared, manifests: [cni, yamlFile(secret('key', 'hunter2-hunter2'))] };
  const found = (app, id: string) => app.render().findings.filter(({ rule }) => rule === id);

  test('suppress a finding on a shared addon only if those of every sharer do', () => {
    const { app, stacks } = fleet({ a: leaking, b: leaking });
    const left = stacks.map((stack) => {
      Checks.of(stack).suppress('plain-text-secret', 'a test');
      return found(app, 'plain-text-secret').length;
    });
    expect(left).toEqual([1, 0]);
  });

  test('enforce a rule on what it shares', () => {
    const { app, stacks } = fleet({ a: leaking, b: leaking });
    Checks.of(app).suppress('plain-text-secret', 'a test');
    Checks.of(stacks[1]).enforce('plain-text-secret');
    expect(found(app, 'plain-text-secret')).toHaveLength(1);
  });

  test("run its rule on the shared Namespace and on its own cluster's copy of the addon", () => {
    const { app, stacks } = fleet({ a: shared, b: shared });
    const rule: IRule = {
      id: 'mine',
      severity: Severity.WARNING,
      summary: '',
      check: (set) =>
        [...set.ofKind('Namespace'), ...set.inAddons('Installation.operator.tigera.io')].map((object) => ({
          object,
          message: object.target.name,
          fix: '',
        })),
    };
    Checks.of(stacks[1]).addRule(rule);
    expect(found(app, 'mine').map(({ message }) => message)).toEqual(['b', 'management']);
  });
});

test('starting to share changes nothing on the clusters', () => {
  const { changes } = Plan.between(treeOf({ a: {}, b: {} }), treeOf({ a: shared, b: shared }));
  expect(changes.filter(({ target }) => target !== 'management')).toEqual([]);
  expect(changes.filter(({ impact }) => !['safe', 'no-effect'].includes(impact))).toEqual([]);
});

test('two contents under one name are an error', () => {
  const { app } = fleet({ a: shared, b: { ...shared, manifests: [cni, yamlFile(secret('key'))] } });
  expect(() => synth(app)).toThrow('a/addon-cni also has sharedAs calico in this namespace, and holds other objects');
});

test('a cluster shares nothing with one that it waits for, even through a third', () => {
  const chain = (last: object) => {
    const { stacks } = fleet({ a: shared, b: {}, c: last, d: shared });
    stacks[1].addDependency(stacks[0]);
    stacks[2].addDependency(stacks[1]);
    return JSON.stringify(errorsOf(stacks[2]));
  };
  expect(chain(shared)).toContain('shared-addon-skips-wave');
  expect(chain({ sharedAs: 'calico-late' })).toBe('[]');
});
