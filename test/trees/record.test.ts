import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Checks, Delivery, type IDelivery } from '../../src';
import { loadManifests } from '../../src/trees/load';
import { readRecord } from '../../src/trees/record';
import { filesIn } from '../support/examples';
import { addCluster, addObject, argoCd, flux, newFleet, repositoryUrl, synth } from '../support/fleet';
import { scratchFolder } from '../support/scratch';

/** Clusters that have an entry in each section of the record. */
function write(names: string[], delivery?: IDelivery, outdir?: string): string {
  const app = newFleet(delivery, outdir);
  for (const name of names) {
    const stack = addCluster(app, name);
    addObject(stack.workload, 'v1 ConfigMap', 'settings', 'default');
    Checks.of(stack).suppress('no-cni', 'It comes another way.');
    Checks.of(stack).assumeExists({ apiVersion: 'v1', kind: 'ConfigMap', namespace: name, name: 'theirs' });
  }
  synth(app);
  return app.outdir;
}

const recordIn = (outdir: string) => Object.entries(filesIn(outdir)).filter(([path]) => path.startsWith('_fleet'));

describe.each([
  ['kubectl', Delivery.kubectl()],
  ['Flux', Delivery.flux({ repositoryUrl, path: 'dist' })],
  ['Argo CD', Delivery.argoCd({ repositoryUrl, path: 'dist' })],
])('two branches that each add a cluster for %s', (_, delivery) => {
  const base = ['b', 'm', 'n', 'y'];
  function merged(ours: string, theirs: string) {
    const outdir = join(scratchFolder(), 'dist');
    const env = { ...process.env, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
    const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
    const git = (...args: string[]) =>
      execFileSync('git', [...identity, ...args], { cwd: dirname(outdir), env, encoding: 'utf8', stdio: 'pipe' });
    const commit = (names: string[]) => {
      write(names, delivery, outdir);
      git('add', '--all');
      git('commit', '--message', 'Synthesize');
    };
    git('init', '--initial-branch=ours');
    commit(base);
    git('checkout', '-b', 'theirs');
    commit([...base, theirs]);
    git('checkout', 'ours');
    commit([...base, ours]);
    try {
      git('merge', 'theirs');
    } catch (error) {
      expect(String((error as any).stdout)).toContain('CONFLICT');
    }
    const conflicts = git('diff', '--name-only', '--diff-filter=U').split('\n').filter(Boolean);
    return { outdir, conflicts, expected: write([...base, ours, theirs], delivery) };
  }

  test('merge into the tree of both', () => {
    const { outdir, conflicts, expected } = merged('c', 'x');
    expect(conflicts).toEqual([]);
    expect(filesIn(outdir)).toEqual(filesIn(expected));
  });

  test.each([
    ['c', 'd'],
    ['z1', 'z2'],
  ])('merge the record with the neighbours %s and %s, and a synthesis mends the lists', (ours, theirs) => {
    const { outdir, conflicts, expected } = merged(ours, theirs);
    expect(conflicts.filter((path) => !/\/(apply\.sh|_flux\/kustomization\.yaml|_root\.yaml)$/.test(path))).toEqual([]);
    expect(recordIn(outdir)).toEqual(recordIn(expected));
    expect(filesIn(write([...base, ours, theirs], delivery, outdir))).toEqual(filesIn(expected));
  });
});

describe('format 1', () => {
  const release = join(__dirname, '..', 'released', 'earlier', '6d4cb80');

  test.each(readdirSync(release).filter((name) => name !== 'plain-app'))('of the tree %s is read whole', (name) => {
    const { format, files, ...rest } = JSON.parse(readFileSync(join(release, name, '_fleet.json'), 'utf8'));
    expect(format).toBe(1);
    const expected = { ...rest, files: files.map((path: string) => ({ path })), reserved: [], parts: [] };
    expect(readRecord(join(release, name))).toEqual(expected);
  });

  test('becomes format 2, and its stale files go', () => {
    const fresh = write(['lab'], flux());
    const outdir = join(scratchFolder(), 'dist');
    cpSync(fresh, outdir, { recursive: true });
    const { files, targets, provided, suppressions } = readRecord(outdir)!;
    const paths = [...files.map(({ path }) => path), 'lab/apply.sh'];
    writeFileSync(join(outdir, 'lab/apply.sh'), '#!/bin/sh\n');
    rmSync(join(outdir, '_fleet'), { recursive: true });
    writeFileSync(
      join(outdir, '_fleet.json'),
      JSON.stringify({ format: 1, files: paths, targets, provided, suppressions }),
    );
    expect(filesIn(write(['lab'], flux(), outdir))).toEqual(filesIn(fresh));
  });
});

test.each([
  ['a later format', '_fleet.json', (text: string) => text.replace(': 2', ': 3'), 'Upgrade cdk8s-preprovisioned'],
  ['a merge conflict', '_fleet.json', (text: string) => `<<<<<<< HEAD\n${text}`, 'damaged: it is not JSON'],
  ['a wrong reservation', '_fleet.json', (text: string) => text.replace('[', '[{}'), 'damaged: reserved[0]'],
  ['no head', '_fleet.json', undefined, '_fleet.json: this record is damaged: the file is missing'],
  ['no parts', '_fleet', undefined, 'management.json: this record is damaged: the file is missing'],
  ['a lost list', '_fleet/lab.json', (text: string) => text.replace('"targets"', '"x"'), 'it has no list of targets'],
  ['a wrong entry', '_fleet/lab.json', (text: string) => text.replace('{"name":"lab"', '{"name":1'), 'targets[0]'],
])('a record with %s is refused, by readers and by synthesis', (_, path, change, message) => {
  const outdir = write(['lab'], argoCd());
  const file = join(outdir, path);
  if (change) writeFileSync(file, change(readFileSync(file, 'utf8')));
  else rmSync(file, { recursive: true });
  expect(() => loadManifests([join(outdir, 'lab')])).toThrow(message);
  expect(() => write(['lab'], argoCd(), outdir)).toThrow(message);
});
