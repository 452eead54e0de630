import { treePath } from '../../src/delivery/repository';
import { programFolder, runProgram, objectsIn } from '../support/examples';
import { scratchFolder } from '../support/scratch';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

const settings = { name: 'fleet', namespace: 'fleet' };

test.each([
  [undefined, 'dist'],
  ['clusters/staging', 'clusters/staging'],
  ['./clusters\\staging/', 'clusters/staging'],
  ['.', '.'],
  ['../dist', 'dist'],
  ['/tmp/out', 'dist'],
  ['C:\\out', 'dist'],
])('the outdir %j gives the path %j', (outdir, path) => expect(treePath(settings, outdir)).toBe(path));

test('an outdir outside the current folder needs a path, and a given path always holds', () => {
  expect(() => treePath(settings, '../staging')).toThrow('Give the delivery a path');
  expect(treePath({ ...settings, path: 'live' }, '../staging')).toBe('live');
});

test('an absolute outdir in a checkout needs a path, unless it is dist at the top', () => {
  const top = scratchFolder({ '.git/HEAD': '' });
  expect(treePath(settings, `${top}/dist/`)).toBe('dist');
  for (const folder of ['clusters/staging', 'infra/dist', '.']) {
    expect(() => treePath(settings, join(top, folder))).toThrow('Give the delivery a path');
  }
});

test('Flux and Argo CD are both sent to the outdir', () => {
  const folder = programFolder();
  writeFileSync(
    join(folder, 'main.ts'),
    `import { core_v1, Delivery, ExistingCluster, FleetApp } from 'cdk8s-preprovisioned';
    const app = new FleetApp({ outdir: 'clusters/staging' });
    for (const tool of ['flux', 'argoCd'] as const) {
      const delivery = Delivery[tool]({ repositoryUrl: 'https://git.example.com/fleet.git' });
      new core_v1.Namespace(new ExistingCluster(app, tool.toLowerCase(), { delivery }), 'shop', {});
    }
    app.synth();`,
  );
  runProgram(folder);
  const paths = objectsIn(join(folder, 'clusters')).flatMap(({ spec }) => spec?.path ?? spec?.source?.path ?? []);
  expect(paths.sort()).toEqual([
    './clusters/staging/flux/00_foundation',
    './clusters/staging/flux/_flux',
    'clusters/staging/argocd',
    'clusters/staging/argocd/_argocd',
  ]);
});
