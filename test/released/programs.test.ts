import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { filesIn, programFolder, runProgram, runProgramOnSource } from '../support/examples';
import { runCli } from '../support/shipped-cli';

// Users have these programs and trees in git. docs/contributing.md says when their files may be recorded again.

const PROGRAMS = join(__dirname, 'programs');
/** Trees as earlier releases wrote them, in a folder for each release. They never change. */
const EARLIER = join(__dirname, 'earlier');

describe.each(readdirSync(PROGRAMS))('the released program %s', (name) => {
  const stored = join(PROGRAMS, name, 'written');
  const folder = programFolder();
  const dist = join(folder, 'dist');
  beforeAll(() => cpSync(join(PROGRAMS, name), folder, { recursive: true }));

  test.each([
    ['source', runProgramOnSource],
    ['bundle', runProgram],
  ])('writes the same names and bytes from the %s', (_, run) => {
    rmSync(dist, { recursive: true, force: true });
    run(folder);
    expect(filesIn(dist)).toEqual(filesIn(stored));
  });

  const earlier = readdirSync(EARLIER).map((release) => join(EARLIER, release, name));
  test.each([stored, ...earlier.filter((tree) => existsSync(tree))].map((tree) => [relative(__dirname, tree), tree]))(
    'has the tree %s, which passes check, plans no change but to the delivery, and is written over',
    (_, tree) => {
      expect(runCli(['check', tree]).status).toBe(0);
      const { changes } = JSON.parse(runCli(['plan', tree, stored, '--format', 'json']).stdout);
      const isOfDelivery = ({ impact, object, fields }: any) =>
        impact === 'safe' && fields.length > 0 && ['Application', 'Kustomization'].includes(object.kind);
      expect(changes.filter((change: any) => !isOfDelivery(change))).toEqual([]);
      rmSync(dist, { recursive: true, force: true });
      cpSync(tree, dist, { recursive: true });
      runProgram(folder);
      expect(filesIn(dist)).toEqual(filesIn(stored));
    },
  );
});

test('the adopted program still plans no change to the cluster that it came from', () => {
  const adopted = join(PROGRAMS, 'adopted');
  expect(runCli(['plan', join(adopted, 'live.yaml'), join(adopted, 'written')]).stdout).toBe('No changes.\n');
});
