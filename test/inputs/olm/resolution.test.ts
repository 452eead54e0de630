import { readCatalog } from '../../../src/inputs/olm/catalog-reader';
import { candidates, upgradeSteps } from '../../../src/inputs/olm/resolution';
import { parseRange } from '../../../src/inputs/olm/version-range';
import { catalogFile, type CatalogOptions, release } from '../../support/operators';

function resolver(options: CatalogOptions, { channels = [] as string[], range = '', id = 'upstream-1.10.0' } = {}) {
  const contents = readCatalog(catalogFile(options)).packages.get('widgets')!;
  const query = { release: release(id), channels, range: parseRange(range) };
  return {
    best: candidates(contents, query)[0]?.version.text,
    from: (installed: string) =>
      upgradeSteps(contents, query, contents.bundles.get(`widgets.v${installed}`)!).map(({ version }) => version.text),
  };
}

const channels = { stable: ['1.0.0', '1.1.0'], next: ['1.1.0', '2.0.0-rc.1'] };

test('without a channel or a range, the highest version of any channel wins, be it a prerelease', () => {
  expect(resolver({ channels }).best).toBe('2.0.0-rc.1');
  expect(resolver({ channels }, { channels: ['stable'] }).best).toBe('1.1.0');
  expect(resolver({ channels }, { range: '*' }).best).toBe('1.1.0');
});

test('a deprecated bundle loses to any other, but a deprecated channel changes nothing', () => {
  expect(resolver({ deprecated: [{ schema: 'olm.bundle', name: 'widgets.v1.2.0' }] }).best).toBe('1.1.0');
  expect(resolver({ deprecated: [{ schema: 'olm.channel', name: 'stable' }] }).best).toBe('1.2.0');
});

test('build metadata breaks a tie from OLM 1.8', () => {
  const rebuilt = { channels: { stable: ['1.0.0+9', '1.0.0+10'] } };
  expect(['upstream-1.7.0', 'upstream-1.8.0'].map((id) => resolver(rebuilt, { id }).best)).toEqual([
    '1.0.0+9',
    '1.0.0+10',
  ]);
});

test('an upgrade goes edge by edge, and a pinned version two edges away is not found', () => {
  expect(resolver({}).from('1.0.0')).toEqual(['1.1.0', '1.2.0']);
  expect(resolver({}, { range: '1.2.0' }).from('1.0.0')).toEqual([]);
});

test.each([{ skips: ['widgets.v1.0.0'] }, { skipRange: '>=1.0.0 <1.2.0' }])('%j is an edge too', (edge) => {
  expect(resolver({ edges: { '1.2.0': edge } }).from('1.0.0')).toEqual(['1.2.0']);
});

test('only the edges of the requested channels count', () => {
  expect(resolver({ channels }, { channels: ['next'] }).from('1.0.0')).toEqual([]);
});
