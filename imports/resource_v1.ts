// Generated from schemas/ by `npm run generate`. Do not edit.
import type { ApiObjectMetadata, GroupVersionKind } from 'cdk8s';
import type { Construct } from 'constructs';
import { type KindShape, KubeObject, manifestOf } from '../src/core/kube-object';

const DeviceClassShape: KindShape = {"apiVersion":"resource.k8s.io/v1","kind":"DeviceClass","namespaced":false};
const ResourceClaimShape: KindShape = {"apiVersion":"resource.k8s.io/v1","kind":"ResourceClaim","namespaced":true,"wireNames":{"status":{"below":{"allocation":{"below":{"devices":{"below":{"results":{"below":{"shareId":{"as":"shareID"}}}}}}},"devices":{"below":{"shareId":{"as":"shareID"}}}}}}};
const ResourceClaimTemplateShape: KindShape = {"apiVersion":"resource.k8s.io/v1","kind":"ResourceClaimTemplate","namespaced":true};
const ResourceSliceShape: KindShape = {"apiVersion":"resource.k8s.io/v1","kind":"ResourceSlice","namespaced":false};
const DeviceTaintRuleShape: KindShape = {"apiVersion":"resource.k8s.io/v1","kind":"DeviceTaintRule","namespaced":false};


/**
 * A kind of device that claims can ask for.
 */
export class DeviceClass extends KubeObject {
  /**
   * Returns the apiVersion and kind for "DeviceClass"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'resource.k8s.io/v1',
    kind: 'DeviceClass',
  }

  /**
   * Renders a Kubernetes manifest for "DeviceClass".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: DeviceClassProps): any {
    return manifestOf(DeviceClassShape, props);
  }

  /**
   * Defines a "DeviceClass" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: DeviceClassProps) {
    super(scope, id, DeviceClassShape, props);
  }
}

/**
 * One allocation of devices, shared by the Pods that name it.
 */
export class ResourceClaim extends KubeObject {
  /**
   * Returns the apiVersion and kind for "ResourceClaim"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'resource.k8s.io/v1',
    kind: 'ResourceClaim',
  }

  /**
   * Renders a Kubernetes manifest for "ResourceClaim".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: ResourceClaimProps): any {
    return manifestOf(ResourceClaimShape, props);
  }

  /**
   * Defines a "ResourceClaim" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: ResourceClaimProps) {
    super(scope, id, ResourceClaimShape, props);
  }
}

/**
 * Gives each Pod that names it its own claim.
 */
export class ResourceClaimTemplate extends KubeObject {
  /**
   * Returns the apiVersion and kind for "ResourceClaimTemplate"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'resource.k8s.io/v1',
    kind: 'ResourceClaimTemplate',
  }

  /**
   * Renders a Kubernetes manifest for "ResourceClaimTemplate".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: ResourceClaimTemplateProps): any {
    return manifestOf(ResourceClaimTemplateShape, props);
  }

  /**
   * Defines a "ResourceClaimTemplate" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: ResourceClaimTemplateProps) {
    super(scope, id, ResourceClaimTemplateShape, props);
  }
}

/**
 * Some of the devices that a driver publishes.
 */
export class ResourceSlice extends KubeObject {
  /**
   * Returns the apiVersion and kind for "ResourceSlice"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'resource.k8s.io/v1',
    kind: 'ResourceSlice',
  }

  /**
   * Renders a Kubernetes manifest for "ResourceSlice".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: ResourceSliceProps): any {
    return manifestOf(ResourceSliceShape, props);
  }

  /**
   * Defines a "ResourceSlice" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: ResourceSliceProps) {
    super(scope, id, ResourceSliceShape, props);
  }
}

/**
 * Taints devices without the help of their driver.
 */
export class DeviceTaintRule extends KubeObject {
  /**
   * Returns the apiVersion and kind for "DeviceTaintRule"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'resource.k8s.io/v1',
    kind: 'DeviceTaintRule',
  }

  /**
   * Renders a Kubernetes manifest for "DeviceTaintRule".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: DeviceTaintRuleProps): any {
    return manifestOf(DeviceTaintRuleShape, props);
  }

  /**
   * Defines a "DeviceTaintRule" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: DeviceTaintRuleProps) {
    super(scope, id, DeviceTaintRuleShape, props);
  }
}

/**
 * A kind of device that claims can ask for.
 */
export interface DeviceClassProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * Which devices belong to the class, and how they are set up.
   */
  readonly spec: DeviceClassSpec;
}

/**
 * One allocation of devices, shared by the Pods that name it.
 */
export interface ResourceClaimProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * What is asked for. It cannot be changed.
   */
  readonly spec: ResourceClaimSpec;

  /**
   * What was allocated, and to whom.
   *
   * @default - not set
   */
  readonly status?: ResourceClaimStatus;
}

/**
 * Gives each Pod that names it its own claim.
 */
export interface ResourceClaimTemplateProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * The claim to make. It cannot be changed.
   */
  readonly spec: ResourceClaimTemplateSpec;
}

/**
 * Some of the devices that a driver publishes.
 */
export interface ResourceSliceProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * The devices, and which nodes have access to them.
   */
  readonly spec: ResourceSliceSpec;
}

/**
 * Taints devices without the help of their driver.
 */
export interface DeviceTaintRuleProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * The taint and its devices.
   */
  readonly spec: DeviceTaintRuleSpec;

  /**
   * How the eviction of Pods is going. From 1.35.
   *
   * @default - not set
   */
  readonly status?: DeviceTaintRuleStatus;
}

/**
 * Which devices belong to the class, and how they are set up.
 */
export interface DeviceClassSpec {
  /**
   * Settings for every device that is allocated through the class.
   *
   * @default - not set
   */
  readonly config?: DeviceClassConfiguration[];

  /**
   * Tests that a device must all pass.
   *
   * @default - not set
   */
  readonly selectors?: DeviceSelector[];

  /**
   * A name by which a container's `resources.limits` can ask for these devices.
   *
   * @default - not set
   */
  readonly extendedResourceName?: string;

  /**
   * What one unit of that name takes. From 1.38.
   *
   * @default - not set
   */
  readonly extendedResourceRequest?: ExtendedResourceRequest;
}

/**
 * What is asked for. It cannot be changed.
 */
export interface ResourceClaimSpec {
  /**
   * The devices that are asked for.
   *
   * @default - not set
   */
  readonly devices?: DeviceClaim;
}

/**
 * What was allocated, and to whom.
 */
export interface ResourceClaimStatus {
  /**
   * What was allocated.
   *
   * @default - not set
   */
  readonly allocation?: AllocationResult;

  /**
   * The drivers' reports.
   *
   * @default - not set
   */
  readonly devices?: AllocatedDeviceStatus[];

  /**
   * Who may use the allocation at present.
   *
   * @default - not set
   */
  readonly reservedFor?: ResourceClaimConsumerReference[];
}

/**
 * The claim to make. It cannot be changed.
 */
export interface ResourceClaimTemplateSpec {
  /**
   * What each claim is marked with.
   *
   * @default - not set
   */
  readonly metadata?: ClaimMetadata;

  /**
   * The spec of each claim.
   */
  readonly spec: ResourceClaimSpec;
}

/**
 * The devices, and which nodes have access to them.
 */
export interface ResourceSliceSpec {
  /**
   * Whether every node has access.
   *
   * @default - not set
   */
  readonly allNodes?: boolean;

  /**
   * The one node that has access.
   *
   * @default - not set
   */
  readonly nodeName?: string;

  /**
   * The nodes that have access.
   *
   * @default - not set
   */
  readonly nodeSelector?: NodeSelector;

  /**
   * Up to 128 devices.
   *
   * @default - not set
   */
  readonly devices?: Device[];

  /**
   * The name of the driver.
   */
  readonly driver: string;

  /**
   * The attribute that tells the types of partition apart. From 1.37.
   *
   * @default - not set
   */
  readonly partitionTypeAttribute?: string;

  /**
   * The calls to the driver that the kubelet leaves out: NodePrepareResources, NodeUnprepareResources or `*`. From 1.37.
   *
   * @default - not set
   */
  readonly skipNodeOperations?: string[];

  /**
   * Whether each device says for itself which nodes have access.
   *
   * @default - not set
   */
  readonly perDeviceNodeSelection?: boolean;

  /**
   * The pool that the devices belong to.
   */
  readonly pool: ResourcePool;

  /**
   * What overlapping devices draw on.
   *
   * @default - not set
   */
  readonly sharedCounters?: CounterSet[];
}

/**
 * The taint and its devices.
 */
export interface DeviceTaintRuleSpec {
  /**
   * The devices to taint. Without it, none are.
   *
   * @default - not set
   */
  readonly deviceSelector?: DeviceTaintSelector;

  /**
   * Keeps claims that do not tolerate it away from a device.
   */
  readonly taint: DeviceTaint;
}

/**
 * How the eviction of Pods is going. From 1.35.
 */
export interface DeviceTaintRuleStatus {
  /**
   * What has been observed, one item for each type.
   *
   * @default - not set
   */
  readonly conditions?: Condition[];
}

/**
 * Settings for one driver.
 */
export interface DeviceClassConfiguration {
  /**
   * Settings that Kubernetes hands to a driver unread.
   *
   * @default - not set
   */
  readonly opaque?: OpaqueDeviceConfiguration;
}

/**
 * One test of a device.
 */
export interface DeviceSelector {
  /**
   * A test in the Common Expression Language.
   *
   * @default - not set
   */
  readonly cel?: CelDeviceSelector;
}

/**
 * What one unit of that name takes. From 1.38.
 */
export interface ExtendedResourceRequest {
  /**
   * How much of each device is needed.
   *
   * @default - not set
   */
  readonly capacity?: CapacityRequirements;
}

/**
 * The devices that are asked for.
 */
export interface DeviceClaim {
  /**
   * Settings for the drivers.
   *
   * @default - not set
   */
  readonly config?: DeviceClaimConfiguration[];

  /**
   * What the devices must satisfy together.
   *
   * @default - not set
   */
  readonly constraints?: DeviceConstraint[];

  /**
   * The requests, which are met all together or not at all.
   *
   * @default - not set
   */
  readonly requests?: DeviceRequest[];
}

/**
 * What was allocated.
 */
export interface AllocationResult {
  /**
   * When it was allocated.
   *
   * @default - not set
   */
  readonly allocationTimestamp?: string;

  /**
   * The devices and their settings.
   *
   * @default - not set
   */
  readonly devices?: DeviceAllocationResult;

  /**
   * The nodes that can use the devices.
   *
   * @default - not set
   */
  readonly nodeSelector?: NodeSelector;
}

/**
 * What a driver reports about one allocated device.
 */
export interface AllocatedDeviceStatus {
  /**
   * The name of the device in its pool.
   */
  readonly device: string;

  /**
   * The driver of the device.
   */
  readonly driver: string;

  /**
   * The pool of the device.
   */
  readonly pool: string;

  /**
   * Which share it is, of a device that several claims hold.
   *
   * @default - not set
   */
  readonly shareId?: string;

  /**
   * What has been observed, one item for each type.
   *
   * @default - not set
   */
  readonly conditions?: Condition[];

  /**
   * Further details. Only the driver knows its shape.
   *
   * @default - not set
   */
  readonly data?: any;

  /**
   * How a network device is set up.
   *
   * @default - not set
   */
  readonly networkData?: NetworkDeviceData;
}

/**
 * A user of a claim, in the same namespace.
 */
export interface ResourceClaimConsumerReference {
  /**
   * Its API group, which is empty for a Pod.
   *
   * @default - not set
   */
  readonly apiGroup?: string;

  /**
   * Its name.
   */
  readonly name: string;

  /**
   * The plural of its kind, such as `pods`.
   */
  readonly resource: string;

  /**
   * Its unique id.
   */
  readonly uid: string;
}

/**
 * What each claim is marked with.
 */
export interface ClaimMetadata {
  /**
   * The annotations of each claim.
   *
   * @default - not set
   */
  readonly annotations?: { [key: string]: string };

  /**
   * The labels of each claim.
   *
   * @default - not set
   */
  readonly labels?: { [key: string]: string };
}

/**
 * The nodes that can use the devices.
 */
export interface NodeSelector {
  /**
   * Any one term is enough.
   */
  readonly nodeSelectorTerms: NodeSelectorTerm[];
}

/**
 * One device.
 */
export interface Device {
  /**
   * A DNS label, unique in the pool.
   */
  readonly name: string;

  /**
   * Whether every node has access.
   *
   * @default - not set
   */
  readonly allNodes?: boolean;

  /**
   * The one node that has access.
   *
   * @default - not set
   */
  readonly nodeName?: string;

  /**
   * The nodes that have access.
   *
   * @default - not set
   */
  readonly nodeSelector?: NodeSelector;

  /**
   * What selectors and constraints can ask about, by name.
   *
   * @default - not set
   */
  readonly attributes?: { [key: string]: DeviceAttribute };

  /**
   * What the device has an amount of, by name.
   *
   * @default - not set
   */
  readonly capacity?: { [key: string]: DeviceCapacity };

  /**
   * What allocating the device takes from the shared counters.
   *
   * @default - not set
   */
  readonly consumesCounters?: DeviceCounterConsumption[];

  /**
   * The taints that the driver has set.
   *
   * @default - not set
   */
  readonly taints?: DeviceTaint[];

  /**
   * Whether several requests can each hold a share of the device.
   *
   * @default - not set
   */
  readonly allowMultipleAllocations?: boolean;

  /**
   * The conditions of the device that must be true before a Pod is bound.
   *
   * @default - not set
   */
  readonly bindingConditions?: string[];

  /**
   * The conditions of the device of which any one stops the binding.
   *
   * @default - not set
   */
  readonly bindingFailureConditions?: string[];

  /**
   * What the device takes of its node's resources, by their name. Only in 1.36.
   *
   * @default - not set
   */
  readonly nodeAllocatableResourceMappings?: { [key: string]: NodeAllocatableResourceMapping };

  /**
   * What the device takes of its node's resources, by their name. From 1.37.
   *
   * @default - not set
   */
  readonly nodeAllocatableResources?: { [key: string]: NodeAllocatableResource };

  /**
   * Whether an allocation holds only for the node that it was made for.
   *
   * @default - not set
   */
  readonly bindsToNode?: boolean;
}

/**
 * The pool that the devices belong to.
 */
export interface ResourcePool {
  /**
   * Only the slices with the highest number in a pool count.
   */
  readonly generation: number;

  /**
   * The pool's name, often that of the node.
   */
  readonly name: string;

  /**
   * How many slices this generation has.
   */
  readonly resourceSliceCount: number;
}

/**
 * The counters of one piece of hardware.
 */
export interface CounterSet {
  /**
   * The amounts, by name.
   */
  readonly counters: { [key: string]: Counter };

  /**
   * The name that devices use for the set.
   */
  readonly name: string;
}

/**
 * The devices to taint. Without it, none are.
 */
export interface DeviceTaintSelector {
  /**
   * Whether to taint every device. From 1.38.
   *
   * @default - not set
   */
  readonly all?: boolean;

  /**
   * Only devices of this name.
   *
   * @default - not set
   */
  readonly device?: string;

  /**
   * Only devices of this driver.
   *
   * @default - not set
   */
  readonly driver?: string;

  /**
   * Only devices in this pool.
   *
   * @default - not set
   */
  readonly pool?: string;
}

/**
 * Keeps claims that do not tolerate it away from a device.
 */
export interface DeviceTaint {
  /**
   * What a taint does. None is known from 1.35.
   */
  readonly effect: DeviceTaintEffect;

  /**
   * What the taint is about, written like the name of a label.
   */
  readonly key: string;

  /**
   * When it was added. The server fills this in.
   *
   * @default - not set
   */
  readonly timeAdded?: string;

  /**
   * A detail that tolerations can match.
   *
   * @default - not set
   */
  readonly value?: string;
}

/**
 * One observation.
 */
export interface Condition {
  /**
   * The time of the last change of `status`.
   */
  readonly lastTransitionTime: string;

  /**
   * An explanation for people.
   */
  readonly message: string;

  /**
   * Which generation of the object it is about.
   *
   * @default - not set
   */
  readonly observedGeneration?: number;

  /**
   * An explanation for programs, as one word.
   */
  readonly reason: string;

  /**
   * Whether it holds: True, False or Unknown.
   */
  readonly status: string;

  /**
   * What it is about.
   */
  readonly type: string;
}

/**
 * Settings that Kubernetes hands to a driver unread.
 */
export interface OpaqueDeviceConfiguration {
  /**
   * The driver that they are for.
   */
  readonly driver: string;

  /**
   * The settings. Only the driver knows its shape.
   */
  readonly parameters: any;
}

/**
 * A test in the Common Expression Language.
 */
export interface CelDeviceSelector {
  /**
   * An expression over `device` that gives true or false.
   */
  readonly expression: string;
}

/**
 * How much of each device is needed.
 */
export interface CapacityRequirements {
  /**
   * The amounts, by the name of the capacity.
   *
   * @default - not set
   */
  readonly requests?: { [key: string]: IntOrString };
}

/**
 * Settings for some of the requests.
 */
export interface DeviceClaimConfiguration {
  /**
   * Settings that Kubernetes hands to a driver unread.
   *
   * @default - not set
   */
  readonly opaque?: OpaqueDeviceConfiguration;

  /**
   * The requests that it is for, each as `request` or `request/alternative`. None means all.
   *
   * @default - not set
   */
  readonly requests?: string[];
}

/**
 * A demand on the devices of some requests.
 */
export interface DeviceConstraint {
  /**
   * An attribute, as `domain/name`, in which no two of the devices agree.
   *
   * @default - not set
   */
  readonly distinctAttribute?: string;

  /**
   * An attribute, as `domain/name`, in which all of the devices agree.
   *
   * @default - not set
   */
  readonly matchAttribute?: string;

  /**
   * The requests that it is for, each as `request` or `request/alternative`. None means all.
   *
   * @default - not set
   */
  readonly requests?: string[];
}

/**
 * A request for one or more devices of a class.
 */
export interface DeviceRequest {
  /**
   * A DNS label, unique in the claim, by which containers and constraints name the request.
   */
  readonly name: string;

  /**
   * The one way to meet the request.
   *
   * @default - not set
   */
  readonly exactly?: ExactDeviceRequest;

  /**
   * Ways to meet the request, of which the scheduler takes the first that it can.
   *
   * @default - not set
   */
  readonly firstAvailable?: DeviceSubRequest[];
}

/**
 * The devices and their settings.
 */
export interface DeviceAllocationResult {
  /**
   * The settings of the classes and of the claim.
   *
   * @default - not set
   */
  readonly config?: DeviceAllocationConfiguration[];

  /**
   * The devices.
   *
   * @default - not set
   */
  readonly results?: DeviceRequestAllocationResult[];
}

/**
 * How a network device is set up.
 */
export interface NetworkDeviceData {
  /**
   * Its MAC address.
   *
   * @default - not set
   */
  readonly hardwareAddress?: string;

  /**
   * The name of its interface.
   *
   * @default - not set
   */
  readonly interfaceName?: string;

  /**
   * Its addresses, each with a prefix length.
   *
   * @default - not set
   */
  readonly ips?: string[];
}

/**
 * Tests that a node must all pass.
 */
export interface NodeSelectorTerm {
  /**
   * Tests of its labels.
   *
   * @default - not set
   */
  readonly matchExpressions?: NodeSelectorRequirement[];

  /**
   * Tests of its fields.
   *
   * @default - not set
   */
  readonly matchFields?: NodeSelectorRequirement[];
}

/**
 * A property of a device, with one value or one list.
 */
export interface DeviceAttribute {
  /**
   * The value, as true or false.
   *
   * @default - not set
   */
  readonly bool?: boolean;

  /**
   * The value, as a whole number.
   *
   * @default - not set
   */
  readonly int?: number;

  /**
   * The value, as text of up to 64 bytes.
   *
   * @default - not set
   */
  readonly string?: string;

  /**
   * The value, as a semantic version with all three numbers.
   *
   * @default - not set
   */
  readonly version?: string;

  /**
   * Several values like `bool`. From 1.36.
   *
   * @default - not set
   */
  readonly bools?: boolean[];

  /**
   * Several values like `int`. From 1.36.
   *
   * @default - not set
   */
  readonly ints?: number[];

  /**
   * Several values like `string`. From 1.36.
   *
   * @default - not set
   */
  readonly strings?: string[];

  /**
   * Several values like `version`. From 1.36.
   *
   * @default - not set
   */
  readonly versions?: string[];
}

/**
 * How much of something a device has.
 */
export interface DeviceCapacity {
  /**
   * Which shares of it can be asked for.
   *
   * @default - not set
   */
  readonly requestPolicy?: CapacityRequestPolicy;

  /**
   * The amount, such as `80Gi`.
   */
  readonly value: IntOrString;
}

/**
 * What is taken from one set of counters.
 */
export interface DeviceCounterConsumption {
  /**
   * Only devices that share one of these draw on the set together. From 1.37.
   *
   * @default - not set
   */
  readonly compatibilityGroups?: string[];

  /**
   * The name of the set.
   */
  readonly counterSet: string;

  /**
   * The amounts, by name.
   */
  readonly counters: { [key: string]: CounterRequirement };
}

/**
 * What it takes of one.
 */
export interface NodeAllocatableResourceMapping {
  /**
   * The amount for each device, or for each unit of the capacity.
   *
   * @default - not set
   */
  readonly allocationMultiplier?: IntOrString;

  /**
   * The capacity whose share is multiplied.
   *
   * @default - not set
   */
  readonly capacityKey?: string;
}

/**
 * What it takes of one.
 */
export interface NodeAllocatableResource {
  /**
   * What the allocation itself takes.
   *
   * @default - not set
   */
  readonly mapping?: NodeAllocatableMapping;

  /**
   * What using the device takes besides.
   *
   * @default - not set
   */
  readonly overhead?: NodeAllocatableOverhead;
}

/**
 * An amount.
 */
export interface Counter {
  /**
   * Which shares of it can be taken. From 1.38.
   *
   * @default - not set
   */
  readonly consumptionPolicy?: CapacityRequestPolicy;

  /**
   * The amount.
   */
  readonly value: IntOrString;
}

/**
 * What a taint does. None is known from 1.35.
 */
export enum DeviceTaintEffect {
  /** NoExecute */
  NO_EXECUTE = "NoExecute",
  /** NoSchedule */
  NO_SCHEDULE = "NoSchedule",
  /** None */
  NONE = "None",
}

/**
 * A number or a string.
 */
export class IntOrString {
  /** From a Number value. */
  public static fromNumber(value: number): IntOrString {
    return new IntOrString(value);
  }
  /** From a String value. */
  public static fromString(value: string): IntOrString {
    return new IntOrString(value);
  }
  private constructor(/** The value as it is written. */ public readonly value: number | string) {
  }
}

/**
 * The one way to meet the request.
 */
export interface ExactDeviceRequest {
  /**
   * ExactCount, which is the default, or All for every matching device of the node.
   *
   * @default - not set
   */
  readonly allocationMode?: string;

  /**
   * How much of each device is needed.
   *
   * @default - not set
   */
  readonly capacity?: CapacityRequirements;

  /**
   * Attributes to compute for each device, which constraints can name. From 1.37.
   *
   * @default - not set
   */
  readonly derivedAttributes?: DeviceDerivedAttribute[];

  /**
   * How many devices, with ExactCount. The default is one.
   *
   * @default - not set
   */
  readonly count?: number;

  /**
   * Tests that a device must all pass.
   *
   * @default - not set
   */
  readonly selectors?: DeviceSelector[];

  /**
   * The taints that a device may have.
   *
   * @default - not set
   */
  readonly tolerations?: DeviceToleration[];

  /**
   * The DeviceClass to take devices from.
   */
  readonly deviceClassName: string;

  /**
   * Whether to get devices even while others use them, in order to monitor them.
   *
   * @default - not set
   */
  readonly adminAccess?: boolean;
}

/**
 * One way to meet a request.
 */
export interface DeviceSubRequest {
  /**
   * A DNS label, unique in the request.
   */
  readonly name: string;

  /**
   * ExactCount, which is the default, or All for every matching device of the node.
   *
   * @default - not set
   */
  readonly allocationMode?: string;

  /**
   * How much of each device is needed.
   *
   * @default - not set
   */
  readonly capacity?: CapacityRequirements;

  /**
   * Attributes to compute for each device, which constraints can name. From 1.37.
   *
   * @default - not set
   */
  readonly derivedAttributes?: DeviceDerivedAttribute[];

  /**
   * How many devices, with ExactCount. The default is one.
   *
   * @default - not set
   */
  readonly count?: number;

  /**
   * Tests that a device must all pass.
   *
   * @default - not set
   */
  readonly selectors?: DeviceSelector[];

  /**
   * The taints that a device may have.
   *
   * @default - not set
   */
  readonly tolerations?: DeviceToleration[];

  /**
   * The DeviceClass to take devices from.
   */
  readonly deviceClassName: string;
}

/**
 * Settings as they were at the time of allocation.
 */
export interface DeviceAllocationConfiguration {
  /**
   * Settings that Kubernetes hands to a driver unread.
   *
   * @default - not set
   */
  readonly opaque?: OpaqueDeviceConfiguration;

  /**
   * The requests that it is for, each as `request` or `request/alternative`. None means all.
   *
   * @default - not set
   */
  readonly requests?: string[];

  /**
   * Where they came from: FromClass or FromClaim.
   */
  readonly source: string;
}

/**
 * One allocated device.
 */
export interface DeviceRequestAllocationResult {
  /**
   * The name of the device in its pool.
   */
  readonly device: string;

  /**
   * The driver of the device.
   */
  readonly driver: string;

  /**
   * The pool of the device.
   */
  readonly pool: string;

  /**
   * Which share it is, of a device that several claims hold.
   *
   * @default - not set
   */
  readonly shareId?: string;

  /**
   * Whether it was allocated for monitoring.
   *
   * @default - not set
   */
  readonly adminAccess?: boolean;

  /**
   * The request that it meets, as `request` or `request/alternative`.
   */
  readonly request: string;

  /**
   * The taints that a device may have.
   *
   * @default - not set
   */
  readonly tolerations?: DeviceToleration[];

  /**
   * The conditions of the device that must be true before a Pod is bound.
   *
   * @default - not set
   */
  readonly bindingConditions?: string[];

  /**
   * The conditions of the device of which any one stops the binding.
   *
   * @default - not set
   */
  readonly bindingFailureConditions?: string[];

  /**
   * How much of each capacity this share takes.
   *
   * @default - not set
   */
  readonly consumedCapacity?: { [key: string]: IntOrString };

  /**
   * The calls to the driver that the kubelet leaves out: NodePrepareResources, NodeUnprepareResources or `*`. From 1.37.
   *
   * @default - not set
   */
  readonly skipNodeOperations?: string[];

  /**
   * What this share takes from the shared counters. From 1.38.
   *
   * @default - not set
   */
  readonly consumedCounters?: CounterSetConsumption[];
}

/**
 * A test of one label or field of a node.
 */
export interface NodeSelectorRequirement {
  /**
   * The label or field to test.
   */
  readonly key: string;

  /**
   * How to test it.
   */
  readonly operator: NodeSelectorOperator;

  /**
   * What to compare it with.
   *
   * @default - not set
   */
  readonly values?: string[];
}

/**
 * Which shares of it can be asked for.
 */
export interface CapacityRequestPolicy {
  /**
   * The share of a request that names none.
   *
   * @default - not set
   */
  readonly default?: IntOrString;

  /**
   * The shares, as a range.
   *
   * @default - not set
   */
  readonly validRange?: CapacityRequestPolicyRange;

  /**
   * The shares, in rising order.
   *
   * @default - not set
   */
  readonly validValues?: IntOrString[];
}

/**
 * An amount that is fixed, or that the claim asks for.
 */
export interface CounterRequirement {
  /**
   * The fixed amount.
   *
   * @default - not set
   */
  readonly value?: IntOrString;

  /**
   * Takes the amount from the claim. From 1.38.
   *
   * @default - not set
   */
  readonly valueFrom?: CounterValueFrom;
}

/**
 * What the allocation itself takes.
 */
export interface NodeAllocatableMapping {
  /**
   * The capacity whose share is multiplied.
   *
   * @default - not set
   */
  readonly capacityKey?: string;

  /**
   * The amount for each unit of the capacity.
   *
   * @default - not set
   */
  readonly capacityMultiplier?: IntOrString;

  /**
   * The amount for each device.
   *
   * @default - not set
   */
  readonly deviceMultiplier?: IntOrString;
}

/**
 * What using the device takes besides.
 */
export interface NodeAllocatableOverhead {
  /**
   * The amount for each container that uses it.
   *
   * @default - not set
   */
  readonly perContainer?: IntOrString;

  /**
   * The amount for each Pod that uses it.
   *
   * @default - not set
   */
  readonly perPod?: IntOrString;
}

/**
 * One computed attribute.
 */
export interface DeviceDerivedAttribute {
  /**
   * An expression over `device` that gives its value.
   */
  readonly expression: string;

  /**
   * Its name, as `domain/name`.
   */
  readonly name: string;
}

/**
 * Accepts the taints that it matches.
 */
export interface DeviceToleration {
  /**
   * What a taint does. None is known from 1.35.
   *
   * @default - not set
   */
  readonly effect?: DeviceTaintEffect;

  /**
   * The key of the taint, or nothing for every key.
   *
   * @default - not set
   */
  readonly key?: string;

  /**
   * Whether the value counts. The default is Equal.
   *
   * @default - not set
   */
  readonly operator?: DeviceTolerationOperator;

  /**
   * How long a Pod stays after a NoExecute taint appears.
   *
   * @default - not set
   */
  readonly tolerationSeconds?: number;

  /**
   * The value of the taint.
   *
   * @default - not set
   */
  readonly value?: string;
}

/**
 * What is taken from one set of counters.
 */
export interface CounterSetConsumption {
  /**
   * The name of the set.
   */
  readonly counterSet: string;

  /**
   * The amounts, by name.
   */
  readonly counters: { [key: string]: IntOrString };
}

/**
 * How to test it.
 */
export enum NodeSelectorOperator {
  /** DoesNotExist */
  DOES_NOT_EXIST = "DoesNotExist",
  /** Exists */
  EXISTS = "Exists",
  /** Gt */
  GT = "Gt",
  /** In */
  IN = "In",
  /** Lt */
  LT = "Lt",
  /** NotIn */
  NOT_IN = "NotIn",
}

/**
 * The shares, as a range.
 */
export interface CapacityRequestPolicyRange {
  /**
   * The largest share.
   *
   * @default - not set
   */
  readonly max?: IntOrString;

  /**
   * The smallest share.
   */
  readonly min: IntOrString;

  /**
   * The distance between shares.
   *
   * @default - not set
   */
  readonly step?: IntOrString;
}

/**
 * Takes the amount from the claim. From 1.38.
 */
export interface CounterValueFrom {
  /**
   * The capacity whose request is the amount.
   */
  readonly capacityName: string;
}

/**
 * Whether the value counts. The default is Equal.
 */
export enum DeviceTolerationOperator {
  /** Equal */
  EQUAL = "Equal",
  /** Exists */
  EXISTS = "Exists",
}
