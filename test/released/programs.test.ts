import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { filesIn, programFolder, runProgram, runProgramOnBundle } from '../support/examples';
import { runCli } from '../support/shipped-cli';

// Users have these programs and trees in git. A failure here is a broken promise: mend the code, not the files.

const PROGRAMS = join(__dirname, 'programs');

describe.each(readdirSync(PROGRAMS))('the released program %s', (name) => {
  const stored = join(PROGRAMS, name, 'written');
  const folder = programFolder();
  const dist = join(folder, 'dist');
  beforeAll(() => cpSync(join(PROGRAMS, name), folder, { recursive: true }));

  test.each([
    ['source', runProgram],
    ['bundle', runProgramOnBundle],
  ])('writes the same names and bytes from the %s', (_, run) => {
    rmSync(dist, { recursive: true, force: true });
    run(folder);
    expect(filesIn(dist)).toEqual(filesIn(stored));
  });

  test('has a stored tree that still passes check, and that synthesis takes over unchanged', () => {
    expect(runCli(['check', stored]).status).toBe(0);
    cpSync(stored, dist, { recursive: true });
    runProgramOnBundle(folder);
    expect(filesIn(dist)).toEqual(filesIn(stored));
  });
});

test('the adopted program still plans no change to the cluster that it came from', () => {
  const adopted = join(PROGRAMS, 'adopted');
  expect(runCli(['plan', join(adopted, 'live.yaml'), join(adopted, 'written')]).stdout).toBe('No changes.\n');
});
