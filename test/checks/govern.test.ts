import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApiObject, Chart, JsonPatch, Testing } from 'cdk8s';
import { dump } from 'js-yaml';
import { Checks, ExistingCluster, type FleetApp, type IRule, Severity } from '../../src';
import { runCli } from '../../src/cli/main';
import { addCluster, addObject, flux, hostsNamed, newFleet, synth, WIDGET, WIDGET_CRD_SPEC } from '../support/fleet';
import { scratchFile, scratchFolder } from '../support/scratch';

let printed: string;
beforeEach(() => {
  printed = '';
  jest.spyOn(process.stderr, 'write').mockImplementation((text) => Boolean((printed += text)));
});
afterEach(() => jest.restoreAllMocks());

const of = (rule: string, findings: any[]) => findings.filter((each) => each.rule === rule);
const sorted = (objects: any[]) => objects.map((each) => JSON.stringify(each)).sort();

describe('render', () => {
  test('gives what synth writes, and writes and prints nothing', () => {
    const app = newFleet(flux());
    addObject(addCluster(app, 'prod').workload, 'v1 ConfigMap', 'a', 'default');
    const rendered = app.render();
    expect([printed, existsSync(app.outdir)]).toEqual(['', false]);
    expect(rendered.findings).toEqual(Checks.of(app).run());
    const { objects } = synth(app);
    for (const target of ['management', 'prod']) {
      const written = objects(target).filter(({ apiVersion }) => !apiVersion.startsWith('kustomize.config'));
      expect(sorted(rendered.objects(target))).toEqual(sorted(written));
    }
    expect(rendered.objects('prod')).toHaveLength(1);
    expect(() => rendered.objects('prd')).toThrow('No cluster is named prd. The app has management and prod.');
  });

  test('returns an error as a finding, beside the objects', () => {
    const app = newFleet(flux());
    addCluster(app, 'a', { clusterName: 'twin' });
    addCluster(app, 'b', { clusterName: 'twin' });
    const rendered = app.render();
    expect(rendered.findings[0].rule).toBe('duplicate-cluster-name');
    expect(rendered.objects('management').filter(({ kind }) => kind === 'Cluster')).toHaveLength(2);
  });
});

test('Testing.synth renders a stack or its workload in a stock app, which still cannot write both', () => {
  const app = Testing.app({ outdir: scratchFolder() });
  const stack = addCluster(app, 'prod');
  addObject(stack.workload, 'v1 ConfigMap', 'a', 'default');
  expect(Testing.synth(stack).map(({ kind }) => kind)).toContain('Cluster');
  expect(Testing.synth(stack.workload).map(({ kind }) => kind)).toEqual(['ConfigMap']);
  expect(() => app.synth()).toThrow('second-target');
  expect(() => app.synthYaml()).toThrow('second-target');
  expect(Testing.synth(stack.workload)).toHaveLength(1);
  stack.controlPlane.kubeadmControlPlane.addJsonPatch(JsonPatch.replace('/spec/replicas', 2));
  expect(() => Testing.synth(stack)).toThrow('even-control-plane');
});

describe('enforce', () => {
  const RULE = 'no-spare-host';
  const tight = (app: FleetApp, name: string) =>
    addCluster(app, name, { controlPlane: { hosts: hostsNamed(name, 1) } });

  test('makes a warning an error in its scope alone, whoever suppresses it', () => {
    const app = newFleet();
    const [prod] = ['prod', 'lab'].map((name) => tight(app, name));
    Checks.of(prod).enforce(RULE);
    expect(of(RULE, app.render().findings).map(({ severity }) => severity)).toEqual(['error', 'warning']);
    for (const scope of [app, prod, prod.controlPlane]) Checks.of(scope).suppress(RULE, 'Because.');
    expect(of(RULE, app.render().findings)).toMatchObject([
      { severity: 'error', object: { namespace: 'prod' }, fix: expect.stringContaining('cannot be turned off') },
    ]);
  });

  test('refuses an id that no rule has', () => {
    const app = newFleet();
    Checks.of(app).enforce('no-spare-hosts');
    expect(app.render().findings).toMatchObject([{ rule: 'unknown-rule', fix: `Did you mean ${RULE}?` }]);
  });

  test.each([
    ['the app', ['lab', 'prod']],
    ['a stack', ['prod']],
  ])('on %s, it holds for an edited tree, even with --ignore', (scope, refused) => {
    const app = newFleet();
    const [prod] = ['prod', 'lab'].map((name) => addCluster(app, name));
    Checks.of(scope === 'the app' ? app : prod).enforce('even-control-plane');
    app.synth();
    expect(runCli(['check', app.outdir]).status).toBe(0);
    for (const name of ['prod', 'lab']) {
      const file = join(app.outdir, `management/${name}/01_stage/${name}.k8s.yaml`);
      writeFileSync(file, readFileSync(file, 'utf8').replace('replicas: 3', 'replicas: 2'));
    }
    const findings = Checks.runOnFiles([app.outdir], { ignore: ['even-control-plane'] });
    expect(of('even-control-plane', findings).map(({ object }) => object.namespace)).toEqual(refused);
  });

  test('check --fail-on warning fails on a warning, and runOnFiles finds the same', () => {
    const app = newFleet();
    tight(app, 'lab');
    app.synth();
    const { status, stdout } = runCli(['check', app.outdir, '--format=json']);
    expect([status, runCli(['check', app.outdir, '--fail-on=warning']).status]).toEqual([0, 1]);
    const findings = Checks.runOnFiles([app.outdir]);
    expect(findings).toEqual(JSON.parse(stdout).findings);
    const ignore = findings.map(({ rule }) => rule).join();
    expect(runCli(['check', app.outdir, '--fail-on=warning', '--ignore', ignore]).status).toBe(0);
  });
});

describe('provide', () => {
  const openAPIV3Schema = { type: 'object', properties: { size: { type: 'integer' } } };
  const crd = dump({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'widgets.example.com' },
    spec: { ...WIDGET_CRD_SPEC, versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }] },
  });
  const fleet = (size: unknown, outdir?: string) => {
    const app = newFleet(undefined, outdir);
    const [a] = ['a', 'b'].map((name) => addObject(new ExistingCluster(app, name), WIDGET, name, 'default', { size }));
    return { app, a: Chart.of(a) };
  };

  test("gives schemas to the scope's cluster, or from the app to every cluster", () => {
    const { app, a } = fleet('large');
    const refused = () => app.render().findings.map(({ object }) => object.name);
    Checks.of(a).provide(scratchFile('crd.yaml', crd));
    expect(refused()).toEqual(['a']);
    Checks.of(app).provide(scratchFile('crd.yaml', crd));
    expect(refused()).toEqual(['a', 'b']);
  });

  test('writes only names, and the tree passes check and the next synthesis', () => {
    const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'key' }, stringData: { a: 'hunter2' } };
    const outdir = scratchFolder();
    for (const size of [1, 2]) {
      const { app } = fleet(size, outdir);
      Checks.of(app).provide(scratchFile('live.yaml', `${crd}---\n${dump(secret)}`));
      expect(JSON.stringify(synth(app).files)).not.toContain('hunter2');
    }
    expect(Checks.runOnFiles([outdir])).toEqual([]);
  });

  test('refuses a file without objects', () => {
    expect(() => Checks.of(newFleet()).provide(scratchFile('a.yaml', '# none\n'))).toThrow('nothing is provided');
  });
});

test("a user's rule that spells a kind in another way fails, where it would miss objects", () => {
  const run = (kind: string) => () => {
    const app = newFleet();
    new ApiObject(new Chart(app, 'web'), 'web', { apiVersion: 'apps/v1', kind: 'Deployment' });
    Checks.of(app).addRule({
      id: 'mine',
      severity: Severity.WARNING,
      summary: '',
      check: (manifests) => manifests.ofKind(kind).map((object) => ({ object, message: 'a', fix: 'b' })),
    });
    Checks.of(app).run();
  };
  const others = 'Deployment deployment.apps deployments.apps apps/v1/Deployment Deployment.v1.apps Deployment.app';
  for (const kind of others.split(' ')) expect(run(kind)).toThrow(`Write ${kind} as Deployment.apps`);
  for (const kind of ['Deployment.apps', 'Deployment.example.com', 'Pod']) expect(run(kind)).not.toThrow();
  expect(() =>
    newFleet()
      .render()
      .objects({} as any),
  ).toThrow("takes a cluster's name");
});

test("a user's rule sees what addons hold, in an app and in its tree", () => {
  const rule: IRule = {
    id: 'no-debug',
    severity: Severity.WARNING,
    summary: '',
    check: (manifests) =>
      manifests
        .inAddons('ConfigMap')
        .filter((each) => each.valueAt('data.level') === 'debug')
        .map((object) => ({ object, field: 'data.level', message: object.target.name, fix: 'Use info.' })),
  };
  const held = {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'log', namespace: 'default' },
    data: { level: 'debug' },
  };
  const file = scratchFile('addon.yaml', dump(held));
  const app = newFleet();
  const [, lab] = ['prod', 'lab'].map((name) => addCluster(app, name).addAddon('log', { manifests: [file] }));
  Checks.of(app).addRule(rule);
  Checks.of(lab).suppress('no-debug', 'It is a lab.');
  expect(of('no-debug', app.render().findings)).toMatchObject([{ message: 'prod', origin: `${file}:7` }]);
  app.synth();
  expect(of('no-debug', Checks.runOnFiles([app.outdir], { rules: [rule] }))).toMatchObject([
    { message: 'prod', object: { name: 'log' }, origin: expect.stringMatching(/prod\.k8s\.yaml:\d+$/) },
  ]);
});

test.each<[any, any, string]>([
  ['dist', {}, 'paths must be a list'],
  [[], {}, 'must name a file'],
  [['a'], { ignore: ['version-scew'] }, 'Did you mean version-skew?'],
  [['a'], { rules: [{ id: 'a b', check: () => [] }] }, 'an id without spaces'],
])('runOnFiles(%j, %j) is refused', (paths, options, message) => {
  expect(() => Checks.runOnFiles(paths, options)).toThrow(message);
});
