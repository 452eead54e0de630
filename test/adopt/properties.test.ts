import { JsonPatch } from 'cdk8s';
import * as fc from 'fast-check';
import { editsBetween } from '../../src/adopt/json-diff';
import { argumentsOf } from '../../src/adopt/patches';
import { Printer } from '../../src/adopt/program/print';
import { objectsIn } from '../support/examples';
import { adopted, bundleOf, changesBetween, typeErrors } from './adopted';
import { vendorCluster } from './samples';

const plain = (value: unknown) => JSON.parse(JSON.stringify(value));

test('a printed value reads back as itself', () => {
  const value = fc.jsonValue({ stringUnit: 'binary' }).map(plain);
  const readsBack = (json: unknown) => {
    const source = new Printer().lines(json, 'return ', ';').join('\n');
    expect(JSON.stringify(new Function(source)())).toBe(JSON.stringify(json));
  };
  fc.assert(fc.property(value, readsBack), { seed: 1, numRuns: 300 });
});

test('the edits between two values turn one into the other', () => {
  const list = fc.array(fc.nat(5), { maxLength: 7 });
  const value = fc.dictionary(fc.constantFrom('a', 'b/c', '~1'), fc.oneof(list, fc.dictionary(fc.constant('d'), list)));
  const applies = (built: object, wanted: object) => {
    const operations = editsBetween(plain(built), plain(wanted)).flat();
    const patches = operations.map((each) => (JsonPatch as any)[each.op](...argumentsOf(each)));
    expect(JsonPatch.apply(plain(built), ...patches)).toEqual(plain(wanted));
  };
  fc.assert(fc.property(value, value, applies), { seed: 1, numRuns: 500 });
  const shuffled = list.chain((items) => fc.tuple(fc.shuffledSubarray(items), fc.constant(items)));
  fc.assert(
    fc.property(shuffled, ([some, all]) => applies({ list: some }, { list: all })),
    { seed: 1, numRuns: 500 },
  );
});

/** Every place in a value, as its parent and key. */
function placesIn(value: any): [any, string][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key): [any, string][] => [[value, key], ...placesIn(value[key])]);
}

test('a cluster with any fields damaged comes back with no change', () => {
  const damage = fc.tuple(
    fc.nat(),
    fc.constantFrom<unknown>(undefined, 0, 2, -1.5, '', 'x', true, [], ['x'], { x: 'y' }),
  );
  const numRuns = Number(process.env.FUZZ_RUNS ?? 12);
  for (const damages of fc.sample(fc.array(damage, { minLength: 3, maxLength: 6 }), { seed: 1, numRuns })) {
    const objects = vendorCluster();
    const places = objects.flatMap((each) => placesIn(each.spec));
    for (const [index, value] of damages) {
      const [parent, key] = places[index % places.length];
      parent[key] = Array.isArray(parent) ? (value ?? 'x') : value;
    }
    const bundle = bundleOf(objects);
    const { dist } = adopted(bundle);
    expect(changesBetween(bundle, dist)).toEqual([]);
    expect(objectsIn(dist)).toHaveLength(objects.length);
  }
  if (process.env.FUZZ_RUNS) expect(typeErrors()).toEqual([]);
});
