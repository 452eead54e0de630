import fc from 'fast-check';
import { prerequisitesOf } from '../../../src/checks/prerequisites';
import { RULES_BY_AREA } from '../../../src/checks/rules';
import { childField } from '../../../src/support/fields';
import { API_VERSIONS, findingsOf, set, soundBundle } from '../../support/bundle';
import { findingsIn, setOf } from '../../support/manifests';
import { type Case, CLUSTER_CASES, REFERENCE_CASES } from './cluster-cases';

const CASES = [...REFERENCE_CASES, ...CLUSTER_CASES];

describe.each(API_VERSIONS)('on %s', (version) => {
  const after = (edit: Case['edit'], value: unknown, beside?: string) => {
    const bundle = soundBundle(version);
    edit(bundle, value);
    return findingsOf(bundle).filter(({ rule }) => rule !== beside);
  };

  test('a sound bundle has no finding', () => expect(findingsOf(soundBundle(version))).toEqual([]));

  const applicable = CASES.filter(({ only }) => !only || only === version.toLowerCase());
  describe.each(applicable)('$rule', ({ rule, edit, good, errors = [], warnings = [], field, beside }) => {
    test.each(good.map((value) => [value]))('takes %j', (value) => expect(after(edit, value, beside)).toEqual([]));

    const bad = [...errors.map((value) => ['error', value]), ...warnings.map((value) => ['warning', value])];
    test.each(bad)('gives one %s, and nothing else, for %j', (severity, value) => {
      expect(after(edit, value, beside)).toEqual([
        expect.objectContaining({ rule, severity, field: expect.stringMatching(field) }),
      ]);
    });
  });

  test('no value in any field makes a rule throw', () => {
    const fieldsOf = (value: unknown, field: string): string[] =>
      Object.entries(typeof value === 'object' && value ? value : {}).flatMap(([key, child]) => {
        const below = childField(field, Array.isArray(value) ? Number(key) : key);
        return [below, ...fieldsOf(child, below)];
      });
    const { all } = soundBundle(version);
    const places = all.flatMap((object, index) => fieldsOf(object, '').map((field) => ({ index, field })));
    const odd = fc.constantFrom<unknown>(null, '', 'x', -1, 1.5, true, [], [null], [[]], {}, { toString: 1 }, [
      { toString: 1 },
    ]);
    const property = fc.property(fc.constantFrom(...places), odd, ({ index, field }, value) => {
      const objects = JSON.parse(JSON.stringify(all));
      set(objects[index], field, value);
      for (const { message, fix } of findingsIn(objects)) expect(message + fix).not.toMatch(/undefined|NaN|\[object/);
    });
    fc.assert(property, { seed: 3, numRuns: 100 });
  });
});

test('every reference and cluster rule has a case', () => {
  const ids = [...RULES_BY_AREA.secrets, ...RULES_BY_AREA.references, ...RULES_BY_AREA.cluster].map(({ id }) => id);
  // These need more than a bundle: test/cluster/nkp.test.ts and test/devices/workloads.test.ts have their cases.
  const covered = [...CASES.map(({ rule }) => rule), 'nkp-release', 'no-pool-fits'];
  expect(ids.filter((id) => !covered.includes(id))).toEqual([]);
});

test('a broken reference suggests the nearest name', () => {
  const bundle = soundBundle();
  bundle.poolTemplate.spec.template.spec.inventoryRef.name = 'prod-genral';
  expect(findingsOf(bundle)).toMatchObject([{ rule: 'missing-reference', fix: 'Did you mean prod-general?' }]);
});

test('a pool without its cluster, and an inventory alone, have no finding', () => {
  const { all, workers } = soundBundle();
  expect(findingsIn(all.filter(({ metadata }) => metadata.name.startsWith('prod-general')))).toEqual([]);
  expect(findingsIn([workers])).toEqual([]);
});

test("a host that a provided inventory holds is taken, unless that is the same inventory's live copy", () => {
  const { workers } = soundBundle();
  expect(findingsIn([workers], { provided: [workers] })).toEqual([]);
  const found = findingsIn([workers], { provided: [{ ...workers, metadata: { name: 'test-general' } }] });
  expect(found.map(({ rule }) => rule)).toEqual(['host-in-two-pools', 'host-in-two-pools']);
});

test('a value of the wrong type is reported once, by the schema', () => {
  const bundle = soundBundle();
  bundle.workers.spec.hosts[0] = '192.0.2.21';
  bundle.controlPlane.spec.replicas = '3';
  expect(findingsOf(bundle).map(({ rule }) => rule)).toEqual(['wrong-type', 'wrong-type']);
});

test("a Pod's Secrets and ConfigMaps are prerequisites, unless it can do without them", () => {
  const envFrom = [{ secretRef: { name: 'login' } }, { configMapRef: { name: 'extras', optional: true } }];
  const spec = { serviceAccountName: 'default', containers: [{ name: 'a', image: 'a', envFrom }] };
  const [{ objects }] = prerequisitesOf(setOf([{ apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a' }, spec }]));
  expect(objects).toEqual([{ kind: 'Secret', namespace: 'default', name: 'login', neededBy: ['Pod default/a'] }]);
});
