import { join } from 'node:path';
import { App, Chart } from 'cdk8s';
import type { Construct } from 'constructs';
import fc from 'fast-check';
import { Checks, ExistingCluster, NodeFile } from '../../src';
import { runCli } from '../../src/cli/main';
import { toYaml } from '../../src/files/yaml-writer';
import { printable } from '../../src/support/printable';
import { objectsIn } from '../support/examples';
import * as fleet from '../support/fleet';
import { scratchFile, scratchFolder } from '../support/scratch';

const MARK = 'a\n::warning::b\r\x1b[2K\x9b\u2028\u202e ##vso[task.complete]';
const COMMAND = /^\s*::warning|[^\P{Cc}\n]|[\u2028\u202e]|##vso\[/mu;

test.each([
  ['  ::error file=a::b', '  \\u003a:error file=a::b'],
  ['a ##[group]b\n', 'a \\u0023#[group]b\\u000a'],
  ['  ::1 is also in 2001:db8:0:0:0:0:0:1, é ### 3', '  ::1 is also in 2001:db8:0:0:0:0:0:1, é ### 3'],
])('%j is printed as %j', (text, printed) => expect(printable(text)).toBe(printed));

describe('what is printed holds no command', () => {
  const pod = (name: string) => ({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name, namespace: 'default', labels: { [MARK]: MARK } },
    spec: { containers: [{ name: 'a', image: 'a', envFrom: [{ secretRef: { name: MARK } }] }] },
  });
  const file = (...objects: object[]) => scratchFile('a.yaml', objects.map(toYaml).join('---\n'));
  const odd = { apiVersion: 'example.com/v1', kind: MARK, metadata: { name: 'a' } };

  test.each<[string, () => string[]]>([
    ...['text', 'json', 'sarif'].map((format): any => [
      `check ${format}`,
      () => ['check', file(pod(MARK), odd), '--format', format],
    ]),
    ...['text', 'json', 'markdown'].map((format): any => [
      `plan ${format}`,
      () => ['plan', file(pod('a')), file(pod(MARK), odd), '--format', format, '--fail-on', 'safe'],
    ]),
    ['graph', () => ['graph', file(pod(MARK), odd)]],
    ['adopt', () => ['adopt', file(pod(MARK)), '--out', join(scratchFolder(), 'out')]],
    ['a missing file', () => ['check', MARK]],
    ['a bad option', () => ['check', 'a', '--format', MARK]],
  ])('%s', (_, args) => {
    const { stdout, stderr } = runCli(args());
    expect(stdout + stderr).toContain('warning');
    expect(stdout + stderr).not.toMatch(COMMAND);
  });

  test('JSON still reads back whole', () => {
    const { findings } = JSON.parse(runCli(['check', file(pod(MARK)), '--format', 'json']).stdout);
    expect(findings[0].object.name).toBe(MARK);
  });

  test('an error in a program', () => {
    const make = () => new ExistingCluster(fleet.newFleet(), 'a', { clusterName: MARK });
    expect(make).toThrow('warning');
    expect(make).not.toThrow(COMMAND);
  });
});

describe('a tree that synthesized passes check', () => {
  /** Whether synthesis took the program. Check must then take its files. */
  function synthesizes(app: App, build: () => unknown): boolean {
    try {
      build();
      fleet.synth(app as any);
    } catch (error) {
      expect(error).not.toBeInstanceOf(TypeError);
      return false;
    }
    expect(runCli(['check', app.outdir])).toMatchObject({ status: 0, stderr: '' });
    return true;
  }
  const plainApp = () => {
    const app = new App({ outdir: scratchFolder() });
    Checks.of(app);
    return app;
  };
  const widget = (scope: Construct, spec: unknown) => fleet.addObject(scope, fleet.WIDGET, 'a', 'default', { spec });

  const PROPS: ((text: string) => object)[] = [
    (text) => ({ preKubeadmCommands: [`echo ${text}`] }),
    (text) => ({ files: [NodeFile.fromText(`/etc/${text}`, 'a')] }),
    (text) => ({ files: [NodeFile.fromText('/etc/a', text)] }),
    (text) => ({ files: [NodeFile.fromSecret('/etc/a', 'a', 'a', { owner: text })] }),
    (text) => ({ kubeletArgs: { 'root-dir': text } }),
    (text) => ({ nodeLabels: { rack: text } }),
    (text) => ({ ssh: { user: text } }),
  ];

  test('with awkward text in a cluster, under every delivery', () => {
    const deliveries = fc.constantFrom(() => undefined, fleet.flux, fleet.argoCd);
    const samples = fc.sample(fc.tuple(fleet.awkwardText, fc.constantFrom(...PROPS), deliveries), {
      seed: 5,
      numRuns: 60,
    });
    const taken = samples.filter(([text, props, delivery]) => {
      const app = fleet.newFleet(delivery());
      return synthesizes(app, () => {
        const { workload } = fleet.addCluster(app, 'prod', props(text));
        Checks.of(app).suppress('no-cni', `because ${text}`);
        widget(workload, { [text]: [text] });
      });
    });
    expect(taken.length).toBeGreaterThan(25);
  });

  test('in a plain App, where the text also reads back as it was', () => {
    const refused = ['0o644', ...fc.sample(fleet.awkwardText, { seed: 6, numRuns: 200 })].filter((text) => {
      const app = plainApp();
      const spec = { values: [text], keys: text === '__proto__' ? {} : { [text]: text } };
      if (!synthesizes(app, () => widget(new Chart(app, 'a'), spec))) return true;
      expect(objectsIn(app.outdir)[0].spec).toEqual(spec);
      return false;
    });
    expect(refused).toContain('0o644');
    expect(refused.length).toBeLessThan(50);
  });

  test('at any depth of nesting', () => {
    const taken = [90, 95, 96, 97, 98, 99, 100, 101].filter((depth) => {
      const app = fleet.newFleet();
      const spec = Array.from({ length: depth }).reduce((inner, _, level) => (level % 2 ? [inner] : { a: inner }), 'a');
      return synthesizes(app, () => widget(new Chart(app, 'a'), spec));
    });
    expect(taken).toEqual([90, 95, 96, 97]);
  });
});
