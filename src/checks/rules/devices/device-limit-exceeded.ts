import { DEVICE_CLASS, POD_SCHEDULING_CONTEXT, RESOURCE_SLICE } from '../../../manifests/device-kinds';
import type { FieldValue } from '../../../manifests/fields';
import type { Manifest } from '../../../manifests/manifest';
import {
  below,
  canonicalValues,
  type Claim,
  claims,
  MAX_TEXT_BYTES,
  minorOf,
  selectingParts,
  violation,
} from '../../devices/claims';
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
      ...lists(RESOURCE_SLICE, 'spec.devices', 128),
    ];
  },
};

function inClaim({ object, root, requests, demands, config }: Claim): Violation[] {
  const each = (parts: readonly FieldValue[], pattern: string): FieldValue[] =>
    parts.flatMap((part) => below(part, pattern));
  const lists = ['requests', 'constraints', 'config'].flatMap((list) => canonicalValues(object, `${root}.${list}`));
  return [
    ...overlong(object, lists, 32),
    ...overlong(object, each(requests, 'firstAvailable'), 8),
    ...overlong(object, each(demands, 'tolerations'), 16),
    ...oversize(object, each(config, 'opaque.parameters')),
  ];
}

function overlong(object: Manifest, lists: readonly FieldValue[], most: number): Violation[] {
  return lists.flatMap(({ field, value }) =>
    Array.isArray(value) && value.length > most
      ? violation(object, field, `It has ${value.length} items, and the limit is ${most}.`, 'Remove or combine some.')
      : [],
  );
}

function oversize(object: Manifest, values: readonly FieldValue[]): Violation[] {
  // The server has measured them since 1.32.
  if (minorOf(object) === 31) return [];
  return values.flatMap(({ field, value }) => {
    const bytes = Buffer.byteLength(typeof value === 'string' ? value : JSON.stringify(value));
    const message = `It has ${bytes} bytes, and the limit is ${MAX_TEXT_BYTES}.`;
    return bytes > MAX_TEXT_BYTES ? violation(object, field, message, 'Shorten it.') : [];
  });
}
