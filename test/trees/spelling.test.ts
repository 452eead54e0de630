import { realpathSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { runCli } from '../../src/cli/main';
import * as r from '../support/repositories';
import { APP_OF_APPS, type Files, HOME_LAB, kustomization, MONOREPO, OVERLAYS, yaml } from '../support/repositories';
import { scratchFolder } from '../support/scratch';

const start = process.cwd();
afterEach(() => process.chdir(start));

const FAULTY = yaml(r.deployment('web', { volumeMounts: [{ name: 'absent', mountPath: '/a' }] }));

const LISTING: Files = {
  'kustomization.yaml': kustomization({ resources: ['web'] }),
  'web/kustomization.yaml': kustomization({ resources: ['web.yaml'], patches: [{ path: '../web/patch.yaml' }] }),
  'web/web.yaml': FAULTY,
  'web/patch.yaml': yaml(r.object('apps/v1 Deployment', 'web', { spec: { replicas: 2 } })),
  'jobs/a.yaml': yaml(r.settings('a')),
  'overlays/a/kustomization.yaml': kustomization({ resources: ['../../web'] }),
};

/** A folder has the name of a cluster, and an object of the same name as that cluster's. */
const NAMESAKE: Files = {
  'root.yaml': yaml(r.application('a', { path: 'a' }, { destination: { name: 'edge', namespace: 'a' } })),
  'a/a.yaml': yaml(r.settings('a/a')),
  'edge/kustomization.yaml': kustomization({ resources: ['b.yaml'] }),
  'edge/b.yaml': yaml(r.application('b', { path: 'b' }, { destination: { name: 'in-cluster', namespace: 'a' } })),
  'b/a.yaml': yaml(r.settings('a/a', { other: 'value' })),
  'other/kustomization.yaml': kustomization({ resources: ['../edge/b.yaml'] }),
};

/** What check says from a working folder, with all paths from the top of the repository. */
function verdict(top: string, from: string, ...paths: string[]) {
  process.chdir(resolve(top, from));
  const { findings, objects, unchecked } = JSON.parse(runCli(['check', ...paths, '--format=json']).stdout);
  const place = (origin: string) => relative(top, resolve(origin));
  return {
    findings: findings.map((each: any) => `${each.severity} ${each.rule} ${place(each.origin)} ${each.field}`).sort(),
    objects,
    parts: unchecked.parts,
    skipped: Object.values<string[]>(unchecked.files).flat().map(place).sort(),
  };
}

const checkout = (files: Files) =>
  join(
    realpathSync(
      scratchFolder(
        Object.fromEntries(Object.entries({ ...files, '.git/HEAD': '' }).map(([path, text]) => [`repo/${path}`, text])),
      ),
    ),
    'repo',
  );

test.each<[string, Files, string]>([
  ['a kustomization at the top', LISTING, 'web'],
  ['a folder with the name of a cluster', NAMESAKE, 'edge'],
  ['a monorepo', { ...MONOREPO, 'infra/web.yaml': FAULTY }, 'clusters/staging'],
  ['a home lab', HOME_LAB, 'kubernetes/apps/media'],
  ['an app of apps', APP_OF_APPS, 'apps'],
  ['overlays', OVERLAYS, 'twice'],
])('the spelling of a path changes nothing in %s', (_, files, inner) => {
  const top = checkout(files);
  const up = relative(inner, '.');
  const whole = verdict(top, start, top);
  for (const [from, ...paths] of [
    ['.', '.'],
    ['.', './'],
    ['.', '../repo'],
    ['.', `${top}/`],
    ['.', `${inner}/${up}`],
    ['..', 'repo/'],
    [inner, up],
    ['.', '.', join(top, inner)],
  ]) {
    expect({ paths, ...verdict(top, from, ...paths) }).toEqual({ paths, ...whole });
  }
  const part = verdict(top, start, join(top, inner));
  for (const [from, path] of [
    ['.', inner],
    ['.', `./${inner}/`],
    [inner, '.'],
    [inner, `${up}/${inner}`],
  ]) {
    expect({ path, ...verdict(top, from, path) }).toEqual({ path, ...part });
  }
});

test('the kustomization in the working folder is not left out of itself', () => {
  expect(verdict(checkout(LISTING), '.', '.').findings).toEqual([
    expect.stringMatching(/^error invalid-mount web\/web.yaml/),
  ]);
});
