import { LIST_TYPES, SCALAR_TYPES } from '../../../inputs/dra/published-device';
import { parseQualifiedName } from '../../../inputs/dra/values';
import { DNS_LABEL, QUALIFIED_NAME } from '../../../kubernetes/name-syntax';
import { parseVersion } from '../../../kubernetes/semver';
import type { Manifest } from '../../../manifests/manifest';
import { below, type FieldValue, listAt, numberAt, textsAt, valueAt } from '../../../support/fields';
import { canonicalValues, violation } from '../../devices/claims';
import { itemsIn, malformed, malformedDrivers, repeated } from '../../devices/names';
import { amountOf, entriesOf, type Entry, setAmong, type Slice, slices } from '../../devices/slices';
import { type IRule, Severity, type Violation } from '../../rule';

const DEVICE_REACH = ['nodeName', 'nodeSelector', 'allNodes'];
const REACH = [...DEVICE_REACH, 'perDeviceNodeSelection'];
const SKIPPABLE: readonly unknown[] = ['NodePrepareResources', 'NodeUnprepareResources', '*'];
const POOL_MINIMA = { generation: 0, resourceSliceCount: 1 };

export const invalidResourceSlice: IRule = {
  id: 'invalid-resource-slice',
  severity: Severity.ERROR,
  summary: 'A ResourceSlice says in one way which nodes it is for, and its devices have valid names and values.',
  check: (manifests) => slices(manifests).flatMap(inSlice),
};

function inSlice(slice: Slice): Violation[] {
  const { object, spec, devices } = slice;
  const names = canonicalValues(object, 'spec.devices[].name');
  return [
    ...reach(object, spec, REACH),
    ...poolCounts(slice),
    ...below(spec, 'skipNodeOperations[]')
      .filter(({ value }) => !SKIPPABLE.includes(value))
      .map(({ field }) => violation(object, field, 'There is no such call.', `Use one of ${SKIPPABLE.join(', ')}.`)),
    ...malformedDrivers(object, below(spec, 'driver')),
    ...malformed(object, names, DNS_LABEL, 'device name'),
    ...repeated(object, names, 'device name'),
    ...devices.flatMap((device) => [
      ...deviceReach(slice, device),
      ...tables(object, device),
      ...bindingConditions(object, device),
    ]),
  ];
}

function reach(object: Manifest, part: FieldValue, fields: readonly string[]): Violation[] {
  const set = setAmong(part, fields);
  const ways = set.filter((field) => valueAt(part.value, field));
  if (ways.length !== 1) {
    const message = `It says in ${ways.length} ways which nodes have access.`;
    return [violation(object, part.field, message, `Set one of ${fields.join(', ')}.`)];
  }
  const fix = 'Leave it out.';
  return set
    .filter((field) => !ways.includes(field) && !toleratesEmpty(object, part))
    .map((field) => violation(object, `${part.field}.${field}`, `${field} cannot be empty or false.`, fix));
}

/** The older versions cannot tell an empty value in a slice's spec from none. */
function toleratesEmpty({ apiVersion }: Manifest, { field }: FieldValue): boolean {
  return field === 'spec' && /v1(alpha3|beta1)$/.test(apiVersion);
}

function deviceReach({ object, spec }: Slice, device: FieldValue): Violation[] {
  if (valueAt(spec.value, 'perDeviceNodeSelection') === true) return reach(object, device, DEVICE_REACH);
  const message = 'The slice already says which nodes have access.';
  const fix = 'Leave it out, or set perDeviceNodeSelection on the slice.';
  return setAmong(device, DEVICE_REACH).map((field) => violation(object, `${device.field}.${field}`, message, fix));
}

function poolCounts({ object, spec }: Slice): Violation[] {
  return Object.entries(POOL_MINIMA).flatMap(([name, least]) => {
    const count = numberAt(spec.value, `pool.${name}`) ?? 0;
    return count < least
      ? violation(object, `spec.pool.${name}`, `${name} is less than ${least}.`, `Set it to ${least} or more.`)
      : [];
  });
}

function tables(object: Manifest, device: FieldValue): Violation[] {
  const [attributes, capacities] = [entriesOf(device, 'attributes'), entriesOf(device, 'capacity')];
  const count = attributes.length + capacities.length;
  if (count > 32) {
    const message = `The device has ${count} attributes and capacities, and the limit is 32.`;
    return [violation(object, device.field, message, 'Remove some.')];
  }
  const values = attributes.flatMap(({ value }) => LIST_TYPES.flatMap((type) => listAt(value, type).slice(1)));
  if (attributes.length + values.length > 48) {
    const message = `The device's attributes have ${attributes.length + values.length} values, and the limit is 48.`;
    return [violation(object, device.field, message, 'Remove some.')];
  }
  const refuse = ({ field, name }: Entry, valueFix: string | undefined): Violation[] => {
    const fix = parseQualifiedName(name, 'driver')
      ? valueFix
      : 'Name it with up to 32 letters, digits and "_", after an optional domain.';
    return fix ? [violation(object, field, `The server refuses ${name}.`, fix)] : [];
  };
  return [
    ...attributes.flatMap((each) => refuse(each, attributeFix(each))),
    ...capacities.flatMap((each) =>
      refuse(each, amountOf(each) === undefined ? 'Give it a quantity, such as 80Gi.' : undefined),
    ),
  ];
}

function attributeFix(attribute: Entry): string | undefined {
  const [type, ...more] = setAmong(attribute, [...SCALAR_TYPES, ...LIST_TYPES]);
  if (!type || more.length > 0) return 'Give it one of string, int, bool and version, or one list of them.';
  const isList = LIST_TYPES.includes(type);
  if (isList && listAt(attribute.value, type).length === 0) return 'Give the list an item.';
  const texts = textsAt(attribute.value, isList ? `${type}[]` : type);
  if (type.startsWith('version') && !texts.every(parseVersion)) return 'Write the version in full, such as 1.0.0.';
  return texts.some((text) => Buffer.byteLength(text) > 64) ? 'Keep its value to 64 bytes.' : undefined;
}

function bindingConditions(object: Manifest, device: FieldValue): Violation[] {
  const lists = ['bindingConditions', 'bindingFailureConditions'];
  const names = lists.flatMap((list) => itemsIn(device, list, ''));
  const absent = names.length > 0 && lists.find((list) => listAt(device.value, list).length === 0);
  const message = `The device has conditions, but no ${absent}.`;
  return [
    ...(absent ? [violation(object, device.field, message, `Give it both ${lists.join(' and ')}.`)] : []),
    ...malformed(object, names, QUALIFIED_NAME, 'condition type'),
    ...repeated(object, names, 'condition type'),
  ];
}
