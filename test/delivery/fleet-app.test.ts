import { existsSync } from 'node:fs';
import { App, Chart, Include, Testing } from 'cdk8s';
import { Deployment } from 'cdk8s-plus-33';
import { Checks, Delivery, ExistingCluster, Severity, FleetApp } from '../../src';
import { parseObjects } from '../../src/files/object-reader';
import { addCluster, addObject, argoCd, flux, hostsNamed, newFleet, synth } from '../support/fleet';
import { scratchFile } from '../support/scratch';

const DELIVERIES = [Delivery.kubectl(), flux(), argoCd()].map((delivery) => [delivery.tool, delivery] as const);
const objectFiles = (files: object) => Object.keys(files).filter((path) => path.endsWith('.yaml'));

test('each object goes to the folder of the cluster that it is applied to', () => {
  const app = newFleet();
  addObject(addCluster(app, 'prod').workload, 'v1 ConfigMap', 'a', 'default');
  addCluster(app, 'edge', { management: new ExistingCluster(app, 'europe'), namespace: 'default' });
  addObject(addCluster(app, 'solo', { selfManaged: true }).workload, 'v1 ConfigMap', 'a', 'default');
  addObject(new Chart(app, 'Team Tools/../x'), 'v1 ConfigMap', 'a', 'default');
  expect(objectFiles(synth(app).files)).toEqual([
    'europe/edge/01_stage/edge.k8s.yaml',
    'management/_shared/01_stage/team-tools-x.k8s.yaml',
    'management/prod/00_foundation/namespaces.yaml',
    'management/prod/01_stage/prod.k8s.yaml',
    'prod/01_stage/workload.k8s.yaml',
    'solo/01_stage/workload.k8s.yaml',
    'solo/solo/00_foundation/namespaces.yaml',
    'solo/solo/01_stage/solo.k8s.yaml',
  ]);
});

test('charts whose names differ only in case or punctuation lose nothing', () => {
  const app = newFleet();
  ['a.b', 'A_B', 'a b', '..'].forEach((id, index) => addObject(new Chart(app, id), 'v1 ConfigMap', `c${index}`));
  expect(synth(app).objects()).toHaveLength(4);
});

test('a shared Namespace is written once, and the order of the stacks does not matter', () => {
  const [forwards, backwards] = [
    ['a', 'b'],
    ['b', 'a'],
  ].map((names) => {
    const app = newFleet(flux());
    for (const name of names) addCluster(app, name, { namespace: 'clusters' });
    return synth(app);
  });
  expect(forwards.objects().filter(({ kind }) => kind === 'Namespace')).toHaveLength(1);
  expect(forwards.names('management/_shared')).toEqual(['Namespace clusters']);
  expect(backwards.files).toEqual(forwards.files);
});

test('a cluster can have a delivery of its own', () => {
  const app = newFleet(flux());
  addObject(addCluster(app, 'prod', { delivery: Delivery.kubectl() }).workload, 'v1 ConfigMap', 'a', 'default');
  addObject(new ExistingCluster(app, 'ocp', { delivery: argoCd() }), 'v1 ConfigMap', 'a', 'default');
  const { printed } = synth(app);
  expect(printed).toContain(
    `on management: kubectl apply --server-side -k ${app.outdir}/management --context=management\n`,
  );
  expect(printed).toContain(`on prod: sh ${app.outdir}/prod/apply.sh --context=prod\n`);
  expect(printed).toContain(
    `on ocp: kubectl apply --server-side -f ${app.outdir}/ocp/_argocd/_root.yaml --context=ocp\n`,
  );
});

test.each(DELIVERIES)('foreign constructs pass through unchanged for %s', (_, delivery) => {
  const url = scratchFile('a.yaml', 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {port: "0o17"}');
  const fill = (chart: Chart) => {
    new Deployment(chart, 'web', { containers: [{ image: 'registry.example.com/web:1' }] });
    new Include(chart, 'included', { url });
    return chart;
  };
  const app = newFleet(delivery);
  fill(new ExistingCluster(app, 'ocp'));
  expect(synth(app).objects('ocp/01_stage')).toEqual(Testing.synth(fill(new Chart(new App(), 'ocp'))));
});

test.each(DELIVERIES)('one more host among 100 clusters changes two lines of one file for %s', (_, delivery) => {
  const { outdir } = newFleet();
  const fleetWith = (extra: number) => {
    const app = newFleet(delivery, outdir);
    for (let index = 0; index < 100; index++) {
      const hosts = hostsNamed(`worker${index}`, index === 42 ? 5 + extra : 5);
      addCluster(app, `site-${index}`).addWorkerPool('general', { hosts, spares: 1 });
    }
    return synth(app);
  };
  const [before, after] = [fleetWith(0), fleetWith(1)];
  const path = 'management/site-42/01_stage/site-42.k8s.yaml';
  const host = (index: number) => `    - address: worker42-${index}.example.com\n`;
  const expected = before.files[path].replace(host(4), host(4) + host(5)).replace('replicas: 4', 'replicas: 5');
  expect(after.files).toEqual({ ...before.files, [path]: expected });
  expect(after.printed).toMatch(/: 1 written, \d+ unchanged, 0 removed/);
});

test('an error finding and a failed validation are reported together, once, and nothing is written', () => {
  const app = newFleet();
  const prod = addCluster(app, 'prod');
  const validate = jest.fn(() => ['not on a Friday']);
  prod.node.addValidation({ validate });
  const check = jest.fn(({ objects }) => [{ object: objects[0], message: 'Forbidden.', fix: 'Do not.' }]);
  Checks.of(app).addRule({ id: 'house-rule', severity: Severity.ERROR, summary: 'Nothing is allowed.', check });
  expect(() => synth(app)).toThrow(/\[prod\] not on a Friday[^]*house-rule/);
  expect([validate.mock.calls.length, check.mock.calls.length]).toEqual([1, 1]);
  expect(existsSync(app.outdir)).toBe(false);
});

test('under cdk8s synth it works and warns', () => {
  const app = newFleet();
  addCluster(app, 'prod');
  expect(synth(app).printed).not.toContain('cdk8s synth');
  process.env.CDK8S_OUTDIR = app.outdir;
  try {
    expect(synth(app).printed).toContain('run the program directly');
    process.env.CDK8S_OUTDIR = 'awaited';
    expect(synth(app).printed).toContain(
      `deletes awaited and expects the tree there.\n  The app's outdir is ${app.outdir}`,
    );
  } finally {
    delete process.env.CDK8S_OUTDIR;
  }
});

test('synthYaml gives one cluster in order, and refuses to mix two', () => {
  const quiet = jest.spyOn(process.stderr, 'write').mockReturnValue(true);
  const app = newFleet();
  const ocp = new ExistingCluster(app, 'ocp');
  addObject(ocp, 'v1 ConfigMap', 'a', 'shop');
  addObject(ocp, 'v1 Namespace', 'shop');
  expect(parseObjects(app.synthYaml(), '').map(({ json }) => json.kind)).toEqual(['Namespace', 'ConfigMap']);
  addObject(new Chart(app, 'other'), 'v1 ConfigMap', 'a');
  expect(() => app.synthYaml()).toThrow('cannot hold objects for both');
  quiet.mockRestore();
});

test.each(['../up', 'Prod', '_shared', ''])('an existing cluster cannot be named %j', (clusterName) => {
  expect(() => new ExistingCluster(newFleet(), 'ocp', { clusterName })).toThrow(/^ocp: .* cannot name a cluster/);
});

test('a delivery that this library did not make is refused', () => {
  expect(() => new FleetApp({ delivery: { tool: 'flux' } })).toThrow('delivery must be a Delivery');
});
