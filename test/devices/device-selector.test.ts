import fc from 'fast-check';
import { Comparison, DeviceSelector } from '../../src';
import { devicesIn } from '../../src/inputs/dra/published-device';
import { analysisOf } from '../../src/inputs/dra/selector-analysis';
import { evaluateSelector } from '../../src/inputs/dra/selector-evaluation';
import { DEVICES, SELECTIONS } from '../support/device-selections';
import { DRIVER, sliceOf } from '../support/devices';
import { setOf } from '../support/manifests';

function verdicts({ expression }: DeviceSelector, devices: object[]) {
  const published = devicesIn(setOf([sliceOf('node', devices)]).objects);
  return published.map((device) => evaluateSelector(analysisOf(expression), device));
}

test.each(SELECTIONS)('%s picks its devices, and fails on none', (_, selector, picked) => {
  expect(verdicts(selector, DEVICES)).toEqual(DEVICES.map(({ name }) => picked.includes(name)));
});

test('any text matches itself and nothing longer', () => {
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom(...'"\'\\\n/.?`$'), fc.string({ unit: 'binary', maxLength: 1 })),
  });
  fc.assert(
    fc.property(text, (string) => {
      const devices = [string, `${string}x`].map((value) => ({ name: 'd', attributes: { a: { string: value } } }));
      expect(verdicts(DeviceSelector.stringAttribute(`${DRIVER}/a`, string), devices)).toEqual([true, false]);
    }),
    { seed: 3 },
  );
});

test('the CEL is guarded and plain', () => {
  expect(DeviceSelector.versionAttribute('a.b/v', Comparison.AT_LEAST, '535.104.05').expression).toBe(
    'has(device.attributes["a.b"].v) && device.attributes["a.b"].v.compareTo(semver("535.104.5")) >= 0',
  );
});

test('a name or a value that CEL could not hold is refused', () => {
  expect(() => DeviceSelector.hasAttribute('model')).toThrow('"model" must be a domain');
  expect(() => DeviceSelector.hasAttribute('a.b/x || true')).toThrow('must be a domain');
  expect(() => DeviceSelector.intAttribute('a.b/n', Comparison.EQUAL_TO, 1.5)).toThrow('not a whole number');
  expect(() => DeviceSelector.versionAttribute('a.b/v', Comparison.EQUAL_TO, '1.2.3.4')).toThrow('not a version');
  expect(() => DeviceSelector.capacityQuantity('a.b/m', Comparison.EQUAL_TO, '1GB')).toThrow('not a quantity');
});
