import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { uncheckedIn } from '../../../../src/checks/schema/unchecked';
import { crdValidator } from '../../../../src/checks/schema/validators';
import { readObjects } from '../../../../src/files/object-reader';
import { CEL_RULES, LATER_CEL_RULES, ourOutcome } from '../../../support/cel-rules';
import { setOf } from '../../../support/manifests';
import { describeUpstream, upstream } from '../../../support/upstream';
import { found, object, schemaFindings, widget, widgetCrd } from './samples';

const string = { type: 'string' };
const struct = (properties: object, more = {}) => ({ type: 'object', properties, ...more });
const cel = (rule: string, more = {}) => ({ 'x-kubernetes-validations': [{ rule, ...more }] });
const against = (schema: object, spec: unknown) => found(widget(spec), { provided: [widgetCrd(schema)] });

test.each<[string, object, unknown, unknown]>([
  ['unknown-field spec.b', struct({ a: string }), { b: '' }, { a: '' }],
  ['wrong-type spec.a', struct({ a: string }, { 'x-kubernetes-preserve-unknown-fields': true }), { a: 1 }, { b: 1 }],
  [
    'missing-field spec.a',
    struct({ a: { 'x-kubernetes-preserve-unknown-fields': true } }, { required: ['a'] }),
    { a: null },
    { a: 0 },
  ],
  ['wrong-type spec[0]', { type: 'array', items: string }, [null], []],
  ['wrong-type spec', { 'x-kubernetes-int-or-string': true, anyOf: [{ type: 'integer' }, string] }, 1.5, '5%'],
  [
    'missing-field spec.a',
    struct({ a: string, b: { ...string, default: '' } }, { required: ['a', 'b'] }),
    {},
    { a: '' },
  ],
  ['missing-field spec.toString', struct({ toString: string }, { required: ['toString'] }), {}, { toString: '' }],
  ['invalid-value spec', { ...string, pattern: '^((?i)may|[[:digit:]]+)\\z' }, 'June', 'MAY'],
  ['invalid-value spec', { ...string, pattern: '^(a+)+$' }, `${'a'.repeat(60)}!`, 'aa'],
  ['invalid-value spec', { type: 'number', minimum: 0, exclusiveMinimum: true }, 0, 0.5],
  ['invalid-value spec', { ...string, format: 'date-time' }, '2030-02-30T00:00:00Z', '2030-02-28T00:00:00+01:00'],
  [
    'invalid-value spec',
    struct({ a: string, b: string }, { oneOf: [{ required: ['a'] }, { required: ['b'] }] }),
    {},
    { b: '' },
  ],
  ['duplicate-item spec[2]', { type: 'array', items: string, 'x-kubernetes-list-type': 'set' }, ['a', 'b', 'a'], ['a']],
  ['cel-rule spec', struct({ a: { type: 'integer', default: 2 } }, cel('self.a % 2 == 0')), { a: 1 }, { a: null }],
  ['cel-rule spec', struct({ a: string }, cel("self.a == ''")), {}, { a: '' }],
  ['cel-rule spec.a', struct({ a: string }, cel('!has(self.a)', { fieldPath: '.a' })), { a: '' }, {}],
  ['cel-rule spec', struct({ 'a-b': string }, cel('!has(self.a__dash__b)')), { 'a-b': '' }, {}],
  ['cel-rule spec', struct({ namespace: string }, cel('has(self.__namespace__)')), {}, { namespace: '' }],
  ['cel-rule spec', { type: 'number', ...cel('self / 2.0 > 1.0') }, 2, 3],
  ['cel-rule spec', { ...string, format: 'duration', ...cel("self > duration('1m')") }, '30s', '1h'],
  ['cel-rule spec', { ...string, ...cel("url(self).getScheme() == 'https'") }, 'no url', 'https://example.com'],
  ['wrong-type spec.a', struct({ a: { type: 'integer' } }, cel('self.a == 1')), { a: '1' }, { a: 1 }],
])('a CRD in the set gives %s (%#)', (finding, schema, wrong, nearMiss) => {
  expect(against(schema, wrong)).toEqual([finding]);
  expect(against(schema, nearMiss)).toEqual([]);
});

test("a rule's own message is shown, computed if it has an expression", () => {
  const crd = widgetCrd({ ...string, ...cel('false', { message: 'fixed', messageExpression: "'not ' + self" }) });
  expect(schemaFindings([crd, widget('a')])).toMatchObject([{ message: 'The server refuses it: not a.' }]);
});

test('a version that the CRD does not serve is an error, as are negative replicas behind a scale', () => {
  const crd = widgetCrd(struct({ size: { type: 'integer' } }), {
    subresources: { scale: { specReplicasPath: '.spec.size' } },
  });
  expect(found([crd, { ...widget({}), apiVersion: 'example.com/v2' }])).toEqual(['unknown-version apiVersion']);
  expect(found([crd, widget({ size: -1 })])).toEqual(['invalid-value spec.size']);
});

test('copies of one schema are compiled once', () => {
  expect(crdValidator({ type: 'object' }, true)).toBe(crdValidator({ type: 'object' }, true));
});

test('what could not be checked is counted, and a rule about updates is not', () => {
  const rules = ['self.`a`', 'self.size() / 0 == 1 || newer(self)', 'self == oldSelf', 'true'].map((rule) => ({
    rule,
  }));
  const gadgets = ['a', 'b'].map((name) => object('example.org/v1', 'Gadget', { metadata: { name } }));
  const provided = [widgetCrd({ ...string, 'x-kubernetes-validations': rules })];
  expect(uncheckedIn(setOf([widget('a'), object('v1', 'Secret'), ...gadgets], { provided }))).toEqual({
    kinds: new Map([['Gadget.example.org', 2]]),
    celRules: 2,
  });
});

test.each([{ type: 'text' }, { properties: { a: null } }, { type: 'object', required: 7 }])(
  'the objects of a malformed CRD are counted as unchecked (%#)',
  (schema) => {
    const { kinds } = uncheckedIn(setOf([widget({})], { provided: [widgetCrd(schema)] }));
    expect(kinds).toEqual(new Map([['Widget.example.com', 1]]));
  },
);

test.each(Object.entries(CEL_RULES))('CEL as the server evaluates it: each of these %s', (outcome, rules) => {
  const later = outcome === 'holds' ? LATER_CEL_RULES : [];
  expect([...rules, ...later].filter((rule) => ourOutcome(rule) !== outcome)).toEqual([]);
});

test('a rule that also runs without a former value is judged as on creation', () => {
  const schema = { ...string, ...cel("oldSelf.hasValue() || self == 'a'", { optionalOldSelf: true }) };
  expect([against(schema, 'a'), against(schema, 'b')]).toEqual([[], ['cel-rule spec']]);
});

describeUpstream("the CRDs of real operators' bundles", () => {
  test.each(['grafana-operator', 'kuadrant-operator', 'limitador-operator'])('of %s compile', (name) => {
    const versions = upstream('olm/bundles', name);
    const folder = join(versions, readdirSync(versions).sort()[0], 'manifests');
    const crds = readdirSync(folder)
      .flatMap((file) => readObjects(join(folder, file)).map(({ json }): any => json))
      .filter(({ kind }) => kind === 'CustomResourceDefinition');
    const objects = crds.map(({ spec }) =>
      object(`${spec.group}/${spec.versions[0].name}`, spec.names.kind, { spec: { bogus: 1 } }),
    );
    expect(objects).not.toEqual([]);
    expect(uncheckedIn(setOf(objects, { provided: crds }))).toEqual({ kinds: new Map(), celRules: 0 });
    expect(found(objects, { provided: crds })).toContain('unknown-field spec.bogus');
  });
});
