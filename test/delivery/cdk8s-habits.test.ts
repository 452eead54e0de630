import { ApiObject, App, Chart, Lazy, type ResolutionContext, Testing } from 'cdk8s';
import { join } from 'node:path';
import { AddonChart, Checks, core_v1, FleetApp, PreprovisionedClusterStack, Severity } from '../../src';
import { addCluster, addObject, flux, newFleet, synth } from '../support/fleet';
import { scratchFolder } from '../support/scratch';

beforeEach(() => jest.spyOn(process.stderr, 'write').mockReturnValue(true));
afterEach(() => jest.restoreAllMocks());

const regional = (region: string) =>
  new FleetApp({ resolvers: [{ resolve: (context) => context.value === '@region' && context.replaceValue(region) }] });
const of = (rule: string, app: FleetApp) => app.render().findings.filter((each) => each.rule === rule);

describe('resolvers', () => {
  test('are offered in an L1 all that cdk8s offers them', () => {
    const seen: string[][] = [];
    const resolve = (context: ResolutionContext) => {
      const { key, value } = context;
      if (key[0] === 'data' && key[1]) seen.at(-1)?.push(`${key} ${typeof value === 'string' ? value : 'token'}`);
      if (value === '@region') context.replaceValue('north');
    };
    const chart = new Chart(new App({ resolvers: [{ resolve }] }), 'a');
    const token = { resolve: () => '@region' };
    const data: any = { a: token, b: Lazy.any({ produce: () => token }), c: Lazy.any({ produce: () => '@region' }) };
    for (const object of [
      addObject(chart, 'v1 ConfigMap', 'a', 'a', { data }),
      new core_v1.ConfigMap(chart, 'b', { data }),
    ]) {
      seen.push([]);
      expect(object.toJson().data).toEqual({ a: 'north', b: 'north', c: 'north' });
    }
    expect(seen[1]).toEqual(seen[0]);
  });

  test("are offered an L1's metadata under that key", () => {
    const resolve = (context: ResolutionContext) => {
      const { key, value } = context;
      if (`${key}` === 'metadata,labels' && !value.team) context.replaceValue({ ...value, team: 'a' });
    };
    const chart = new Chart(new App({ resolvers: [{ resolve }] }), 'a', { labels: { site: 'b' } });
    const objects = [addObject(chart, 'v1 ConfigMap', 'a'), new core_v1.ConfigMap(chart, 'b', {})];
    expect(objects.map((each) => each.toJson().metadata.labels.team)).toEqual(['a', 'a']);
  });

  test('cannot give the version from which the switches of DRA follow', () => {
    const app = regional('1.33.5');
    addCluster(app, 'prod', { kubernetesVersion: '@region', dynamicResourceAllocation: true });
    expect(of('unsupported-prop', app)[0].fix).toContain('Write the version itself');
  });

  test('reach an AddonChart, for each app that uses it', () => {
    const chart = new AddonChart('settings', { namespace: 'kube-system' });
    addObject(chart, 'v1 ConfigMap', 'a', undefined, { data: { region: '@region' } });
    const apps = ['north', 'south'].map(regional);
    for (const app of apps) addCluster(app, 'prod').addAddon('settings', { charts: [chart] });
    const regions = apps.map((app) => /region: (\w+)/.exec(JSON.stringify(app.render().objects('management')))?.[1]);
    expect(regions).toEqual(['north', 'south']);
  });
});

describe("a chart's own toJson", () => {
  const owned = (json: any) => ({ ...json, metadata: { ...json.metadata, labels: { owner: 'platform' } } });
  class Edited extends Chart {
    public edit = (objects: any[]): any => objects.map(owned);
    public override toJson() {
      return this.edit(super.toJson());
    }
  }

  test('edits, drops and adds objects, which keep their order and their scopes', () => {
    const app = newFleet(flux());
    const chart = new Edited(addCluster(app, 'prod').workload, 'tools');
    const [first, second] = ['first', 'second', 'dropped'].map((name) =>
      addObject(chart, 'v1 ConfigMap', name, 'default'),
    );
    first.addDependency(second);
    addObject(new Chart(chart, 'inner'), 'v1 ConfigMap', 'inner', 'default');
    const added = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'added', namespace: 'default' } };
    chart.edit = (objects) => [...objects.filter(({ metadata }) => metadata.name !== 'dropped').map(owned), added];
    const { names, find } = synth(app);
    expect(names('prod/01_stage').sort()).toEqual(['ConfigMap inner', 'ConfigMap second', 'ServiceAccount added']);
    expect(names('prod/02_stage')).toEqual(['ConfigMap first']);
    expect(['first', 'inner'].map((name) => find('ConfigMap', name).metadata.labels)).toEqual([
      { owner: 'platform' },
      undefined,
    ]);
  });

  test.each([
    ['a FleetApp', () => newFleet()],
    ['a plain App', () => new App({ outdir: scratchFolder() })],
  ])('is what the checks of %s read, even when it renames', (_, newApp) => {
    const chart = new Edited(newApp(), 'tools');
    addObject(chart, 'v1 ConfigMap', 'a', 'default');
    chart.edit = (objects) => objects.map((json) => ({ ...json, metadata: { name: 'Bad_Name' } }));
    expect(Checks.of(chart).run()).toMatchObject([{ rule: 'invalid-name', origin: 'tools/ConfigMap-a' }]);
    expect(() => App.of(chart).synth()).toThrow('invalid-name');
  });

  test('can change objects in place, once', () => {
    const chart = new Edited(new App(), 'tools');
    new core_v1.ConfigMap(chart, 'a', { data: { marks: '' } });
    chart.edit = (objects) => objects.map((json) => ((json.data.marks += 'x'), json));
    Checks.of(chart);
    expect(Testing.synth(chart)[0].data.marks).toBe('x');
  });

  test('counts on a stack and on an AddonChart', () => {
    class Stack extends PreprovisionedClusterStack {}
    class Agent extends AddonChart {
      public override toJson() {
        return super.toJson().map(owned);
      }
    }
    const app = newFleet();
    const stack = Object.setPrototypeOf(addCluster(app, 'prod'), Stack.prototype);
    stack.toJson = () => Stack.prototype.toJson.call(stack).filter(({ kind }) => kind !== 'Namespace');
    const agent = new Agent('agent');
    addObject(agent, 'v1 ConfigMap', 'a', 'default');
    stack.addAddon('agent', { charts: [agent] });
    const objects = app.render().objects('management');
    expect(objects.map(({ kind }) => kind)).not.toContain('Namespace');
    expect(objects.find(({ kind }) => kind === 'ConfigMap').data['manifests.yaml']).toContain('owner: platform');
  });

  test('that returns no list is refused, and leaves cdk8s as it was', () => {
    const stock = Chart.prototype.toJson;
    const app = newFleet();
    new Edited(app, 'tools').edit = () => undefined;
    expect(() => app.render()).toThrow('tools: its toJson() must return a list of objects.');
    expect(Chart.prototype.toJson).toBe(stock);
  });
});

describe('what Checks is told in an AddonChart', () => {
  function twoCharts(make: (chart: Chart, name: string) => ApiObject) {
    const app = newFleet();
    const charts = ['mine', 'other'].map(
      (name) => make(new AddonChart(name, { namespace: 'kube-system' }), name).chart,
    );
    addCluster(app, 'prod').addAddon('agents', { charts });
    return { app, charts };
  }
  const secret = (chart: Chart, name: string) =>
    addObject(chart, 'v1 Secret', name, undefined, { stringData: { a: 'b' } });
  const hook = (chart: Chart, name: string) => {
    const pod = addObject(chart, 'v1 Pod', name, undefined, { spec: { containers: [{ name, image: 'a' }] } });
    pod.metadata.addAnnotation('helm.sh/hook', 'test');
    return pod;
  };

  test.each([
    ['addon-helm-hook', hook],
    ['plain-text-secret', secret],
  ])("suppresses %s for its own objects, and not for another chart's in the same payload", (rule, make) => {
    const { app, charts } = twoCharts(make);
    Checks.of(charts[0]).suppress(rule, 'It is meant.');
    expect(of(rule, app)).toMatchObject([{ message: expect.stringContaining('kube-system/other') }]);
    Checks.of(charts[1].node.children[0]).suppress(rule, 'So is this.');
    app.synth();
    expect(Checks.runOnFiles([app.outdir]).filter((each) => each.rule === rule)).toEqual([]);
    Checks.of(charts[0]).enforce(rule);
    expect(of(rule, app)).toMatchObject([{ message: expect.stringContaining('kube-system/mine') }]);
  });

  test('adds a rule for its own objects, and must name a rule that exists', () => {
    const { app, charts } = twoCharts((chart, name) => addObject(chart, 'v1 ConfigMap', name));
    Checks.of(charts[0]).suppress('addon-helm-hooks', 'Misspelt.');
    Checks.of(charts[0]).addRule({
      id: 'seen',
      severity: Severity.WARNING,
      summary: '',
      check: (manifests) => manifests.inAddons('ConfigMap').map((object) => ({ object, message: 'a', fix: 'b' })),
    });
    expect([...of('unknown-rule', app), ...of('seen', app)].map(({ origin }) => origin)).toEqual([
      'mine',
      'mine/ConfigMap-mine',
    ]);
  });

  test("assumes an object on the addon's cluster", () => {
    const { app, charts } = twoCharts((chart, name) => addObject(chart, 'v1 ConfigMap', name));
    Checks.of(charts[0]).assumeExists({ apiVersion: 'v1', kind: 'Namespace', name: 'agents' });
    expect(synth(app).files[join('_fleet', 'prod.json')]).toMatch(/"target":"prod".*"name":"agents"/);
  });
});
