import {
  CLAIM_SPEC_FIELDS,
  DEVICE_CLASS,
  DEVICE_TAINT_RULE,
  RESOURCE_CLAIM,
  RESOURCE_CLAIM_PARAMETERS,
  RESOURCE_CLAIM_TEMPLATE,
  RESOURCE_CLASS,
  RESOURCE_CLASS_PARAMETERS,
} from '../../kubernetes/device-kinds';
import type { GroupKind } from '../../kubernetes/kinds';
import { textAt } from '../../support/fields';
import { type PodRow, podRows } from './pod-rows';
import type { ReferenceRow } from './row';

/** Classes usually come with their driver. */
function classRow(from: GroupKind, field: string, to: GroupKind = DEVICE_CLASS): ReferenceRow {
  // v1beta1 shows an empty class name beside alternatives.
  return { from, field, to: [to], external: true, applies: (name) => name !== '' };
}

/** Here a missing group is the core group, where other references mean their usual one. */
function parametersRows(from: GroupKind, field: string, usual: GroupKind): ReferenceRow[] {
  const groupIn = (value: unknown): string => textAt(value, 'apiGroup') ?? '';
  return [
    // Some drivers want a version after the group, and look the object up in their own way.
    { from, field, to: [usual], anyKind: true, applies: (value) => /^[^/]+$/.test(groupIn(value)) },
    { from, field, to: ['ConfigMap'], anyKind: true, applies: (value) => groupIn(value) === '' },
  ];
}

function claimRows([from, spec]: [GroupKind, string]): ReferenceRow[] {
  return [
    ...['', '.exactly', '.firstAvailable[]'].map((way) =>
      classRow(from, `${spec}.devices.requests[]${way}.deviceClassName`),
    ),
    classRow(from, `${spec}.resourceClassName`, RESOURCE_CLASS),
    ...parametersRows(from, `${spec}.parametersRef`, RESOURCE_CLAIM_PARAMETERS),
  ];
}

const POD_CLAIMS = ['resourceClaims[]', 'resourceClaims[].source'].flatMap((entry): PodRow[] => [
  { field: `${entry}.resourceClaimName`, to: [RESOURCE_CLAIM], separable: true },
  { field: `${entry}.resourceClaimTemplateName`, to: [RESOURCE_CLAIM_TEMPLATE], separable: true },
]);

export const DEVICE_REFERENCES: readonly ReferenceRow[] = [
  ...Object.entries(CLAIM_SPEC_FIELDS).flatMap(claimRows),
  ...podRows(() => POD_CLAIMS),
  ...parametersRows(RESOURCE_CLASS, 'parametersRef', RESOURCE_CLASS_PARAMETERS),
  classRow(DEVICE_TAINT_RULE, 'spec.deviceSelector.deviceClassName'),
];
