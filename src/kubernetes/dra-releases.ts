import { UserError } from '../support/user-error';

export const DRA_GROUP = 'resource.k8s.io';

/** The gate that all of Dynamic Resource Allocation is behind. */
export const DRA_GATE = 'DynamicResourceAllocation';

/** The further gate that a DeviceTaintRule needs, and the minors in which it is off by default. */
export const TAINT_RULES_GATE = 'DRADeviceTaintRules';
export const TAINT_RULES_GATED: MinorRange = { first: 35, last: 36 };

/** The first minor whose claims this library can write. */
export const FIRST_DRA_MINOR = 27;

/** The first minor with DRA on by default. Constructs write for it when no version is stated. */
export const STABLE_DRA_MINOR = 34;

/** The first minor with each change that has no feature gate of its own. */
export const DRA_SINCE = {
  /** The scheduler allocates devices by itself. */
  structuredParameters: 30,
  /** `DRA_GATE` is in beta, and still off by default. */
  beta: 32,
  /** The server limits the size of expressions and of drivers' parameters. */
  sizeLimits: 32,
  /** 256 Pods can share a claim, up from 32. */
  widerSharing: 32,
  /** Admin access needs a label on the namespace. */
  adminLabel: 33,
  /** The server checks the label values in a node selector. */
  checkedNodeLabels: 33,
  /** The label for admin access has its present name. */
  renamedAdminLabel: 34,
  /** `semver()` takes a second argument. */
  lenientSemver: 34,
  /** A pool keeps its counters in slices of their own, and a slice has new limits. */
  separateCounters: 35,
  /** A taint can have the effect `None`, and a taint rule no longer selects by class or expression. */
  revisedTaints: 35,
  /** `TAINT_RULES_GATE` is in beta, and still off by default. */
  betaTaintRules: 36,
  /** A device's `nodeAllocatableResourceMappings` become `nodeAllocatableResources`. */
  renamedNodeResources: 37,
  /** A taint rule can select `all` devices. */
  selectAll: 38,
  /** `DRA_GATE` is gone. */
  noGate: 38,
} as const;

/** A part of Dynamic Resource Allocation that has a feature gate of its own. */
export enum DraFeature {
  /** Requests for devices that others are using, to monitor them. From 1.31, and on by default from 1.34. */
  ADMIN_ACCESS = 'DRAAdminAccess',
  /** Requests with alternatives. From 1.33, and on by default from 1.34. */
  PRIORITIZED_LIST = 'DRAPrioritizedList',
  /** Taints on devices, and tolerations in requests. From 1.33, and on by default from 1.36. */
  DEVICE_TAINTS = 'DRADeviceTaints',
  /** Devices that are overlapping parts of one card. From 1.33, and on by default from 1.36. */
  PARTITIONABLE_DEVICES = 'DRAPartitionableDevices',
  /** Requests for a share of a device's capacity. From 1.34, and on by default from 1.36. */
  CONSUMABLE_CAPACITY = 'DRAConsumableCapacity',
  /** Device classes that answer to an extended resource's name. From 1.34, and on by default from 1.36. */
  EXTENDED_RESOURCE = 'DRAExtendedResource',
  /** Devices that have to be made ready before a Pod is bound. From 1.34, and on by default from 1.36. */
  DEVICE_BINDING_CONDITIONS = 'DRADeviceBindingConditions',
  /** Attributes that are lists, and `includes()` in selectors. From 1.36, and on by default from 1.38. */
  LIST_TYPE_ATTRIBUTES = 'DRAListTypeAttributes',
  /** Devices that use up a node's CPU or memory. From 1.36. */
  NODE_ALLOCATABLE_RESOURCES = 'DRANodeAllocatableResources',
  /** Asking how many devices are free, through a ResourcePoolStatusRequest. From 1.36. */
  RESOURCE_POOL_STATUS = 'DRAResourcePoolStatus',
  /** Attributes that a request computes for its constraints. From 1.37. */
  DERIVED_ATTRIBUTES = 'DRADerivedAttributes',
  /** Partitions of a card that exclude each other. From 1.37. */
  DEVICE_COMPATIBILITY_GROUPS = 'DRADeviceCompatibilityGroups',
  /** Devices for which the kubelet calls no driver. From 1.37. */
  OPTIONAL_NODE_OPERATIONS = 'DRAOptionalNodeOperations',
  /** Counting free partitions by their type. From 1.37. It turns `RESOURCE_POOL_STATUS` on too. */
  PARTITIONABLE_DEVICES_TYPE = 'DRAPartitionableDevicesType',
  /** Extended resources that stand for a share of a device. From 1.38. */
  EXTENDED_RESOURCE_CAPACITY = 'DRAExtendedResourceCapacity',
  /** Requests for a share of a counter that several devices draw on. From 1.38. */
  SHARED_CONSUMABLE_CAPACITY = 'DRASharedConsumableCapacity',
  /** Allocation by a driver's own controller, through a PodSchedulingContext. Up to 1.31, where it is off. */
  CONTROL_PLANE_CONTROLLER = 'DRAControlPlaneController',
}

/** The minors that have something. */
export interface MinorRange {
  readonly first: number;
  readonly last?: number;
}

interface FeatureHistory extends MinorRange {
  /** The minors in which it is off unless its gate is set. */
  readonly gated: MinorRange;
  /** A gate that is off by default too, and without which the programs do not start. */
  readonly needs?: DraFeature;
}

/** A feature that is not known to be on by default in any minor. Setting a gate that is on does no harm. */
const gatedFrom = (first: number): FeatureHistory => ({ first, gated: { first } });

export const DRA_FEATURES: Readonly<Record<DraFeature, FeatureHistory>> = {
  [DraFeature.ADMIN_ACCESS]: { first: 31, gated: { first: 32, last: 33 } },
  [DraFeature.PRIORITIZED_LIST]: { first: 33, gated: { first: 33, last: 33 } },
  [DraFeature.DEVICE_TAINTS]: { first: 33, gated: { first: 33, last: 35 } },
  [DraFeature.PARTITIONABLE_DEVICES]: { first: 33, gated: { first: 33, last: 35 } },
  [DraFeature.CONSUMABLE_CAPACITY]: { first: 34, gated: { first: 34, last: 35 } },
  [DraFeature.EXTENDED_RESOURCE]: { first: 34, gated: { first: 34, last: 35 } },
  [DraFeature.DEVICE_BINDING_CONDITIONS]: { first: 34, gated: { first: 34, last: 35 } },
  [DraFeature.LIST_TYPE_ATTRIBUTES]: { first: 36, gated: { first: 36, last: 37 } },
  [DraFeature.NODE_ALLOCATABLE_RESOURCES]: gatedFrom(36),
  [DraFeature.RESOURCE_POOL_STATUS]: gatedFrom(36),
  [DraFeature.DERIVED_ATTRIBUTES]: gatedFrom(37),
  [DraFeature.DEVICE_COMPATIBILITY_GROUPS]: gatedFrom(37),
  [DraFeature.OPTIONAL_NODE_OPERATIONS]: gatedFrom(37),
  [DraFeature.PARTITIONABLE_DEVICES_TYPE]: { ...gatedFrom(37), needs: DraFeature.RESOURCE_POOL_STATUS },
  [DraFeature.EXTENDED_RESOURCE_CAPACITY]: gatedFrom(38),
  [DraFeature.SHARED_CONSUMABLE_CAPACITY]: gatedFrom(38),
  [DraFeature.CONTROL_PLANE_CONTROLLER]: { first: FIRST_DRA_MINOR, last: 31, gated: { first: 31, last: 31 } },
};

export type DraVersion = 'v1alpha2' | 'v1alpha3' | 'v1beta1' | 'v1beta2' | 'v1';

/** The minors in which each version of the API can hold claims, oldest first. */
export const DRA_VERSIONS: Readonly<Record<DraVersion, MinorRange>> = {
  v1alpha2: { first: FIRST_DRA_MINOR, last: 30 },
  v1alpha3: { first: 31, last: 33 },
  v1beta1: { first: 32, last: 37 },
  v1beta2: { first: 33 },
  v1: { first: STABLE_DRA_MINOR },
};

const ONLY_IN_1_30: MinorRange = { first: 30, last: 30 };

/** The minors that serve a kind in a version, where they differ from those in `DRA_VERSIONS`. */
export const DRA_KIND_MINORS: Readonly<Record<string, MinorRange | undefined>> = {
  'v1 DeviceTaintRule': { first: 37 },
  'v1alpha2 ResourceClaimParameters': ONLY_IN_1_30,
  'v1alpha2 ResourceClassParameters': ONLY_IN_1_30,
  'v1alpha2 ResourceSlice': ONLY_IN_1_30,
  'v1alpha3 DeviceTaintRule': { first: 33 },
  'v1alpha3 PodSchedulingContext': { first: 31, last: 31 },
  'v1alpha3 ResourcePoolStatusRequest': { first: 36 },
  'v1beta2 DeviceTaintRule': { first: 36 },
};

export function isWithin(minor: number, { first, last = Infinity }: MinorRange): boolean {
  return minor >= first && minor <= last;
}

/** Puts a range in words: `Kubernetes 1.33 or later`. */
export function describeRange({ first, last }: MinorRange): string {
  if (last === undefined) return `Kubernetes 1.${first} or later`;
  return first === last ? `Kubernetes 1.${first}` : `Kubernetes 1.${first} to 1.${last}`;
}

/** The newest version of the API in a minor, or the oldest of all in a minor that has none. */
export function draVersionOf(minor: number): DraVersion {
  const versions = Object.keys(DRA_VERSIONS) as DraVersion[];
  return versions.filter((version) => isWithin(minor, DRA_VERSIONS[version])).pop() ?? 'v1alpha2';
}

/** The version in which a minor's kubelet reads claims. The components of 1.33 still speak v1beta1. */
export function kubeletDraVersion(minor: number): DraVersion {
  return minor === DRA_VERSIONS.v1beta2.first ? 'v1beta1' : draVersionOf(minor);
}

/** What turns DRA on. */
export interface DraSwitches {
  /** For the API server, the scheduler, the controller manager and every kubelet. */
  readonly featureGates: Record<string, boolean>;
  /** For the API server's `--runtime-config`. */
  readonly runtimeConfig: string[];
}

/** The switches that a minor needs beyond its defaults, in a fixed order. Throws if the minor cannot do it. */
export function draSwitches(minor: number, wanted: readonly DraFeature[]): DraSwitches {
  const features = [...wanted, ...wanted.flatMap((feature) => DRA_FEATURES[feature].needs ?? [])];
  demand(minor, 'Dynamic Resource Allocation', { first: FIRST_DRA_MINOR });
  for (const feature of features) demand(minor, feature, DRA_FEATURES[feature]);
  const gates: string[] = features.filter((feature) => isWithin(minor, DRA_FEATURES[feature].gated));
  const versions: DraVersion[] = [];
  if (minor < STABLE_DRA_MINOR) {
    gates.push(DRA_GATE);
    versions.push(draVersionOf(minor));
  }
  if (kubeletDraVersion(minor) !== draVersionOf(minor)) versions.push(kubeletDraVersion(minor));
  // Until taint rules got a gate of their own, the scheduler does not start without their API.
  if (features.includes(DraFeature.DEVICE_TAINTS) && minor < TAINT_RULES_GATED.first) versions.push('v1alpha3');
  if (features.includes(DraFeature.RESOURCE_POOL_STATUS)) versions.push('v1alpha3');
  return {
    featureGates: Object.fromEntries(gates.sort().map((gate) => [gate, true])),
    runtimeConfig: versions.sort().map((version) => `${DRA_GROUP}/${version}=true`),
  };
}

/** The API versions that a control plane must be told to serve for older kubelets, of those that it can serve. */
export function versionsForKubelets(minor: number, kubeletMinors: Iterable<number>): string[] {
  const versions = [...kubeletMinors].filter((each) => each < minor).map(kubeletDraVersion);
  return [...new Set(versions)]
    .filter((version) => version !== 'v1' && isWithin(minor, DRA_VERSIONS[version]))
    .map((version) => `${DRA_GROUP}/${version}`);
}

function demand(minor: number, what: string, range: MinorRange): void {
  if (!isWithin(minor, range)) throw new UserError(`${what} needs ${describeRange(range)}, not 1.${minor}.`);
}
