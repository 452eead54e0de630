import * as fc from 'fast-check';
import { childField, isWithin, stepsOf, valueAt, valuesAt } from '../../src/support/fields';

test('any keys and indexes survive the way through a field', () => {
  const step = fc.oneof(fc.nat(), fc.string({ unit: fc.constantFrom(...'ab.[]"\\ /\n0') }));
  fc.assert(
    fc.property(fc.array(step), (steps) => {
      expect(stepsOf(childField('', ...steps))).toEqual(steps);
    }),
    { seed: 1 },
  );
});

test('a pattern reaches every item, and passes over what has another type', () => {
  const json = { a: [{ b: [1, 2] }, { b: 'no list' }, null, { b: [3] }] };
  expect(valuesAt(json, 'a[].b[]')).toEqual([
    { field: 'a[0].b[0]', value: 1 },
    { field: 'a[0].b[1]', value: 2 },
    { field: 'a[3].b[0]', value: 3 },
  ]);
});

test('inherited members are not fields', () => {
  expect(valueAt({ a: {} }, 'a.constructor')).toBeUndefined();
});

test('a field is within its ancestors, not within a longer name', () => {
  expect(['', 'spec', 'spec.hosts', 'spec.hosts[1]'].map((each) => isWithin('spec.hosts[1]', each))).not.toContain(
    false,
  );
  expect(isWithin('spec.hosts', 'spec.host')).toBe(false);
});
