import { Linter } from 'eslint';
import { buildSync } from 'esbuild';
import { join } from 'node:path';
import { PROJECT } from './support/examples';

const config = require('../eslint.config');

function importErrors(file: string, source: string): string[] {
  return new Linter({ cwd: PROJECT })
    .verify(source, config, join(PROJECT, file))
    .filter(({ ruleId }) => ruleId === 'architecture/import-direction')
    .map(({ message }) => message);
}

test.each([
  ['src/manifests/a.ts', "import '../checks/engine';"],
  ['src/checks/rules/cluster/a.ts', "export * from '../../../cluster';"],
  ['src/cluster/a.ts', "require('../operators');"],
  ['src/plan/a.ts', "import '../../imports';"],
  ['src/delivery/a.ts', "import '..';"],
  ['src/support/a.ts', "import '../../schemas';"],
  ['src/files/a.ts', "import '../kubernetes/kinds';"],
  ['src/kubernetes/a.ts', "import '../files/text-file';"],
  ['src/core/a.ts', "import '../trees/load';"],
  ['src/views/a.ts', "import type { Violation } from '../checks/rule';"],
  ['src/plan/a.ts', "import '../checks';"],
  ['src/cluster/a.ts', "import '../plan';"],
  ['src/unlisted/a.ts', "import '../support/json';"],
])('%s may not say %s', (file, source) => {
  expect(importErrors(file, source)).toHaveLength(1);
});

test('a construct may import the L1s and the checks', () => {
  expect(importErrors('src/cluster/node/a.ts', "import '../../../imports/core_v1'; import '../../checks';")).toEqual(
    [],
  );
});

test('no file imports a value from itself, by any detour', () => {
  const { inputs } = buildSync({
    absWorkingDir: PROJECT,
    entryPoints: ['src/index.ts', 'src/cli/main.ts'],
    bundle: true,
    platform: 'node',
    packages: 'external',
    metafile: true,
    write: false,
    outdir: 'unused',
  }).metafile;
  const done = new Set<string>();
  const circles: string[] = [];
  const visit = (file: string, path: string[]): void => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(' > '));
    else if (!done.has(file)) inputs[file]?.imports.forEach((each) => visit(each.path, [...path, file]));
    done.add(file);
  };
  Object.keys(inputs).forEach((file) => visit(file, []));
  expect(done.size).toBeGreaterThan(300);
  expect(circles).toEqual([]);
});
