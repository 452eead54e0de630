import { propProblems } from '../../core/prop-problems';
import * as kinds from '../../kubernetes/device-kinds';
import {
  DRA_FEATURES,
  DRA_KIND_MINORS,
  DRA_VERSIONS,
  DraFeature,
  type DraVersion,
  isWithin,
  type MinorRange,
} from '../../kubernetes/dra-releases';
import type { GroupKind } from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { below, type FieldValue } from '../../support/fields';
import { derived } from '../../support/on-first-use';
import { canonicalValues, claimOf, draVersionIn, minorOf } from './claims';

/** A field that needs a feature. If `field` is empty, the whole object needs it. */
export interface FeatureUse {
  readonly object: Manifest;
  /** In canonical form. */
  readonly field: string;
  readonly feature: DraFeature;
  /** The field's own name, or the kind. */
  readonly what: string;
}

type FeatureFields = Readonly<Record<string, DraFeature>>;

const DEMAND_FIELDS: FeatureFields = {
  adminAccess: DraFeature.ADMIN_ACCESS,
  capacity: DraFeature.CONSUMABLE_CAPACITY,
  tolerations: DraFeature.DEVICE_TAINTS,
};

const CLAIM_FIELDS: FeatureFields = {
  controller: DraFeature.CONTROL_PLANE_CONTROLLER,
  'devices.constraints[].distinctAttribute': DraFeature.CONSUMABLE_CAPACITY,
  'devices.requests[].firstAvailable': DraFeature.PRIORITIZED_LIST,
};

/** The fields below each kind's spec that need a feature. */
const SPEC_FIELDS: Readonly<Record<GroupKind, FeatureFields>> = {
  [kinds.RESOURCE_CLAIM_TEMPLATE]: CLAIM_FIELDS,
  [kinds.RESOURCE_CLAIM]: CLAIM_FIELDS,
  [kinds.DEVICE_CLASS]: {
    extendedResourceName: DraFeature.EXTENDED_RESOURCE,
    suitableNodes: DraFeature.CONTROL_PLANE_CONTROLLER,
  },
  [kinds.RESOURCE_SLICE]: {
    'devices[].allowMultipleAllocations': DraFeature.CONSUMABLE_CAPACITY,
    'devices[].bindingConditions': DraFeature.DEVICE_BINDING_CONDITIONS,
    'devices[].consumesCounters': DraFeature.PARTITIONABLE_DEVICES,
    'devices[].taints': DraFeature.DEVICE_TAINTS,
    perDeviceNodeSelection: DraFeature.PARTITIONABLE_DEVICES,
    sharedCounters: DraFeature.PARTITIONABLE_DEVICES,
  },
};

const KIND_FEATURES: Readonly<Record<GroupKind, DraFeature | undefined>> = {
  [kinds.DEVICE_TAINT_RULE]: DraFeature.DEVICE_TAINTS,
  [kinds.POD_SCHEDULING_CONTEXT]: DraFeature.CONTROL_PLANE_CONTROLLER,
};

const DRA_KINDS = [
  ...Object.keys({ ...SPEC_FIELDS, ...KIND_FEATURES }),
  kinds.RESOURCE_CLASS,
  kinds.RESOURCE_CLAIM_PARAMETERS,
  kinds.RESOURCE_CLASS_PARAMETERS,
];

/** The written DRA objects. One is left out if its construct already reported an unsupported prop. */
export const draObjects = derived((manifests: ManifestSet): readonly Manifest[] =>
  DRA_KINDS.flatMap((kind) => manifests.ofKind(kind)).filter(
    ({ _source }) => !propProblems.on(_source.construct)?.some(({ rule }) => rule === 'unsupported-prop'),
  ),
);

/** The minors that can serve an object's kind in its version, unless there is no such version. */
export function minorsServing(object: Manifest): MinorRange | undefined {
  const version = draVersionIn(object);
  if (!Object.hasOwn(DRA_VERSIONS, version)) return undefined;
  return DRA_KIND_MINORS[`${version} ${object.kind}`] ?? DRA_VERSIONS[version as DraVersion];
}

/** Whether an object's cluster can serve it, as far as is known. */
export function isServed(object: Manifest): boolean {
  const [minor, minors] = [minorOf(object), minorsServing(object)];
  return minors !== undefined && (minor === undefined || isWithin(minor, minors));
}

export const featureUses = derived((manifests: ManifestSet): readonly FeatureUse[] =>
  draObjects(manifests).filter(isServed).flatMap(usesIn),
);

/** The uses of features that their clusters' minors have, but only behind a gate. */
export function gatedUses(manifests: ManifestSet): FeatureUse[] {
  return featureUses(manifests).filter(({ object, feature }) =>
    isWithin(minorOf(object) ?? 0, DRA_FEATURES[feature].gated),
  );
}

function usesIn(object: Manifest): FeatureUse[] {
  const whole = KIND_FEATURES[object.groupKind];
  if (whole) return [{ object, field: '', feature: whole, what: object.kind }];
  const find = (parts: readonly FieldValue[], fields: FeatureFields = {}): FeatureUse[] =>
    Object.entries(fields).flatMap(([pattern, feature]) =>
      parts
        .flatMap((part) => below(part, pattern))
        .flatMap(({ field, value }) => (value ? [{ object, field, feature, what: pattern.replace(/.*\./, '') }] : [])),
    );
  const claimSpec = kinds.CLAIM_SPEC_FIELDS[object.groupKind];
  return [
    ...find(canonicalValues(object, claimSpec ?? 'spec'), SPEC_FIELDS[object.groupKind]),
    ...find(claimSpec ? claimOf(object).demands : [], DEMAND_FIELDS),
  ];
}
