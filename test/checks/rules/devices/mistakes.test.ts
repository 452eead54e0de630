import fc from 'fast-check';
import { devicesRules } from '../../../../src/checks/rules/devices';
import { findingsIn, setOf } from '../../../support/manifests';
import { CASES, pod, selecting, template } from './cases';
import { SUPPLY } from './supply-cases';

const found = (objects: object[]) =>
  findingsIn(objects)
    .filter(({ rule }) => rule !== 'written-resource-slice')
    .map(({ rule, field }) => ({ rule, field }));

test.each(CASES)('$rule: $mistake is one finding, and its near miss none', ({ rule, field, wrong, right }) => {
  expect(found(wrong)).toEqual([{ rule, field }]);
  expect(found(right)).toEqual([]);
});

test('a template is missed among other templates, and is a prerequisite of a workload on its own', () => {
  const user = pod([{ name: 'c', resourceClaimTemplateName: 'onw' }]);
  expect(findingsIn([template, user])).toMatchObject([{ rule: 'missing-reference', fix: 'Did you mean own?' }]);
  expect(found([user])).toEqual([]);
});

test('an expression that is too deep to read is left to the server', () => {
  expect(findingsIn([selecting(`1${'+1'.repeat(5000)} > 0`)], { provided: SUPPLY })).toEqual([]);
});

test('no rule throws, whatever value stands in whatever field', () => {
  const places = (value: any): [any, string][] =>
    typeof value === 'object' && value
      ? Object.keys(value).flatMap((key) => [[value, key] as [any, string], ...places(value[key])])
      : [];
  const small = CASES.filter(({ wrong }) => JSON.stringify(wrong).length < 2000);
  const junk = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(null, [null], [[]], {}, '', 1.5, 1e21));
  fc.assert(
    fc.property(fc.constantFrom(...small), fc.nat(), junk, ({ wrong }, index, value) => {
      const [objects, provided] = JSON.parse(JSON.stringify([wrong, SUPPLY]));
      const all = [...objects, provided[index % 3]].flatMap((object) => places(object.spec));
      const [parent, key] = all[index % all.length];
      parent[key] = value;
      const manifests = setOf(objects, { provided, target: { kubernetesVersion: '1.34' } });
      for (const rule of devicesRules) expect(rule.check(manifests)).toBeInstanceOf(Array);
    }),
    { seed: 7, numRuns: 200 },
  );
});
