import { crdsOf, nameOf } from '../../../src/inputs/olm/bundle';
import { readBundle } from '../../../src/inputs/olm/bundle-reader';
import { unsafeCrdChanges } from '../../../src/inputs/olm/crd-safety';
import { readObjects } from '../../../src/files/object-reader';
import { crd, release } from '../../support/operators';
import { describeUpstream, upstream } from '../../support/upstream';

const changes = (before: any, after: any, id = 'upstream-1.11.0') => unsafeCrdChanges(before, after, release(id));

test.each([
  [{ properties: { a: { properties: { b: {} } } } }, { properties: {} }, 'v1 spec.a: removed'],
  [{ required: ['a'] }, { required: ['a', 'b'] }, 'v1 spec: now requires b'],
  [{ enum: ['a', 'b'] }, { enum: ['a'] }, 'v1 spec: no longer allows "b"'],
  [{}, { minimum: 0 }, 'v1 spec: minimum added'],
  [{ items: { maxLength: 9 } }, { items: { maxLength: 8 } }, 'v1 spec[]: maxLength changed'],
])('%j to %j is refused, and the way back is not', (before, after, change) => {
  expect(changes(crd(before), crd(after))).toEqual([change]);
  expect(changes(crd(after), crd(before))).toEqual([]);
});

test.each([{ default: false }, { enum: ['a'] }, { pattern: 'a' }, { nullable: true }, { type: 'string' }])(
  '%j can be neither added nor removed',
  (keyword) => {
    expect([...changes(crd({}), crd(keyword)), ...changes(crd(keyword), crd({}))]).toHaveLength(2);
  },
);

test('a keyword that the server does not store is no change', () => {
  expect(changes(crd({}), crd({ nullable: false, required: [], format: '', readOnly: true }))).toEqual([]);
});

const VERSIONS = ['0.13', '1.0', '1.2', '1.3', '1.4', '1.5', '1.10', '1.12', '4.17', '4.18', '4.19', '4.20', '5.0'];
const wider = [{ properties: { a: {} } }, { properties: { a: {}, b: {} } }];
const intOrString = (pattern: string) => ({ anyOf: [{ type: 'integer' }, { type: 'string' }], pattern });

test.each([
  ['a reworded description', { description: 'a' }, { description: 'b' }, '0.13 1.0 1.2 1.3 4.17 4.18'],
  ['a further enum value', { enum: ['a'] }, { enum: ['a', 'b'] }, '1.4'],
  ['an enum in another order', { enum: ['a', 'b'] }, { enum: ['b', 'a'] }, ''],
  ['a dropped enum', { enum: ['a'] }, {}, VERSIONS.join(' ')],
  ["a new field in a list's items", { items: wider[0] }, { items: wider[1] }, '0.13 1.0 1.2 1.4 4.17'],
  [
    "a new field in a map's values",
    { additionalProperties: wider[0] },
    { additionalProperties: wider[1] },
    VERSIONS.join(' '),
  ],
  ["an empty keyword in a map's values", { additionalProperties: {} }, { additionalProperties: { required: [] } }, ''],
  ['another pattern beside anyOf', intOrString('a'), intOrString('b'), '1.12'],
])('%s is refused by the releases that do so', (_, before, after, refusing) => {
  const idOf = (version: string) => (/^[45]/.test(version) ? `openshift-${version}` : `upstream-${version}.0`);
  expect(VERSIONS.filter((each) => changes(crd(before), crd(after), idOf(each)).length > 0).join(' ')).toBe(refusing);
});

describeUpstream("against upstream's cases", () => {
  const between = (before: string, after: string, id?: string) => {
    const [a, b] = [before, after].map(
      (name) => readObjects(upstream('olm/crd-upgrade-safety', `${name}.json`))[0].json,
    );
    return changes(a, b, id);
  };

  test.each([
    ['old-crd', 'crd-valid-upgrade'],
    ['old-crd', 'crd-description-changed'],
    ['crd-optional-field-old', 'crd-optional-field-new'],
    ['crd-conversion-webhook-old', 'crd-conversion-webhook'],
    ['crd-conversion-no-webhook', 'crd-conversion-no-webhook'],
  ])('%s to %s passes', (before, after) => expect(between(before, after)).toEqual([]));

  test.each([
    [
      'old-crd',
      'crd-invalid-upgrade',
      [
        'scope',
        'stored version v1',
        'no longer allows',
        'now requires',
        'maximum',
        'maxItems',
        'maxLength',
        'maxProperties',
        'minimum',
        'minItems',
        'minLength',
        'minProperties',
        'default',
      ],
    ],
    ['old-crd', 'crd-field-removed', ['removedField: removed']],
    ['crd-conversion-webhook-old', 'crd-conversion-no-webhook', ['v1 to v2 spec.foobarbaz']],
    ['crd-conversion-no-webhook', 'crd-conversion-no-webhook-extra-issue', ['v1 to v2 spec.extraField: type']],
    ['crd-complex-breaking-changes-old', 'crd-complex-breaking-changes-new', ['type', 'nullable', 'oneOf']],
    ['crd-oneof-removed-old', 'crd-oneof-removed-new', ['oneOf removed']],
    ['crd-oneof-safe-addition-old', 'crd-oneof-safe-addition-new', ['oneOf added']],
    ['crd-unhandled-old', 'crd-unhandled-new', ['format added']],
  ])('%s to %s is refused', (before, after, causes) => {
    expect(between(before, after)).toEqual(
      expect.arrayContaining(causes.map((cause) => expect.stringContaining(cause))),
    );
  });

  test('an old problem between served versions is forgiven only from OLM 1.5 and OpenShift 4.19', () => {
    expect(between('crd-conversion-no-webhook', 'crd-conversion-no-webhook', 'upstream-1.4.0')).toHaveLength(1);
    expect(between('crd-conversion-no-webhook', 'crd-conversion-no-webhook', 'openshift-4.18')).toHaveLength(1);
    expect(between('crd-conversion-no-webhook', 'crd-conversion-no-webhook', 'openshift-4.19')).toEqual([]);
  });

  test.each([
    ['trident-operator', '25.10.0', '26.2.0', true],
    ['trident-operator', '26.2.0', '26.2.1', true],
    ['ack-s3-controller', '1.8.1', '1.9.0', true],
    ['ack-s3-controller', '1.9.0', '1.10.0', true],
    ['flux-operator', '0.57.0', '0.58.0', true],
    ['flux-operator', '0.58.0', '0.58.1', true],
    ['limitador-operator', '0.8.0', '0.10.0', false],
    ['snapscheduler', '3.3.0', '3.4.0', false],
  ])('%s from %s to %s gets the verdict of OpenShift 4.18', (name, from, to, passes) => {
    const [before, after] = [from, to].map((version) =>
      crdsOf(readBundle(upstream('olm/bundles', name, version)).manifests),
    );
    const found = after.flatMap((next) =>
      before
        .filter((old) => nameOf(old) === nameOf(next))
        .flatMap((old) => changes(old.json, next.json, 'openshift-4.18')),
    );
    expect(found.length === 0).toBe(passes);
  });
});
