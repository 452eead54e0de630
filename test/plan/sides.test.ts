import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import { Checks, Plan } from '../../src';
import { loadManifests } from '../../src/trees/load';
import { addCluster, addObject } from '../support/fleet';
import { DELIVERIES, History } from '../support/history';
import { bundleFile, cluster, machine, treeOf } from '../support/plan';
import { scratchFile, scratchFolder } from '../support/scratch';
import { SITE, siteProgram } from '../support/site-program';

const objects = cluster();
const bundle = bundleFile(objects);
const history = new History(siteProgram, SITE, DELIVERIES[1][1]);

test.each([
  ['no byte', ''],
  ['comments alone', '# error: the server could not be reached\n---\n'],
  ['an empty List', 'apiVersion: v1\nitems: []\nkind: List\n'],
])('a side with %s is refused', (_, text) => {
  const file = scratchFile('live.yaml', text);
  expect(() => Plan.between(file, bundle)).toThrow(/live\.yaml: this side holds no object.*\/dev\/null/);
  expect(() => Plan.between(bundle, file)).toThrow('live.yaml: this side holds no object');
});

test('an empty file in a folder of dumps is refused', () => {
  const folder = scratchFolder({ 'a.json': readFileSync(bundle), 'b.yaml': '' });
  expect(() => Plan.between(folder, bundle)).toThrow('b.yaml: this file is empty');
});

test('a tree that holds a copy of another is refused', () => {
  const [older, newer] = [['a', 'b'], ['a']].map((names) =>
    treeOf((app) => names.map((name) => addCluster(app, name))),
  );
  cpSync(newer, join(older, 'dist'), { recursive: true });
  expect(() => Plan.between(older, newer)).toThrow('this side has a second tree');
});

test('a side that has an object twice is refused, unless both mean the same', () => {
  const pool = objects.find(({ kind }) => kind === 'MachineDeployment');
  const twice = (replicas: number) => bundleFile([...objects, { ...pool, spec: { ...pool.spec, replicas } }]);
  expect(() => Plan.between(bundle, twice(0))).toThrow(
    /MachineDeployment default\/prod-general is also at .*other content/,
  );
  expect(Plan.between(bundle, twice(pool.spec.replicas)).changes).toEqual([]);
});

test('a value that becomes its default is shown as written', () => {
  const scaled = (replicas: number) =>
    bundleFile(
      objects.map((each) => (each.kind === 'MachineDeployment' ? { ...each, spec: { ...each.spec, replicas } } : each)),
    );
  expect(Plan.between(scaled(2), scaled(1)).changes[0].edits).toMatchObject([{ before: '2', after: '1' }]);
  expect(Plan.between(scaled(1), scaled(2)).changes[0].edits).toMatchObject([{ before: '1', after: '2' }]);
});

test('a dump that is cut short at any line is refused', () => {
  const lines = dump({ apiVersion: 'v1', items: objects, kind: 'List' }).split('\n');
  for (let count = 1; count < lines.length - 1; count += 17) {
    const file = scratchFile('live.yaml', lines.slice(0, count).join('\n'));
    expect(() => Plan.between(file, bundle)).toThrow('live.yaml');
  }
});

test.each(['PreprovisionedInventory', 'KubeadmConfigTemplate', 'KubeadmControlPlane'])(
  'a dump that leaves out the kind %s is refused',
  (kind) => {
    const partial = bundleFile(objects.filter((object) => object.kind !== kind));
    expect(() => Plan.between(partial, bundle)).toThrow(`the old side lacks ${kind}`);
    expect(Plan.between(partial, partial).changes).toEqual([]);
  },
);

test('a dump that matches no target, or two alike, needs its target named', () => {
  const tree = treeOf((app) => {
    for (const name of ['a', 'b']) addObject(addCluster(app, name).workload, 'v1 ConfigMap', 'settings', 'default');
  });
  const dumpOf = (name: string) => bundleFile([{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } }]);
  expect(() => Plan.between(dumpOf('other'), tree)).toThrow('none of its objects is in the tree');
  expect(() => Plan.between(dumpOf('settings'), tree)).toThrow('it matches a and b equally well');
  expect(Plan.between(dumpOf('settings'), tree, { target: 'b' }).changes).toEqual([]);
});

test('machines of another cluster are refused', () => {
  const machinesFile = bundleFile([machine('other', 99)]);
  expect(() => Plan.between(bundle, bundle, { machinesFile })).toThrow('none of its machines is of a pool');
});

describe('a tree', () => {
  function refusedOnEitherSide(tree: string, message: string) {
    expect(() => Plan.between(tree, history.outdir)).toThrow(message);
    expect(() => Plan.between(history.outdir, tree)).toThrow(message);
  }

  test.each(['management/prod', 'prod', 'management/prod/00_foundation/namespaces.yaml'])(
    'without %s is refused',
    (path) => {
      const tree = history.copy();
      rmSync(join(tree, path), { recursive: true });
      refusedOnEitherSide(tree, `the tree lacks files that its record lists: ${path}`);
      expect(() => loadManifests([tree])).toThrow(path);
      expect(loadManifests([join(tree, 'management', 'lab')]).manifests.objects).not.toEqual([]);
    },
  );

  test('without a part of its record is refused', () => {
    const tree = history.copy();
    rmSync(join(tree, '_fleet/prod.json'));
    refusedOnEitherSide(tree, 'the record does not list this generated file');
  });

  test('with a file that is cut between two objects, or within a line, is refused', () => {
    const tree = history.copy();
    const file = join(tree, 'management/prod/01_stage/prod.k8s.yaml');
    const text = readFileSync(file, 'utf8');
    const ends = [...text.matchAll(/^---$/gm)].map(({ index }) => index);
    for (const length of [0, ...ends, text.length - 2]) {
      writeFileSync(file, text.slice(0, length));
      refusedOnEitherSide(tree, 'prod.k8s.yaml');
    }
  });

  test('with a file that is empty or cut short has it named by check too', () => {
    const tree = history.copy();
    const damaged = () =>
      Checks.runOnFiles([tree]).flatMap(({ rule, origin }) => (rule === 'damaged-tree' ? origin : []));
    expect(damaged()).toEqual([]);
    const [file, list] = ['prod.k8s.yaml', 'kustomization.yaml'].map((name) =>
      join(tree, 'management/prod/01_stage', name),
    );
    const text = readFileSync(file, 'utf8');
    for (const length of [0, text.lastIndexOf('\n---\n') + 1, text.length - 1]) {
      writeFileSync(file, text.slice(0, length));
      expect(damaged()).toEqual([file]);
    }
    writeFileSync(file, text);
    writeFileSync(list, '');
    expect(damaged()).toEqual([list]);
  });
});
