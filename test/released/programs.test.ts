import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { runCli } from '../../src/cli/main';
import { filesIn, programFolder, runProgram } from '../support/examples';

// Users have these programs and trees in git. A failure here is a broken promise: mend the code, not the files.

const PROGRAMS = join(__dirname, 'programs');

describe.each(readdirSync(PROGRAMS))('the released program %s', (name) => {
  const stored = join(PROGRAMS, name, 'written');
  const folder = programFolder();
  const dist = join(folder, 'dist');
  beforeAll(() => cpSync(join(PROGRAMS, name), folder, { recursive: true }));

  test('writes the same names and bytes', () => {
    rmSync(dist, { recursive: true, force: true });
    runProgram(folder);
    expect(filesIn(dist)).toEqual(filesIn(stored));
  });

  test('has a stored tree that still passes check, and that synthesis takes over unchanged', () => {
    expect(runCli(['check', stored]).status).toBe(0);
    cpSync(stored, dist, { recursive: true });
    runProgram(folder);
    expect(filesIn(dist)).toEqual(filesIn(stored));
  });
});
