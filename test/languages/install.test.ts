import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { samplesOf } from '../support/doc-samples';
import { EXAMPLES, filesIn, PROJECT, programFolder, runProgram, synthExample } from '../support/examples';
import { scratchFolder } from '../support/scratch';
import { BUILD_TIMEOUT_MS, fileEndingIn, freshCopy, run } from './commands';

jest.setTimeout(BUILD_TIMEOUT_MS);

const [{ source }] = samplesOf('README.md', 'ts');

/** A cdk8s-plus workload with a claim. */
const BESIDE_PLUS = `
import * as plus from 'cdk8s-plus-33';
import * as pp from 'cdk8s-preprovisioned';
const app = new pp.FleetApp({ outdir: 'plus' });
const cluster = new pp.ExistingCluster(app, 'lab', { kubernetesVersion: '1.34.3' });
const trainer = new plus.Deployment(cluster, 'trainer', { containers: [{ image: 'registry.example.com/train:1' }] });
const requests = [{ name: 'gpu', deviceClass: pp.DeviceClass.fromName('gpu.example.com') }];
new pp.ResourceClaimTemplate(cluster, 'one-gpu', { requests }).attachTo(trainer);
app.synth();
`;

let tarball: string;
let packed: string[];
let expected: Record<string, string>;

beforeAll(async () => {
  const folder = scratchFolder();
  const { stdout } = await run(PROJECT, 'npm', 'pack', '--ignore-scripts', '--json', '--pack-destination', folder);
  packed = JSON.parse(stdout.slice(stdout.indexOf('['))).flatMap(({ files }: any) =>
    files.map(({ path }: any) => path),
  );
  tarball = fileEndingIn(folder, '.tgz');

  const reference = programFolder();
  writeFileSync(join(reference, 'main.ts'), source);
  runProgram(reference);
  expected = filesIn(join(reference, 'dist'));
});

/** Installs into an empty folder, then runs the README's first program and the command line there. */
async function expectToWork(...packages: string[]): Promise<string> {
  const folder = scratchFolder({ 'package.json': '{}' });
  writeFileSync(join(folder, 'main.ts'), source);
  await run(folder, 'npm', 'install', ...packages, 'tsx');
  await run(folder, 'npx', '--no', 'tsx', 'main.ts');
  expect(filesIn(join(folder, 'dist'))).toEqual(expected);
  const { stdout } = await run(
    folder,
    'npx',
    '--no',
    '--',
    'cdk8s-preprovisioned',
    'check',
    'dist',
    '--format',
    'json',
  );
  expect(JSON.parse(stdout).findings.filter(({ severity }: any) => severity === 'error')).toEqual([]);
  return folder;
}

test('the package holds only what users need', () => {
  const top = new Set(packed.map((path) => path.split('/')[0]));
  expect([...top].sort()).toEqual([
    '.jsii',
    'LICENSE',
    'README.md',
    'bin',
    'crds',
    'lib',
    'node_modules',
    'package.json',
    'validators',
  ]);
  expect(packed.filter((path) => /^lib\/(?!bundle\/|.*\.d\.ts$)/.test(path))).toEqual([]);
});

const { peerDependencies: peers } = JSON.parse(readFileSync(join(PROJECT, 'package.json'), 'utf8'));

test.each([
  ['lowest', Object.entries<string>(peers).map(([name, range]) => `${name}@${range.replace('^', '')}`)],
  ['newest', Object.entries<string>(peers).map(([name, range]) => `${name}@${range}`)],
])('the tarball works with the %s cdk8s and constructs, beside cdk8s-plus', async (_, versions) => {
  const folder = await expectToWork(tarball, ...versions, 'cdk8s-plus-33');
  writeFileSync(join(folder, 'plus.ts'), BESIDE_PLUS);
  await run(folder, 'npx', '--no', 'tsx', 'plus.ts');
  expect(Object.values(filesIn(join(folder, 'plus'))).join()).toMatch(/resourceClaimTemplateName: one-gpu-[\da-f]{8}/);
});

// Between them the examples load every library that is loaded on first use.
test('every example runs from the tarball as it does from the source', async () => {
  const folder = await expectToWork(tarball, 'cdk8s', 'constructs');
  for (const name of EXAMPLES) {
    const copy = join(folder, name);
    cpSync(freshCopy(name), copy, { recursive: true });
    await run(copy, join(folder, 'node_modules', '.bin', 'tsx'), 'main.ts');
    expect(filesIn(join(copy, 'dist'))).toEqual(filesIn(synthExample(name)));
  }
});

test('the tarball explains a misspelt field, for which it loads a schema and its whole validator', async () => {
  const folder = await expectToWork(tarball, 'cdk8s', 'constructs');
  const cluster = {
    apiVersion: 'cluster.x-k8s.io/v1beta1',
    kind: 'Cluster',
    metadata: { name: 'a' },
    spec: { pausd: true },
  };
  writeFileSync(join(folder, 'cluster.json'), JSON.stringify(cluster));
  const program = `
    const { Include, Chart } = require('cdk8s');
    const { Checks, FleetApp } = require('cdk8s-preprovisioned');
    const app = new FleetApp();
    new Include(new Chart(app, 'chart'), 'cluster', { url: 'cluster.json' });
    console.log(Checks.of(app).run()[0].fix);`;
  expect((await run(folder, process.execPath, '--eval', program)).stdout).toBe('Rename it to "paused".\n');
  const cli = join(folder, 'node_modules', '.bin', 'cdk8s-preprovisioned');
  const { status, stdout } = spawnSync(cli, ['check', 'cluster.json'], { cwd: folder, encoding: 'utf8' });
  expect([status, stdout]).toEqual([1, expect.stringContaining('Rename it to "paused".')]);
});

test('the last commit installs from its git URL', async () => {
  const { stdout: commit } = await run(PROJECT, 'git', 'rev-parse', 'HEAD');
  await expectToWork(`git+file://${PROJECT}#${commit.trim()}`, 'cdk8s', 'constructs');
});
