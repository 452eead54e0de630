import { DEVICE_CLASS, RESOURCE_CLASS, RESOURCE_SLICE } from '../../../kubernetes/device-kinds';
import { DRA_SINCE } from '../../../kubernetes/dra-releases';
import { DNS_SUBDOMAIN, LABEL_VALUE, QUALIFIED_NAME } from '../../../kubernetes/name-syntax';
import type { Manifest } from '../../../manifests/manifest';
import { below, type FieldValue, listAt, textAt, valuesAt } from '../../../support/fields';
import { counted } from '../../../support/wording';
import { minorOf, violation } from '../../devices/claims';
import { itemsIn, malformed } from '../../devices/names';
import { slices } from '../../devices/slices';
import { type IRule, Severity, type Violation } from '../../rule';

type Arity = readonly [fits: (count: number) => boolean, inWords: string];

const NONE: Arity = [(count) => count === 0, 'no values'];
const ONE: Arity = [(count) => count === 1, 'one value'];
const SOME: Arity = [(count) => count > 0, 'at least one value'];
const ARITIES: ReadonlyMap<string | undefined, Arity> = new Map(
  Object.entries({ DoesNotExist: NONE, Exists: NONE, Gt: ONE, In: SOME, Lt: ONE, NotIn: SOME }),
);

export const invalidNodeSelector: IRule = {
  id: 'invalid-node-selector',
  severity: Severity.ERROR,
  summary: 'The node selector of a class or a slice has terms, with the keys and values that their operators take.',
  check(manifests) {
    const ofClasses = (kind: string, field: string): Violation[] =>
      manifests
        .ofKind(kind)
        .flatMap((object) => valuesAt(object.json, field).flatMap((selector) => inSelector(object, selector)));
    return [
      ...ofClasses(RESOURCE_CLASS, 'suitableNodes'),
      ...ofClasses(DEVICE_CLASS, 'spec.suitableNodes'),
      ...slices(manifests).flatMap(({ object, spec, devices }) => [
        ...below(spec, 'nodeSelector').flatMap((selector) => inSelector(object, selector, 1)),
        ...devices.flatMap((device) => below(device, 'nodeSelector')).flatMap((each) => inSelector(object, each)),
      ]),
    ];
  },
};

function inSelector(object: Manifest, selector: FieldValue, mostTerms = Infinity): Violation[] {
  const { length } = listAt(selector.value, 'nodeSelectorTerms');
  if (length === 0 || length > mostTerms) {
    const fix = length === 0 ? 'Give it one, or leave the selector out.' : 'Keep one. A slice takes no more.';
    return [violation(object, `${selector.field}.nodeSelectorTerms`, `It has ${counted(length, 'term')}.`, fix)];
  }
  return [
    ...below(selector, 'nodeSelectorTerms[].matchExpressions[]').flatMap((test) => labelTest(object, test)),
    ...below(selector, 'nodeSelectorTerms[].matchFields[]').flatMap((test) => fieldTest(object, test)),
  ];
}

function labelTest(object: Manifest, test: FieldValue): Violation[] {
  const operator = textAt(test.value, 'operator');
  const values = itemsIn(test, 'values', '');
  const [fits, inWords] = ARITIES.get(operator) ?? [];
  const message = `${operator} takes ${inWords}, and has ${values.length}.`;
  return [
    ...malformed(object, below(test, 'key'), QUALIFIED_NAME, 'label key'),
    ...(fits?.(values.length) === false
      ? [violation(object, `${test.field}.values`, message, 'Change the values or the operator.')]
      : malformed(object, checksValues(object) ? values : [], LABEL_VALUE, 'label value')),
  ];
}

/** Whether the server checks label values. It does from 1.33, and by then only slices have a node selector. */
function checksValues(object: Manifest): boolean {
  return object.groupKind === RESOURCE_SLICE && (minorOf(object) ?? Infinity) >= DRA_SINCE.checkedNodeLabels;
}

function fieldTest(object: Manifest, test: FieldValue): Violation[] {
  const [key, operator = ''] = ['key', 'operator'].map((field) => textAt(test.value, field));
  const values = itemsIn(test, 'values', '');
  if (key === 'metadata.name' && ['In', 'NotIn'].includes(operator) && values.length === 1)
    return malformed(object, values, DNS_SUBDOMAIN, 'node name');
  const message = 'The only test of a field is metadata.name, with In or NotIn and one value.';
  return [violation(object, test.field, message, 'Write that, or test a label under matchExpressions.')];
}
