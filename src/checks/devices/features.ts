import { propProblems } from '../../core/prop-problems';
import { LIST_TYPES } from '../../inputs/dra/published-device';
import { analysisOf } from '../../inputs/dra/selector-analysis';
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
import { canonicalValues, claimOf, draVersionIn, expressionsOf, minorOf } from './claims';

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
  derivedAttributes: DraFeature.DERIVED_ATTRIBUTES,
  tolerations: DraFeature.DEVICE_TAINTS,
};

const CLAIM_FIELDS: FeatureFields = {
  controller: DraFeature.CONTROL_PLANE_CONTROLLER,
  'devices.constraints[].distinctAttribute': DraFeature.CONSUMABLE_CAPACITY,
  'devices.requests[].firstAvailable': DraFeature.PRIORITIZED_LIST,
};

function ofDevices(feature: DraFeature, fields: string): FeatureFields {
  return Object.fromEntries(fields.split(' ').map((field) => [`devices[].${field}`, feature]));
}

/** The fields below each kind's spec that need a feature. */
const SPEC_FIELDS: Readonly<Record<GroupKind, FeatureFields>> = {
  [kinds.RESOURCE_CLAIM_TEMPLATE]: CLAIM_FIELDS,
  [kinds.RESOURCE_CLAIM]: CLAIM_FIELDS,
  [kinds.DEVICE_CLASS]: {
    extendedResourceName: DraFeature.EXTENDED_RESOURCE,
    extendedResourceRequest: DraFeature.EXTENDED_RESOURCE_CAPACITY,
    suitableNodes: DraFeature.CONTROL_PLANE_CONTROLLER,
  },
  [kinds.RESOURCE_POOL_STATUS_REQUEST]: { defaultPartitionTypeAttribute: DraFeature.PARTITIONABLE_DEVICES_TYPE },
  [kinds.RESOURCE_SLICE]: {
    ...ofDevices(DraFeature.CONSUMABLE_CAPACITY, 'allowMultipleAllocations capacity.*.requestPolicy'),
    ...ofDevices(DraFeature.DEVICE_BINDING_CONDITIONS, 'bindingConditions bindingFailureConditions bindsToNode'),
    ...ofDevices(DraFeature.DEVICE_COMPATIBILITY_GROUPS, 'consumesCounters[].compatibilityGroups'),
    ...ofDevices(DraFeature.DEVICE_TAINTS, 'taints'),
    ...ofDevices(DraFeature.LIST_TYPE_ATTRIBUTES, LIST_TYPES.map((type) => `attributes.*.${type}`).join(' ')),
    ...ofDevices(DraFeature.NODE_ALLOCATABLE_RESOURCES, 'nodeAllocatableResourceMappings nodeAllocatableResources'),
    ...ofDevices(DraFeature.PARTITIONABLE_DEVICES, 'allNodes consumesCounters nodeName nodeSelector'),
    ...ofDevices(DraFeature.SHARED_CONSUMABLE_CAPACITY, 'consumesCounters[].counters.*.valueFrom'),
    partitionTypeAttribute: DraFeature.PARTITIONABLE_DEVICES_TYPE,
    perDeviceNodeSelection: DraFeature.PARTITIONABLE_DEVICES,
    sharedCounters: DraFeature.PARTITIONABLE_DEVICES,
    'sharedCounters[].counters.*.consumptionPolicy': DraFeature.SHARED_CONSUMABLE_CAPACITY,
    skipNodeOperations: DraFeature.OPTIONAL_NODE_OPERATIONS,
  },
};

const KIND_FEATURES: Readonly<Record<GroupKind, DraFeature | undefined>> = {
  [kinds.DEVICE_TAINT_RULE]: DraFeature.DEVICE_TAINTS,
  [kinds.POD_SCHEDULING_CONTEXT]: DraFeature.CONTROL_PLANE_CONTROLLER,
  [kinds.RESOURCE_POOL_STATUS_REQUEST]: DraFeature.RESOURCE_POOL_STATUS,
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
  const find = (parts: readonly FieldValue[], fields: FeatureFields = {}): FeatureUse[] =>
    Object.entries(fields).flatMap(([pattern, feature]) =>
      parts
        .flatMap((part) => below(part, pattern))
        .flatMap(({ field, value }) => (value ? [{ object, field, feature, what: pattern.replace(/.*\./, '') }] : [])),
    );
  const claimSpec = kinds.CLAIM_SPEC_FIELDS[object.groupKind];
  const [spec, demands] = [canonicalValues(object, claimSpec ?? 'spec'), claimSpec ? claimOf(object).demands : []];
  return [
    ...(whole ? [{ object, field: '', feature: whole, what: object.kind }] : []),
    ...find(spec, SPEC_FIELDS[object.groupKind]),
    ...find(demands, DEMAND_FIELDS),
    ...[...spec, ...demands]
      .flatMap(expressionsOf)
      .filter(({ expression }) => analysisOf(expression).callsIncludes)
      .map(({ field }) => ({ object, field, feature: DraFeature.LIST_TYPE_ATTRIBUTES, what: 'includes()' })),
  ];
}
