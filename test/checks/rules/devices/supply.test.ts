import { DRIVER, sliceOf } from '../../../support/devices';
import { findingsIn } from '../../../support/manifests';
import { asking, claim, selecting } from './cases';
import { DEMANDS, SUPPLY } from './supply-cases';

const against = (provided: object[], object: object) =>
  findingsIn([object], { provided }).map(({ severity, rule, message, fix }) => `${severity} ${rule} ${message} ${fix}`);
const only = (pattern: RegExp) => [expect.stringMatching(pattern)];

test.each(DEMANDS)('a claim for %s', (_, object, canBeMet) => {
  expect(against(SUPPLY, object)).toEqual(canBeMet ? [] : only(/^error no-node-meets-claim/));
  expect(against([], object)).toEqual([]);
});

test('a shortage says how many devices the best node has', () => {
  expect(against(SUPPLY, asking({ count: 4 }))).toEqual(only(/needs 4 devices and no node has more than 3/));
});

test('an attribute that no device has is one finding, with the name that was meant', () => {
  expect(against(SUPPLY, selecting('$.modle == "A100"'))).toEqual(only(/^error unknown-device-attribute .* model\?/));
  expect(against(SUPPLY, selecting('!has($.modle)'))).toEqual(only(/^warning unknown-device-attribute/));
  expect(against(SUPPLY, claim({ constraints: [{ matchAttribute: 'gpu.example.org/root' }] }))).toEqual(
    only(/^error unknown-device-attribute .* gpu.example.com\/root\?/),
  );
});

test('an unguarded attribute that only some devices have is a warning, once the class is known', () => {
  const mixed = [...SUPPLY, sliceOf('third', [{ name: 'bare' }])];
  const unguarded = selecting('$.model == "A100"');
  expect(against(mixed, unguarded)).toEqual(only(/^warning selector-fails-on-device It fails on third\/bare/));
  expect(against(mixed, selecting('has($.model) && $.model == "A100"'))).toEqual([]);
  expect(
    against(
      mixed.filter(({ kind }) => kind !== 'DeviceClass'),
      unguarded,
    ),
  ).toEqual([]);
});

test('only the last generation of a pool counts, and devices for all nodes add to those of each', () => {
  const slice = (spec: object, ...names: string[]) => {
    const object = sliceOf(
      'first',
      names.map((name) => ({ name })),
    );
    return { ...object, metadata: { name: names[0] }, spec: { ...object.spec, ...spec } };
  };
  const newer = slice({ pool: { name: 'first', generation: 2 } }, 'x');
  const everywhere = slice({ nodeName: undefined, allNodes: true, pool: { name: 'fabric' } }, 'y');
  expect(against([...SUPPLY, newer], asking({ count: 3 }))).toHaveLength(1);
  expect(against([...SUPPLY, everywhere], asking({ count: 4 }))).toEqual([]);
});

test('a function that only the scheduler has gives the claim the benefit of the doubt', () => {
  expect(against(SUPPLY, selecting(`device.capacity["${DRIVER}"].memory.asInteger() < 0`))).toEqual([]);
});

test('a slice that is written is a warning, and no supply', () => {
  const found = findingsIn([SUPPLY[0], asking({ count: 4 })]);
  expect(found).toMatchObject([{ rule: 'written-resource-slice', severity: 'warning' }]);
});
