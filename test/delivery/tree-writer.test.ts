import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { writeTree } from '../../src/delivery/tree-writer';
import { NOTICE, RECORD_FILE } from '../../src/trees/record';
import { filesIn } from '../support/examples';
import { scratchFolder } from '../support/scratch';

/** How many more changes to the disk succeed. After that all fail, as when the process has been killed. */
let mockChangesLeft = Infinity;
jest.mock('node:fs', () => {
  const real = jest.requireActual('node:fs');
  const limited = (name: string) => [
    name,
    (...args: unknown[]) => {
      if (mockChangesLeft-- <= 0) throw new Error('killed');
      return real[name](...args);
    },
  ];
  const changing = ['mkdirSync', 'renameSync', 'rmSync', 'rmdirSync', 'unlinkSync', 'writeFileSync'];
  return { ...real, ...Object.fromEntries(changing.map(limited)) };
});

const partOf = <T>(files: T[]) => ({ files, targets: [], provided: [], suppressions: [] });
const recordOf = (files: string[]) => JSON.stringify({ format: 1, ...partOf(files) });

function write(outdir: string, files: Record<string, string>, meanwhile = () => {}) {
  const bytes = new Map(Object.entries(files).map(([path, text]) => [path, [Buffer.from(text)]]));
  const parts = new Map([['_fleet/management.json', partOf(Object.keys(files).map((path) => ({ path })))]]);
  return writeTree(outdir, bytes, parts, () => (meanwhile(), []));
}

function contentOf(outdir: string) {
  return Object.fromEntries(Object.entries(filesIn(outdir)).filter(([path]) => !path.startsWith('_fleet')));
}

const endedProcess = `${spawnSync(process.execPath, ['--version']).pid}\n`;

test('stale files go with their empty folders, foreign ones stay, and unchanged ones are not touched', () => {
  const outdir = scratchFolder({ 'b/README.md': 'mine' });
  write(outdir, { 'a/same': '1', 'a/edited': '1', 'b/gone': '1', 'c/d/gone': '1' });
  fs.utimesSync(join(outdir, 'a/same'), 1, 1);
  expect(write(outdir, { 'a/same': '1', 'a/edited': '2' })).toMatchObject({ written: 1, unchanged: 1, removed: 2 });
  expect(contentOf(outdir)).toEqual({ 'a/same': '1', 'a/edited': '2', 'b/README.md': 'mine' });
  expect(fs.readdirSync(outdir)).toEqual(['_fleet', RECORD_FILE, 'a', 'b']);
  expect(fs.statSync(join(outdir, 'a/same')).mtimeMs).toBe(1000);
});

test('a foreign file in the way stops the run before anything changes', () => {
  const outdir = scratchFolder({ 'a/theirs': 'mine', 'a/lost': `${NOTICE}old`, b: 'a file' });
  const before = filesIn(outdir);
  expect(() => write(outdir, { 'a/new': '1', 'a/theirs': '1' })).toThrow('theirs: synthesis did not write this');
  expect(() => write(outdir, { 'a/new': '1', 'b/c': '1' })).toThrow('where this needs a folder');
  expect(filesIn(outdir)).toEqual(before);
  expect(write(outdir, { 'a/lost': 'new' }).written).toBe(1);
});

test.each(['../outside', 'a/../../outside', '/outside', 'a\\..\\..\\outside', '.git/config'])(
  'a record that lists %s is refused',
  (path) => {
    const folder = scratchFolder({ outside: 'mine', [`dist/${RECORD_FILE}`]: recordOf([path]) });
    expect(() => write(join(folder, 'dist'), {})).toThrow('this record is damaged: files[0]');
    expect(fs.existsSync(join(folder, 'outside'))).toBe(true);
  },
);

test('nothing is written or removed through a link', () => {
  const outside = scratchFolder({ file: 'mine' });
  const outdir = scratchFolder({ [RECORD_FILE]: recordOf(['link/file']) });
  fs.symlinkSync(outside, join(outdir, 'link'));
  expect(() => write(outdir, { 'link/file': '1' })).toThrow('a file or a link');
  write(outdir, {});
  expect(filesIn(outside)).toEqual({ file: 'mine' });
});

test('killed at any point, a run leaves whole files that list only what exists, and the next run mends the tree', () => {
  const first = { 'a/kustomization.yaml': 'a/old.k8s.yaml', 'a/old.k8s.yaml': '1', 'a/both.k8s.yaml': '1' };
  const second = { 'a/kustomization.yaml': 'a/b/new.k8s.yaml', 'a/b/new.k8s.yaml': '2', 'a/both.k8s.yaml': '2' };
  const third = { 'z/other.k8s.yaml': '3' };
  let kills = 0;
  for (let killed = true; killed; kills++) {
    const outdir = scratchFolder();
    write(outdir, first);
    mockChangesLeft = kills;
    try {
      write(outdir, second);
      killed = false;
    } catch (error) {
      expect(String(error)).toContain('killed');
    }
    mockChangesLeft = Infinity;
    fs.writeFileSync(join(outdir, '.fleet-lock'), endedProcess);
    const left = contentOf(outdir);
    expect([left[left['a/kustomization.yaml']], left['a/both.k8s.yaml']].join()).toMatch(/^[12],[12]$/);
    write(outdir, third);
    expect(contentOf(outdir)).toEqual(third);
    expect(fs.readdirSync(outdir)).toEqual(['_fleet', RECORD_FILE, 'z']);
  }
  expect(kills).toBeGreaterThan(10);
});

test('a second run is refused while the first writes, and changes nothing', () => {
  const outdir = scratchFolder();
  write(outdir, { a: '1' }, () => {
    expect(() => write(outdir, { b: '2' })).toThrow(`another synthesis (process ${process.pid}) is writing this tree`);
  });
  expect(contentOf(outdir)).toEqual({ a: '1' });
});

test.each([
  ['a running process', { '.fleet-lock': `${process.ppid}\n` }],
  ['a process that has not yet written its id', { '.fleet-lock': '' }],
  ['an ended process, while another run takes it over', { '.fleet-lock': endedProcess, '.fleet-lock.next': '' }],
])('the lock of %s holds', (_, files) => {
  const outdir = scratchFolder(files);
  expect(() => write(outdir, { a: '1' })).toThrow('.fleet-lock: another synthesis');
  expect(filesIn(outdir)).toEqual(files);
});

test('a lock from an earlier process with the same id is taken over', () => {
  const outdir = scratchFolder({ '.fleet-lock': `${process.pid}\n` });
  fs.utimesSync(join(outdir, '.fleet-lock'), 1, 1);
  write(outdir, { a: '1' });
  expect(contentOf(outdir)).toEqual({ a: '1' });
});
