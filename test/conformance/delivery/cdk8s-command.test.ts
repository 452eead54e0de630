// A FleetApp under the real `cdk8s synth`.
import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Checks } from '../../../src';
import { parseObjects } from '../../../src/files/object-reader';
import { objectsIn, PROJECT, programFolder } from '../../support/examples';

const PROGRAM = `
import { ApiObject } from 'cdk8s';
import { ControlPlaneEndpoint, Delivery, FleetApp, Hosts, PreprovisionedClusterStack } from 'cdk8s-preprovisioned';

const app = new FleetApp({ delivery: Delivery.flux({ repositoryUrl: 'https://git.example.com/fleet.git' }) });
const lab = new PreprovisionedClusterStack(app, 'lab', {
  namespace: 'lab',
  kubernetesVersion: '1.34.3',
  endpoint: ControlPlaneEndpoint.loadBalancer('lab.example.com'),
  ssh: { user: 'konvoy' },
  controlPlane: { hosts: Hosts.between('192.0.2.11', '192.0.2.14') },
});
// Each is larger than what the command reads of a file at once.
for (const scope of [lab, lab.workload]) {
  const metadata = { name: scope === lab ? 'also-large' : 'large', namespace: 'default' };
  new ApiObject(scope, 'large', { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { a: 'a line\\n'.repeat(20000) } });
}
app.synth();
`;

const PLUGIN = `
exports.Plugin = class {
  async validate({ report, manifests: [manifestPath] }) {
    const violatingResources = [{ resourceName: 'large', manifestPath, locations: ['data'] }];
    report.addViolation({ ruleName: 'size', recommendation: 'Shrink it.', fix: 'Shrink it.', violatingResources });
    report.submit('success');
  }
};
`;

function project(config = '') {
  const folder = programFolder();
  writeFileSync(join(folder, 'main.ts'), PROGRAM);
  writeFileSync(join(folder, 'plugin.js'), PLUGIN);
  writeFileSync(join(folder, 'cdk8s.yaml'), `app: node --require tsx/cjs main.ts\n${config}`);
  const TSX_TSCONFIG_PATH = join(PROJECT, 'test/support/tsconfig.programs.json');
  const env = { ...process.env, CDK8S_CHECK_UPGRADE: 'false', TSX_TSCONFIG_PATH };
  const synth = (...args: string[]) => {
    const result = spawnSync('node_modules/.bin/cdk8s', ['synth', ...args], { cwd: folder, env, encoding: 'utf8' });
    if (result.status !== 0) throw new Error(result.stderr);
    return result;
  };
  return { synth, dist: join(folder, 'dist') };
}

test("--stdout prints the tree's objects whole and in order, and warns that they are for two clusters", () => {
  const { synth, dist } = project();
  const { stdout, stderr } = synth('--stdout');
  expect(existsSync(dist)).toBe(false);
  expect(stderr).toContain('for different clusters: management and lab');
  expect(stderr).not.toContain('CDK8S_OUTDIR');
  const printed = parseObjects(stdout, 'stdout').map(({ json }) => json);
  expect(printed[0].kind).toBe('Namespace');
  synth();
  const sorted = (objects: object[]) => objects.map((each) => JSON.stringify(each)).sort();
  expect(sorted(printed)).toEqual(sorted(objectsIn(dist)));
});

test('a validation plugin names the construct, and the tree still passes check', () => {
  const { synth, dist } = project('validations:\n  - { package: ./plugin.js, version: 1.0.0, class: Plugin }\n');
  expect(synth().stdout).toContain('Construct Path: lab/Workload/Default/large');
  expect(Checks.runOnFiles([dist]).filter(({ severity }) => severity === 'error')).toEqual([]);
});
