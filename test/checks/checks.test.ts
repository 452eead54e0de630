import { ApiObject, App, Chart, JsonPatch } from 'cdk8s';
import {
  Checks,
  ControlPlaneEndpoint,
  ExistingCluster,
  FleetApp,
  type IRule,
  PreprovisionedClusterStack,
  Severity,
} from '../../src';
import { scratchFolder } from '../support/scratch';
import { errorsOf, hosts, newStack } from '../support/stack';

let printed: string;
beforeEach(() => {
  printed = '';
  jest.spyOn(process.stderr, 'write').mockImplementation((text) => Boolean((printed += text)));
});
afterEach(() => jest.restoreAllMocks());

const newApp = () => new App({ outdir: scratchFolder() });
const configMap = (chart: Chart, name = 'a') =>
  new ApiObject(chart, name, { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } });
const ruleOf = (check: IRule['check'], id = 'team-rule'): IRule => ({
  id,
  severity: Severity.WARNING,
  summary: '',
  check,
});
const everyObject = ruleOf(({ objects }) => objects.map((object) => ({ object, message: 'Seen.', fix: 'Hide.' })));
const evenStack = (app = newApp()) => newStack({ controlPlane: { hosts: hosts(11, 12, 13), replicas: 2 } }, app);
const otherStack = (app: App, id: string, clusterName: string, host: number) =>
  new PreprovisionedClusterStack(app, id, {
    clusterName,
    kubernetesVersion: '1.34.3',
    endpoint: ControlPlaneEndpoint.loadBalancer(`${id}.example.com`),
    ssh: { user: 'konvoy' },
    controlPlane: { hosts: hosts(host) },
  });

describe('in a plain App', () => {
  test('the rules run and report once, however many charts there are', () => {
    const app = newApp();
    for (const id of ['a', 'b', 'c']) configMap(new Chart(app, id), id);
    const check = jest.fn(() => []);
    Checks.of(app).addRule(ruleOf(check));
    app.synth();
    expect(check).toHaveBeenCalledTimes(1);
    expect(printed).toBe('Checked 3 objects: 0 errors, 0 warnings.\n');
  });

  test('a patch after one synthesis is checked by the next', () => {
    const app = newApp();
    const object = configMap(new Chart(app, 'a'));
    Checks.of(app);
    app.synth();
    object.addJsonPatch(JsonPatch.add('/dta', {}));
    expect(() => app.synth()).toThrow('unknown-field');
  });

  test('all errors come together, and again until they are mended', () => {
    const app = newApp();
    const stack = evenStack(app);
    stack.addWorkerPool('general', { hosts: hosts(11) });
    expect(() => app.synth()).toThrow(/even-control-plane[^]*host-in-two-pools/);
    expect(() => app.synth()).toThrow('even-control-plane');
    for (const id of ['even-control-plane', 'host-in-two-pools']) Checks.of(stack).suppress(id, 'A test.');
    app.synth();
    expect(printed).toContain('2 suppressed');
  });

  test('a patch that cannot apply names its object', () => {
    const app = newApp();
    newStack({}, app).cluster.addJsonPatch(JsonPatch.replace('/spec/nothing', 1));
    expect(() => app.synth()).toThrow(/^prod\/\S+: the patch "replace \/spec\/nothing" cannot apply/);
  });

  test('objects for a second cluster need a FleetApp', () => {
    const errors = (app: App) => {
      const stack = newStack({}, app);
      configMap(stack.workload);
      return errorsOf(stack);
    };
    expect(errors(newApp())).toMatchObject([{ rule: 'second-target', fix: expect.stringContaining('FleetApp') }]);
    expect(errors(new FleetApp())).toEqual([]);
  });

  test('one existing cluster is one target', () => {
    const app = newApp();
    configMap(new ExistingCluster(app, 'ocp', { kubernetesVersion: '1.31.4' }));
    expect(Checks.of(app).run()).toEqual([]);
  });

  test('one host is enough for a cluster', () =>
    expect(errorsOf(otherStack(newApp(), 'edge', 'edge', 11))).toEqual([]));
});

test('a cluster name used twice is one error, not one for each object', () => {
  const errors = (name: string) => errorsOf(otherStack(newStack().node.root as App, 'second', name, 31));
  expect(errors('prod')).toMatchObject([{ rule: 'duplicate-cluster-name', origin: 'second' }]);
  expect(errors('prod2')).toEqual([]);
});

test.each([
  ['c'.repeat(64), 'general', 'name-too-long', 'Cluster'],
  ['Prod_1', 'general', 'invalid-name', 'Cluster'],
  ['prod', 'p'.repeat(59), 'name-too-long', 'MachineDeployment'],
])('the cluster %s with the pool %s is one error, not one for each derived name', (clusterName, pool, rule, kind) => {
  const stack = newStack({ clusterName });
  stack.addWorkerPool(pool, { hosts: hosts(21), healthCheck: {} });
  expect(errorsOf(stack)).toMatchObject([{ rule, object: { kind } }]);
});

describe('a suppression', () => {
  test('holds only in its scope', () => {
    const stack = evenStack();
    Checks.of(new Chart(stack.node.root as App, 'other')).suppress('even-control-plane', 'Elsewhere.');
    expect(errorsOf(stack)).toMatchObject([{ rule: 'even-control-plane' }]);
    Checks.of(stack.node.root).suppress('even-control-plane', 'Everywhere.');
    expect(errorsOf(stack)).toEqual([]);
  });

  test('needs a reason', () =>
    expect(() => Checks.of(newStack()).suppress('version-skew', ' ')).toThrow(/^prod: .*reason/));

  test('of an unknown rule is an error with the nearest id, until such a rule is added', () => {
    const stack = newStack();
    Checks.of(stack).suppress('version-skews', 'A test.');
    expect(errorsOf(stack)).toMatchObject([
      { rule: 'unknown-rule', origin: 'prod', fix: 'Did you mean version-skew?' },
    ]);
    Checks.of(stack).addRule(ruleOf(() => [], 'version-skews'));
    expect(errorsOf(stack)).toEqual([]);
  });
});

describe("a user's rule", () => {
  test('is heard on the objects of the scopes that it was added to', () => {
    const app = newApp();
    const [a, , c] = ['a', 'b', 'c'].map((id) => configMap(new Chart(app, id), id).chart);
    for (const chart of [c, a]) Checks.of(chart).addRule(everyObject);
    expect(
      Checks.of(app)
        .run()
        .map(({ origin }) => origin),
    ).toEqual(['a/a', 'c/c']);
  });

  test.each([
    [() => JSON.parse('null').length, 'Cannot read'],
    [() => undefined, 'must return a list'],
    [() => [{ object: {}, message: '', fix: '' }], 'must be a Manifest'],
  ])('that fails is named', (check: any, problem) => {
    const checks = Checks.of(newStack());
    checks.addRule(ruleOf(check));
    expect(() => checks.run()).toThrow(new RegExp(`^The rule team-rule, added to prod, failed: .*${problem}`));
  });

  test('cannot take the id of a built-in one', () => {
    expect(() => Checks.of(newStack()).addRule(ruleOf(() => [], 'version-skew'))).toThrow('built-in');
  });
});

describe('the summary', () => {
  const summaryAfter = (change: (stack: PreprovisionedClusterStack) => unknown) => {
    const app = newApp();
    change(
      newStack(
        { ssh: { user: 'konvoy', privateKeySecretName: 'login' }, namespace: 'clusters', createNamespace: false },
        app,
      ),
    );
    app.synth();
    return printed.slice(printed.indexOf('Checked'));
  };

  test('lists controllers, namespaces and Secrets that must be there', () => {
    expect(summaryAfter(() => {})).toContain(
      'Needed on management:\n  Cluster API and the Konvoy/NKP pre-provisioned provider\n  Namespace clusters\n  Secret clusters/login\n',
    );
  });

  test.each([
    [
      'is assumed to exist',
      (stack: Chart) =>
        Checks.of(stack).assumeExists({ apiVersion: 'v1', kind: 'Secret', namespace: 'clusters', name: 'login' }),
    ],
    [
      'is sealed',
      (stack: Chart) =>
        new ApiObject(stack, 's', {
          apiVersion: 'bitnami.com/v1alpha1',
          kind: 'SealedSecret',
          spec: { encryptedData: { 'ssh-privatekey': 'x' } },
          metadata: { name: 'login' },
        }),
    ],
    [
      'is external',
      (stack: Chart) =>
        new ApiObject(stack, 's', {
          apiVersion: 'external-secrets.io/v1',
          kind: 'ExternalSecret',
          spec: { target: { name: 'login' }, data: [{ secretKey: 'ssh-privatekey', remoteRef: { key: 'ssh' } }] },
        }),
    ],
  ])('leaves out a Secret that %s', (_, change) => expect(summaryAfter(change)).not.toContain('Secret clusters/login'));

  test('counts what has no schema', () => {
    const summary = summaryAfter(
      (stack) => new ApiObject(stack, 'w', { apiVersion: 'example.com/v1', kind: 'Widget' }),
    );
    expect(summary).toContain('Widget.example.com (1)');
    expect(summary).toContain('the CRDs of example.com');
  });

  test('stays short for a fleet', () => {
    const app = new FleetApp({ outdir: scratchFolder() });
    for (let index = 0; index < 40; index++) {
      const cluster = new ExistingCluster(app, `site${index}`, { kubernetesVersion: '1.34.3' });
      new ApiObject(cluster, 'a', { apiVersion: 'v1', kind: 'ConfigMap', metadata: { namespace: `team${index}` } });
    }
    Checks.of(app).addRule(everyObject);
    app.synth();
    expect(printed).toContain('30 more team-rule warnings');
    expect(printed).toContain('35 more clusters with prerequisites');
  });
});
