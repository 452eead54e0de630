import { LIST_TYPES } from '../../../inputs/dra/published-device';
import { DEVICE_CLASS, POD_SCHEDULING_CONTEXT } from '../../../kubernetes/device-kinds';
import { DRA_SINCE } from '../../../kubernetes/dra-releases';
import type { Manifest } from '../../../manifests/manifest';
import { below, type FieldValue } from '../../../support/fields';
import {
  canonicalValues,
  type Claim,
  claims,
  MAX_TEXT_BYTES,
  minorOf,
  selectingParts,
  violation,
} from '../../devices/claims';
import { entriesOf, type Slice, slices } from '../../devices/slices';
import { type IRule, Severity, type Violation } from '../../rule';

export const deviceLimitExceeded: IRule = {
  id: 'device-limit-exceeded',
  severity: Severity.ERROR,
  summary: "The lists, expressions and parameters of device objects stay within the server's limits.",
  check(manifests) {
    const lists = (kind: string, pattern: string, most: number): Violation[] =>
      manifests.ofKind(kind).flatMap((object) => overlong(object, canonicalValues(object, pattern), most));
    return [
      ...claims(manifests).flatMap(inClaim),
      ...selectingParts(manifests).flatMap(({ object, ...part }) => [
        ...overlong(object, below(part, 'selectors'), 32),
        ...oversize(object, below(part, 'selectors[].cel.expression')),
      ]),
      ...lists(DEVICE_CLASS, 'spec.config', 32),
      ...manifests
        .ofKind(DEVICE_CLASS)
        .flatMap((object) => oversize(object, canonicalValues(object, 'spec.config[].opaque.parameters'))),
      ...lists(POD_SCHEDULING_CONTEXT, 'spec.potentialNodes', 128),
      ...manifests
        .ofKind(POD_SCHEDULING_CONTEXT)
        .flatMap((object) =>
          overlong(
            object,
            below({ field: 'status', value: object.json.status }, 'resourceClaims[].unsuitableNodes'),
            128,
          ),
        ),
      ...slices(manifests).flatMap(inSlice),
    ];
  },
};

function each(parts: readonly FieldValue[], pattern: string): FieldValue[] {
  return parts.flatMap((part) => below(part, pattern));
}

function inClaim({ object, root, requests, demands, config }: Claim): Violation[] {
  const lists = ['requests', 'constraints', 'config'].flatMap((list) => canonicalValues(object, `${root}.${list}`));
  return [
    ...overlong(object, lists, 32),
    ...overlong(object, each(requests, 'firstAvailable'), 8),
    ...overlong(object, each(demands, 'tolerations'), 16),
    ...oversize(object, each(config, 'opaque.parameters')),
  ];
}

function inSlice({ object, spec, devices }: Slice): Violation[] {
  // 1.35 changed these limits. Where the minor is not known, the wider one holds.
  const minor = minorOf(object);
  const isOlder = minor !== undefined && minor < DRA_SINCE.separateCounters;
  const isNewer = minor !== undefined && !isOlder;
  const lists = ['taints[]', 'consumesCounters[]', ...LIST_TYPES.map((type) => `attributes.*.${type}[]`)];
  const isElaborate = lists.some((list) => each(devices, list).length > 0);
  const capacities = devices.flatMap((device) => entriesOf(device, 'capacity'));
  return [
    ...overlong(object, below(spec, 'devices'), isNewer && isElaborate ? 64 : 128),
    ...overlong(object, isNewer ? below(spec, 'sharedCounters') : [], 8),
    ...(isOlder ? overcounted(object, [spec], 'sharedCounters') : []),
    ...(isOlder ? overcounted(object, devices, 'consumesCounters') : []),
    ...overlong(object, each(devices, 'taints'), isOlder ? 4 : 16),
    ...overlong(object, [...each(devices, 'bindingConditions'), ...each(devices, 'bindingFailureConditions')], 4),
    ...overlong(object, each(devices, 'consumesCounters[].compatibilityGroups'), 2),
    ...overlong(object, each(capacities, 'requestPolicy.validValues'), 10),
  ];
}

function overcounted(object: Manifest, parts: readonly FieldValue[], list: string): Violation[] {
  return parts.flatMap((part) => {
    const { length } = below(part, `${list}[]`).flatMap((set) => entriesOf(set, 'counters'));
    const message = `They have ${length} counters in all, and the limit is 32.`;
    return length > 32 ? violation(object, `${part.field}.${list}`, message, 'Remove some.') : [];
  });
}

function overlong(object: Manifest, lists: readonly FieldValue[], most: number): Violation[] {
  return lists.flatMap(({ field, value }) =>
    Array.isArray(value) && value.length > most
      ? violation(object, field, `It has ${value.length} items, and the limit is ${most}.`, 'Remove or combine some.')
      : [],
  );
}

function oversize(object: Manifest, values: readonly FieldValue[]): Violation[] {
  if (minorOf(object) === DRA_SINCE.sizeLimits - 1) return [];
  return values.flatMap(({ field, value }) => {
    const bytes = Buffer.byteLength(typeof value === 'string' ? value : JSON.stringify(value));
    const message = `It has ${bytes} bytes, and the limit is ${MAX_TEXT_BYTES}.`;
    return bytes > MAX_TEXT_BYTES ? violation(object, field, message, 'Shorten it.') : [];
  });
}
