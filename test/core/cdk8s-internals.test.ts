import { App, Chart, JsonPatch, Testing, Yaml } from 'cdk8s';
import { loadAll } from 'js-yaml';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ResourceClaimTemplate } from '../../src';
import { newPod, oneGpu } from '../support/devices';
import { scratchFolder } from '../support/scratch';

// We rely on a few things that cdk8s does not promise. CI also runs these tests on its newest release.

test.each([
  [JsonPatch.add('/a', 1), { op: 'add', path: '/a', value: 1 }],
  [JsonPatch.replace('/a', 1), { op: 'replace', path: '/a', value: 1 }],
  [JsonPatch.test('/a', 1), { op: 'test', path: '/a', value: 1 }],
  [JsonPatch.remove('/a'), { op: 'remove', path: '/a' }],
  [JsonPatch.copy('/a', '/b'), { op: 'copy', from: '/a', path: '/b' }],
  [JsonPatch.move('/a', '/b'), { op: 'move', from: '/a', path: '/b' }],
])('_toJson gives the operation of a JsonPatch (%#)', (patch, operation) => {
  expect((patch as any)._toJson()).toEqual(operation);
});

describe("cdk8s calls the wrapper of a workload's toJson", () => {
  beforeAll(() => jest.spyOn(process.stderr, 'write').mockReturnValue(true));
  afterAll(() => jest.restoreAllMocks());

  const fromFiles = (app: App) => {
    app.synth();
    const files = readdirSync(app.outdir).filter((name) => name.endsWith('.yaml'));
    return files.flatMap((name) => Yaml.load(join(app.outdir, name)));
  };

  test.each<[string, (chart: Chart) => any[]]>([
    ['Chart.toJson', (chart) => chart.toJson()],
    ['Testing.synth', (chart) => Testing.synth(chart)],
    ['App.synthYaml', (chart) => loadAll(App.of(chart).synthYaml())],
    ['App.synth', (chart) => fromFiles(App.of(chart))],
  ])('in %s', (_, objectsOf) => {
    const chart = new Chart(new App({ outdir: scratchFolder() }), 'devices');
    const template = new ResourceClaimTemplate(chart, 'gpu', { ...oneGpu, kubernetesVersion: '1.34' });
    template.attachTo(newPod(chart, 'trainer'));
    const { spec } = objectsOf(chart).find(({ kind }) => kind === 'Pod');
    expect(spec.resourceClaims).toEqual([{ name: 'gpu', resourceClaimTemplateName: template.name }]);
  });
});
