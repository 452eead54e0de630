import { Plan } from '../../src';
import { calico, configMap, secret, yamlFile } from '../support/addon-objects';
import { addCluster, argoCd, flux, newFleet, synth } from '../support/fleet';
import { errorsOf } from '../support/stack';

const cni = yamlFile(calico());

function fleet(addons: Record<string, object>, delivery?) {
  const app = newFleet(delivery);
  const stacks = Object.entries(addons).map(([name, options]) => {
    const stack = addCluster(app, name, { namespace: 'sites', labels: { site: name } });
    stack.addAddon('cni', { manifests: [cni], ...options });
    return stack;
  });
  return { app, stacks };
}

const shared = { sharedAs: 'calico' };
const treeOf = (addons: Record<string, object>) => {
  const { app } = fleet(addons);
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
  const grown = { ...shared, manifests: [cni, yamlFile(configMap('extra'))] };
  const { changes } = Plan.between(treeOf({ a: shared, b: shared, c: {} }), treeOf({ a: grown, b: grown, c: {} }));
  expect(changes.map(({ cluster, object }) => `${cluster} ${object.name}`)).toEqual(['a extra', 'b extra']);
});

test('starting to share changes nothing on the clusters', () => {
  const { changes } = Plan.between(treeOf({ a: {}, b: {} }), treeOf({ a: shared, b: shared }));
  expect(changes.filter(({ target }) => target !== 'management')).toEqual([]);
  expect(changes.filter(({ impact }) => !['safe', 'no-effect'].includes(impact))).toEqual([]);
});

test('two contents under one name are an error', () => {
  const { app } = fleet({ a: shared, b: { ...shared, manifests: [cni, yamlFile(secret('key'))] } });
  expect(() => synth(app)).toThrow('a/addon-cni shares other objects as calico');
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
