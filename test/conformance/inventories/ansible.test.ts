import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import { Inventory } from '../../../src';
import { hostNamesIn, type Listing, loginsInInventory, loginsInListing } from '../../support/ansible-listing';
import { condaTool } from '../../support/conda-tool';
import { scratchFolder } from '../../support/scratch';
import { assignments, filesOf, inventories } from './generated-inventory';

const BATCH_SIZE = 40;

const spelling = (value: unknown) => String(value).replace('True', 'true');

function ansibleListing(paths: string[]): Listing {
  const home = scratchFolder();
  const output = execFileSync(
    condaTool('ansible-core', 'ansible-inventory'),
    ['--list', ...paths.flatMap((path) => ['--inventory', path])],
    {
      cwd: home,
      env: { HOME: home, LC_ALL: 'C.UTF-8', ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED: 'true' },
      stdio: ['ignore', 'pipe', 'pipe'],
      maxBuffer: 1 << 26,
    },
  );
  return JSON.parse(output.toString());
}

test.each([1, 2, 3, 4, 5, 6])('generated inventories read as ansible-inventory reads them (seed %i)', (seed) => {
  const [shared] = fc.sample(assignments, { seed, numRuns: 1, unbiased: true });
  const folders = fc
    .sample(inventories, { seed, numRuns: BATCH_SIZE, unbiased: true })
    .map((generated, index) => filesOf(generated, index, shared));
  const paths = folders.map((files) => join(scratchFolder(files), Object.keys(files)[0]));
  const listing = ansibleListing(paths);
  const expected = loginsInListing(listing);
  const racksIn = (group: string) =>
    hostNamesIn(listing, group).flatMap((name) => listing._meta.hostvars[name]?.rack ?? []);

  const together = { all: [] as string[], ungrouped: [] as string[] };
  paths.forEach((path, index) => {
    const inventory = Inventory.fromFile(path);
    const { all, ungrouped, ...groups } = loginsInInventory(inventory);
    together.all.push(...all);
    together.ungrouped.push(...ungrouped);
    for (const [group, logins] of Object.entries(groups)) {
      const racks = inventory.group(group).valuesOf('rack').map(spelling).sort();
      const context = { files: folders[index], group };
      expect({ ...context, logins, racks }).toEqual({
        ...context,
        logins: expected[group],
        racks: [...new Set(racksIn(group).map(spelling))].sort(),
      });
    }
  });
  expect(together.all.sort()).toEqual(expected.all);
  expect(together.ungrouped.sort()).toEqual(expected.ungrouped);
});
