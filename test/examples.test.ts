import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { EXAMPLES, filesIn, objectsIn, programFolder, synthExample } from './support/examples';

describe.each(EXAMPLES)('the example %s', (name) => {
  test('gives the same bytes in another folder, time zone and locale', () => {
    const here = filesIn(synthExample(name, { TZ: 'UTC', LC_ALL: 'C' }));
    const there = filesIn(synthExample(name, { TZ: 'Asia/Kathmandu', LC_ALL: 'tr_TR.UTF-8' }));
    expect(Object.keys(here)).not.toEqual([]);
    expect(there).toEqual(here);
  });
});

test('cdk8s synth runs the quick start, which is a whole cluster and an operator', () => {
  const folder = programFolder('quick-start');
  execFileSync(join(folder, 'node_modules', '.bin', 'cdk8s'), ['synth'], {
    cwd: folder,
    env: {
      ...process.env,
      CDK8S_CHECK_UPGRADE: 'false',
      TSX_TSCONFIG_PATH: join(__dirname, 'support', 'tsconfig.programs.json'),
    },
    stdio: 'pipe',
  });
  const objects = objectsIn(join(folder, 'dist'));
  const count = (kind: string) => objects.filter((object) => object.kind === kind).length;
  expect(['Cluster', 'MachineDeployment', 'ClusterExtension'].map(count)).toEqual([1, 2, 1]);
  expect(objects.find(({ kind }) => kind === 'KubeadmControlPlane').spec.replicas).toBe(3);
});
