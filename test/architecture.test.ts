import { Linter } from 'eslint';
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
])('%s may not say %s', (file, source) => {
  expect(importErrors(file, source)).toHaveLength(1);
});

test('a construct may import the L1s and the checks', () => {
  expect(importErrors('src/cluster/node/a.ts', "import '../../../imports/core_v1'; import '../../checks';")).toEqual(
    [],
  );
});
