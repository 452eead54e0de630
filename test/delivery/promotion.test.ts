import { Chart } from 'cdk8s';
import { Construct } from 'constructs';
import { Delivery, ExistingCluster, type FleetApp, type IDelivery } from '../../src';
import { scratchFile } from '../support/scratch';
import { addCluster, addObject, addOperator, argoCd, flux, newFleet, synth } from '../support/fleet';

function site(scope: Construct, name: string, props = {}) {
  const stack = addCluster(scope, name, props);
  addOperator(stack.workload, 'widgets');
  return stack;
}
function existing(app: FleetApp, name: string) {
  const cluster = new ExistingCluster(app, name);
  addObject(cluster, 'v1 ConfigMap', 'a', 'default');
  return cluster;
}
const of = (rule: string, app: FleetApp) => app.render().findings.filter((each) => each.rule === rule);

/** For each Kustomization, all those that it waits for, directly or not. */
function waits(app: FleetApp): Record<string, string[]> {
  const all = app
    .render()
    .objects('management')
    .filter(({ kind }) => kind === 'Kustomization');
  const direct = Object.fromEntries(all.map(({ metadata, spec }) => [metadata.name, spec.dependsOn ?? []]));
  const reach = (name: string): string[] => direct[name].flatMap((each: any) => [each.name, ...reach(each.name)]);
  return Object.fromEntries(Object.keys(direct).map((name) => [name, reach(name)]));
}

function expectHeld(app: FleetApp, held: string, awaited: string) {
  const all = waits(app);
  const named = (cluster: string) => Object.keys(all).filter((name) => name.startsWith(`fleet-${cluster}-`));
  expect(named(held).length).toBeGreaterThan(3);
  for (const name of named(held)) expect(all[name]).toEqual(expect.arrayContaining(['fleet', ...named(awaited)]));
}

describe('under one Flux', () => {
  test.each([{}, { namespace: 'default' }, { namespace: 'clusters' }])(
    'all of prod waits for all of staging: %j',
    (props) => {
      const app = newFleet(flux());
      const [staging, prod] = ['staging', 'prod'].map((name) => site(app, name, props));
      // Such a workload does not wait for its own cluster.
      for (const { workload } of [staging, prod])
        addObject(workload, 'helm.toolkit.fluxcd.io/v2 HelmRelease', 'cni', 'default');
      prod.addDependency(staging);
      expectHeld(app, 'prod', 'staging');
      expect(of('unheld-promotion', app)).toEqual([]);
    },
  );

  test("it moves no object, and asks for the pools' own health in staging alone", () => {
    const [without, within] = [false, true].map((isHeld) => {
      const app = newFleet(flux());
      const [staging, prod] = ['staging', 'prod'].map((name) => site(app, name));
      if (isHeld) prod.addDependency(staging);
      return synth(app).files;
    });
    expect(Object.keys(within)).toEqual(Object.keys(without));
    expect(Object.keys(within).filter((path) => within[path] !== without[path] && !path.includes('/_flux/'))).toEqual(
      [],
    );
    expect(Object.keys(within).filter((path) => within[path].includes('updatedReplicas'))).toEqual([
      'management/_flux/staging-cluster.yaml',
    ]);
  });

  test('scopes that hold clusters are waves', () => {
    const app = newFleet(flux());
    const [first, second] = ['first', 'second'].map((id) => new Construct(app, id));
    const [canary] = ['canary', 'a'].map((name) => site(first, name));
    for (const name of ['b', 'c']) site(second, name);
    first.node.addDependency(canary);
    second.node.addDependency(first);
    for (const pair of ['a canary', 'b a', 'c a', 'c canary'])
      expectHeld(app, ...(pair.split(' ') as [string, string]));
    expect(waits(app)['fleet-c-cluster-01']).not.toContain('fleet-b-cluster-01');

    const manifests = [scratchFile('a.yaml', 'apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n')];
    for (const wave of [first, second]) {
      addCluster(wave, `${wave.node.id}-edge`, { namespace: 'edges' }).addAddon('a', { manifests, sharedAs: 'a' });
    }
    expect(of('shared-addon-skips-wave', app)).toHaveLength(1);
  });

  test.each<[string, (staging: any, prod: any, app: FleetApp) => void]>([
    ["staging's workload needs prod's", (staging, prod) => staging.workload.addDependency(prod.workload)],
    ['two waves wait for each other', (staging, prod) => staging.node.scope.node.addDependency(prod)],
    [
      'the way back leads through another chart',
      (staging, prod, app) => {
        const tools = addObject(new Chart(app, 'tools'), 'v1 ConfigMap', 'a', 'default');
        tools.addDependency(prod.workload);
        staging.workload.addDependency(tools);
      },
    ],
  ])('it is a circle when %s', (_, close) => {
    const app = newFleet(flux());
    const [staging, prod] = ['staging', 'prod'].map((name) => site(new Construct(app, `${name} wave`), name));
    prod.node.scope?.node.addDependency(staging);
    expect(of('dependency-cycle', app)).toEqual([]);
    close(staging, prod, app);
    expect(of('dependency-cycle', app)).toMatchObject([{ message: expect.stringMatching(/All of \w+ waits for/) }]);
  });
});

test.each<[string, () => IDelivery, (app: FleetApp) => Chart[], RegExp]>([
  [
    'kubectl',
    Delivery.kubectl,
    (app) => [site(app, 'staging'), site(app, 'prod')],
    /its machines and what runs on it .*kubectl/,
  ],
  ['Argo CD', argoCd, (app) => [site(app, 'staging'), site(app, 'prod')], /Applications do not wait/],
  [
    'existing clusters',
    flux,
    (app) => [existing(app, 'staging'), existing(app, 'prod')],
    /reach what runs on it before.*Flux/,
  ],
  [
    "prod's own delivery",
    flux,
    (app) => [site(app, 'staging'), site(app, 'prod', { delivery: argoCd() })],
    /reach what runs on it before/,
  ],
  [
    "staging's own delivery",
    flux,
    (app) => [site(app, 'staging', { delivery: flux() }), site(app, 'prod')],
    /its machines and/,
  ],
  ['an empty cluster', flux, (app) => [new ExistingCluster(app, 'staging'), site(app, 'prod')], /its machines and/],
])('with %s it says what is not held back', (_, delivery, clusters, message) => {
  const app = newFleet(delivery());
  const [staging, prod] = clusters(app);
  prod.addDependency(staging);
  expect(of('unheld-promotion', app)).toMatchObject([
    { severity: 'warning', origin: 'prod', message: expect.stringMatching(message) },
  ]);
});

test('a stack that depends on its existing management cluster gets no warning', () => {
  const app = newFleet();
  site(app, 'prod').addDependency(existing(app, 'management'));
  expect(of('unheld-promotion', app)).toEqual([]);
});
