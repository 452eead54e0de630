import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { checkApp } from '../../src/checks/check-app';
import { runRules } from '../../src/checks/engine';
import { Checks, Delivery, ExistingCluster, OlmRelease } from '../../src';
import { loadManifests } from '../../src/trees/load';
import * as fleet from '../support/fleet';
import { scratchFolder } from '../support/scratch';

const configMap = (name: string) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\n`;
const namesIn = (...paths: string[]) => loadManifests(paths).manifests.objects.map(({ name }) => name);

describe('plain files', () => {
  test('a folder gives its manifests in order, and nothing else', () => {
    const folder = scratchFolder({
      'b.YML': configMap('b'),
      'a/deep.json': '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}}',
      'a/kustomization.yaml': 'resources: [deep.json]',
      'c/kustomization.yaml': 'apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: c}',
      'README.md': '[',
      '.github/ci.yaml': '[',
    });
    expect(namesIn(folder)).toEqual(['a', 'b', 'c']);
  });

  test('a file counts once, through a loop of links or named twice', () => {
    const folder = scratchFolder({ 'sub/a.yaml': configMap('a') });
    symlinkSync(folder, join(folder, 'sub', 'up'));
    symlinkSync('self', join(folder, 'self'));
    symlinkSync('a.yaml', join(folder, 'sub', 'b.yaml'));
    expect(namesIn(folder, join(folder, 'sub', 'a.yaml'))).toEqual(['a']);
  });

  test('a missing path and a folder without manifests are refused', () => {
    const folder = scratchFolder({ 'notes.txt': '' });
    expect(() => namesIn(folder)).toThrow(`${folder}: this folder holds no .yaml`);
    expect(() => namesIn(join(folder, 'gone'))).toThrow('gone: no such file or folder');
  });

  test('- reads standard input, and refuses an empty one', () => {
    const load = JSON.stringify(require.resolve('../../src/trees/load'));
    const program = `console.log(require(${load}).loadManifests(['-']).manifests.objects[0].originOf('kind'))`;
    const run = (input: string) =>
      spawnSync(process.execPath, ['-r', require.resolve('tsx/cjs'), '-e', program], { input, encoding: 'utf8' });
    expect(run(configMap('a')).stdout).toBe('<stdin>:2\n');
    expect(run('').stderr).toContain('<stdin>: no object arrived');
  });
});

describe('a synthesized tree', () => {
  function synthesized(delivery?: Delivery) {
    const app = fleet.newFleet(delivery);
    for (const name of ['prod', 'lab']) {
      const { workload } = fleet.addCluster(app, name, { namespace: 'clusters' });
      fleet.addObject(workload, 'v1 ConfigMap', 'settings', 'default');
    }
    const ocp = new ExistingCluster(app, 'ocp', { kubernetesVersion: '1.31.4', olm: OlmRelease.upstream('1.10.0') });
    fleet.addWidgetOperator(ocp);
    fleet.addObject(ocp, fleet.WIDGET, 'one', 'widgets');
    fleet.synth(app);
    return app;
  }

  test('a subfolder keeps its target, and what its operator provides', () => {
    const { manifests } = loadManifests([join(synthesized().outdir, 'ocp', '02_stage')]);
    const [widget] = manifests.objects;
    expect(widget.target).toEqual({ name: 'ocp', kubernetesVersion: '1.31.4', olm: 'upstream-1.10.0' });
    const crd = manifests.find(widget.target, 'CustomResourceDefinition.apiextensions.k8s.io', 'widgets.example.com');
    expect(crd?.valueAt('spec.names.kind')).toBe('Widget');
    expect(crd?._source.providedBy?.kind).toBe('ClusterExtension');
  });

  test("a cluster's folder sees what is shared, and not the other clusters", () => {
    const { manifests } = loadManifests([join(synthesized().outdir, 'management', 'prod')]);
    const around = manifests.provided.filter(({ target }) => target.name === 'management');
    expect(around.map(({ kind, name }) => `${kind} ${name}`)).toEqual(['Namespace clusters']);
  });

  test('provided paths reach every target, and a given version wins', () => {
    const provided = [scratchFolder({ 'a.yaml': configMap('a') })];
    const { manifests } = loadManifests([synthesized().outdir], { provided, kubernetesVersion: '1.35.0' });
    expect(manifests.targets.map((target) => manifests.find(target, 'ConfigMap', 'a', 'default')?.target)).toEqual(
      ['lab', 'management', 'ocp', 'prod'].map((name) =>
        expect.objectContaining({ name, kubernetesVersion: '1.35.0' }),
      ),
    );
  });

  test.each([
    ['kubectl', Delivery.kubectl()],
    ['Flux', fleet.flux()],
    ['Flux from OCI', Delivery.flux({ repositoryUrl: 'oci://registry.example.com/fleet' })],
    ['Argo CD', fleet.argoCd()],
  ])('what is written for %s adds no finding', (_, delivery) => {
    const app = synthesized(delivery);
    const { manifests, suppression } = loadManifests([app.outdir]);
    const known = new Set(checkApp(app).findings.map(({ message }) => message));
    expect(runRules(manifests, { suppression }).findings.filter(({ message }) => !known.has(message))).toEqual([]);
  });

  test('a suppression holds for its rule and object alone', () => {
    const app = fleet.newFleet();
    const cluster = new ExistingCluster(app, 'ocp');
    const namespace = fleet.addObject(cluster, 'v1 Namespace', 'shop');
    const inside = fleet.addObject(cluster, 'v1 ConfigMap', 'a', 'shop');
    namespace.addDependency(inside);
    Checks.of(namespace).suppress('dependency-cycle', 'it exists already');
    fleet.synth(app);
    const { manifests, suppression } = loadManifests([app.outdir]);
    const reasons = (rule: string) => manifests.objects.map((object) => suppression(rule, object));
    expect(reasons('dependency-cycle')).toEqual(['it exists already', undefined]);
    expect(reasons('other')).toEqual([undefined, undefined]);
  });
});

test.each([
  ['# nothing\n', 'holds no object'],
  ['apiVersion: v1\nKind: Secret\nmetadata: {name: a}\n', 'provided.yaml:1: a provided object needs its kind'],
])('a provided file that would provide nothing is refused', (text, message) => {
  const folder = scratchFolder({
    'a.yaml': 'apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n',
    'provided.yaml': text,
  });
  expect(() => loadManifests([join(folder, 'a.yaml')], { provided: [join(folder, 'provided.yaml')] })).toThrow(message);
});

test('a link to a folder of a tree is that folder', () => {
  const app = fleet.newFleet(fleet.flux());
  fleet.addObject(fleet.addCluster(app, 'prod').workload, 'v1 ConfigMap', 'a', 'default');
  fleet.synth(app);
  const link = join(scratchFolder(), 'link');
  symlinkSync(join(app.outdir, 'prod'), link);
  expect(loadManifests([link]).manifests.objects.map(({ target, name }) => `${target.name} ${name}`)).toEqual([
    'prod a',
  ]);
});
