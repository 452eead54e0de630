// Generated from schemas/ by `npm run generate`. Do not edit.
import type { ApiObjectMetadata, GroupVersionKind } from 'cdk8s';
import type { Construct } from 'constructs';
import { KubeList } from '../src/core/kube-list';
import { type KindShape, KubeObject, manifestOf } from '../src/core/kube-object';

const DeviceClassShape: KindShape = {"apiVersion":"resource.k8s.io/v1alpha3","kind":"DeviceClass","namespaced":false};
const ResourceClaimShape: KindShape = {"apiVersion":"resource.k8s.io/v1alpha3","kind":"ResourceClaim","namespaced":true};
const ResourceClaimTemplateShape: KindShape = {"apiVersion":"resource.k8s.io/v1alpha3","kind":"ResourceClaimTemplate","namespaced":true};
const ResourceSliceShape: KindShape = {"apiVersion":"resource.k8s.io/v1alpha3","kind":"ResourceSlice","namespaced":false};
const DeviceTaintRuleShape: KindShape = {"apiVersion":"resource.k8s.io/v1alpha3","kind":"DeviceTaintRule","namespaced":false};
const PodSchedulingContextShape: KindShape = {"apiVersion":"resource.k8s.io/v1alpha3","kind":"PodSchedulingContext","namespaced":true};
const ResourcePoolStatusRequestShape: KindShape = {"apiVersion":"resource.k8s.io/v1alpha3","kind":"ResourcePoolStatusRequest","namespaced":false};


/**
 * A kind of device that claims can ask for.
 */
export class DeviceClass extends KubeObject {
  /**
   * Returns the apiVersion and kind for "DeviceClass"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'resource.k8s.io/v1alpha3',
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
    apiVersion: 'resource.k8s.io/v1alpha3',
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
    apiVersion: 'resource.k8s.io/v1alpha3',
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
    apiVersion: 'resource.k8s.io/v1alpha3',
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
    apiVersion: 'resource.k8s.io/v1alpha3',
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
 * Where the scheduler and the controllers of drivers agree on a node for the Pod of this name.
 */
export class PodSchedulingContext extends KubeObject {
  /**
   * Returns the apiVersion and kind for "PodSchedulingContext"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'resource.k8s.io/v1alpha3',
    kind: 'PodSchedulingContext',
  }

  /**
   * Renders a Kubernetes manifest for "PodSchedulingContext".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: PodSchedulingContextProps): any {
    return manifestOf(PodSchedulingContextShape, props);
  }

  /**
   * Defines a "PodSchedulingContext" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: PodSchedulingContextProps) {
    super(scope, id, PodSchedulingContextShape, props);
  }
}

/**
 * Several PodSchedulingContext objects in one document.
 */
export class PodSchedulingContextList extends KubeList {
  /**
   * Returns the apiVersion and kind for "PodSchedulingContextList"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'resource.k8s.io/v1alpha3',
    kind: 'PodSchedulingContextList',
  }

  /**
   * Defines a "PodSchedulingContextList" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: PodSchedulingContextListProps) {
    super(scope, id, PodSchedulingContextShape, props);
  }
}

/**
 * Asks once how many of a driver's devices are free. From 1.36.
 */
export class ResourcePoolStatusRequest extends KubeObject {
  /**
   * Returns the apiVersion and kind for "ResourcePoolStatusRequest"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'resource.k8s.io/v1alpha3',
    kind: 'ResourcePoolStatusRequest',
  }

  /**
   * Renders a Kubernetes manifest for "ResourcePoolStatusRequest".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: ResourcePoolStatusRequestProps): any {
    return manifestOf(ResourcePoolStatusRequestShape, props);
  }

  /**
   * Defines a "ResourcePoolStatusRequest" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: ResourcePoolStatusRequestProps) {
    super(scope, id, ResourcePoolStatusRequestShape, props);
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
 * Where the scheduler and the controllers of drivers agree on a node for the Pod of this name.
 */
export interface PodSchedulingContextProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * The scheduler's side: where the Pod could run.
   */
  readonly spec: PodSchedulingContextSpec;

  /**
   * The drivers' side: where its claims cannot be met.
   *
   * @default - not set
   */
  readonly status?: PodSchedulingContextStatus;
}

/**
 * Several PodSchedulingContext objects in one document.
 */
export interface PodSchedulingContextListProps {
  /**
   * Where a List stands in the collection that it was read from.
   *
   * @default - not set
   */
  readonly metadata?: ListMetadata;

  /**
   * The objects.
   */
  readonly items: PodSchedulingContextProps[];
}

/**
 * Asks once how many of a driver's devices are free. From 1.36.
 */
export interface ResourcePoolStatusRequestProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * The pools to count.
   */
  readonly spec: ResourcePoolStatusRequestSpec;

  /**
   * The answer.
   *
   * @default - not set
   */
  readonly status?: ResourcePoolStatusRequestStatus;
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
   * The only nodes on which a driver's controller is asked. Only in 1.31.
   *
   * @default - not set
   */
  readonly suitableNodes?: NodeSelector;
}

/**
 * What is asked for. It cannot be changed.
 */
export interface ResourceClaimSpec {
  /**
   * A driver whose controller allocates the claim, in place of the scheduler. Only in 1.31.
   *
   * @default - not set
   */
  readonly controller?: string;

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
   * Whether the driver has been asked to give the allocation up. Only in 1.31.
   *
   * @default - not set
   */
  readonly deallocationRequested?: boolean;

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
 * The scheduler's side: where the Pod could run.
 */
export interface PodSchedulingContextSpec {
  /**
   * Up to 128 nodes that the drivers should consider.
   *
   * @default - not set
   */
  readonly potentialNodes?: string[];

  /**
   * The node for which the drivers should now allocate the Pod's waiting claims.
   *
   * @default - not set
   */
  readonly selectedNode?: string;
}

/**
 * The drivers' side: where its claims cannot be met.
 */
export interface PodSchedulingContextStatus {
  /**
   * One answer for each claim that waits for its first consumer.
   *
   * @default - not set
   */
  readonly resourceClaims?: ResourceClaimSchedulingStatus[];
}

/**
 * Where a List stands in the collection that it was read from.
 */
export interface ListMetadata {
  /**
   * The token for the next page.
   *
   * @default - not set
   */
  readonly continue?: string;

  /**
   * How many items follow this page.
   *
   * @default - not set
   */
  readonly remainingItemCount?: number;

  /**
   * The version of the collection when it was read.
   *
   * @default - not set
   */
  readonly resourceVersion?: string;

  /**
   * No longer set by the server.
   *
   * @default - not set
   */
  readonly selfLink?: string;
}

/**
 * The pools to count.
 */
export interface ResourcePoolStatusRequestSpec {
  /**
   * What tells partitions apart where a slice does not say. From 1.37.
   *
   * @default - not set
   */
  readonly defaultPartitionTypeAttribute?: string;

  /**
   * Their driver.
   */
  readonly driver: string;

  /**
   * The most pools to list.
   *
   * @default - not set
   */
  readonly limit?: number;

  /**
   * Only the pool of this name.
   *
   * @default - not set
   */
  readonly poolName?: string;
}

/**
 * The answer.
 */
export interface ResourcePoolStatusRequestStatus {
  /**
   * What has been observed, one item for each type.
   *
   * @default - not set
   */
  readonly conditions?: Condition[];

  /**
   * How many pools match, listed or not.
   */
  readonly poolCount: number;

  /**
   * The pools, up to the limit.
   *
   * @default - not set
   */
  readonly pools?: PoolStatus[];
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
 * The only nodes on which a driver's controller is asked. Only in 1.31.
 */
export interface NodeSelector {
  /**
   * Any one term is enough.
   */
  readonly nodeSelectorTerms: NodeSelectorTerm[];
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
   * The driver whose controller allocated it. Only in 1.31.
   *
   * @default - not set
   */
  readonly controller?: string;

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
 * One device.
 */
export interface Device {
  /**
   * A DNS label, unique in the pool.
   */
  readonly name: string;

  /**
   * What is known about the device.
   *
   * @default - not set
   */
  readonly basic?: BasicDevice;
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

  /**
   * Only devices of this class.
   *
   * @default - not set
   */
  readonly deviceClassName?: string;

  /**
   * Tests that a device must all pass.
   *
   * @default - not set
   */
  readonly selectors?: DeviceSelector[];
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
 * A driver's answer about one claim.
 */
export interface ResourceClaimSchedulingStatus {
  /**
   * The name of an entry in the Pod's `spec.resourceClaims`.
   */
  readonly name: string;

  /**
   * Up to 128 nodes on which the driver cannot allocate the claim.
   *
   * @default - not set
   */
  readonly unsuitableNodes?: string[];
}

/**
 * The state of one pool.
 */
export interface PoolStatus {
  /**
   * How many devices claims hold.
   *
   * @default - not set
   */
  readonly allocatedDevices?: number;

  /**
   * How many are free.
   *
   * @default - not set
   */
  readonly availableDevices?: number;

  /**
   * The driver of the pool.
   */
  readonly driver: string;

  /**
   * The generation of the pool that was counted.
   */
  readonly generation: number;

  /**
   * Its node, if it has only one.
   *
   * @default - not set
   */
  readonly nodeName?: string;

  /**
   * The partitions of the pool, by their type. From 1.37.
   *
   * @default - not set
   */
  readonly partitionSummary?: PartitionTypeStatus[];

  /**
   * Its name.
   */
  readonly poolName: string;

  /**
   * How many slices it has.
   *
   * @default - not set
   */
  readonly resourceSliceCount?: number;

  /**
   * The devices that claims can share. From 1.37.
   *
   * @default - not set
   */
  readonly shareableSummary?: ShareableSummaryStatus;

  /**
   * How many devices it has.
   *
   * @default - not set
   */
  readonly totalDevices?: number;

  /**
   * How many are neither held nor free.
   *
   * @default - not set
   */
  readonly unavailableDevices?: number;

  /**
   * Why it could not be counted.
   *
   * @default - not set
   */
  readonly validationError?: string;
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
   * ExactCount, which is the default, or All for every matching device of the node.
   *
   * @default - not set
   */
  readonly allocationMode?: string;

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
   *
   * @default - not set
   */
  readonly deviceClassName?: string;

  /**
   * Whether to get devices even while others use them, in order to monitor them.
   *
   * @default - not set
   */
  readonly adminAccess?: boolean;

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
 * What is known about the device.
 */
export interface BasicDevice {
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
  readonly capacity?: { [key: string]: IntOrString };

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
}

/**
 * An amount.
 */
export interface Counter {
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
 * The partitions of one type.
 */
export interface PartitionTypeStatus {
  /**
   * How many more could be allocated.
   */
  readonly allocatable: number;

  /**
   * The attribute that tells the types apart.
   */
  readonly attribute: string;

  /**
   * How many there are.
   */
  readonly total: number;

  /**
   * Its value for this type.
   */
  readonly type: string;
}

/**
 * The devices that claims can share. From 1.37.
 */
export interface ShareableSummaryStatus {
  /**
   * Their capacities, summed up.
   *
   * @default - not set
   */
  readonly capacity?: ShareableCapacityStatus[];

  /**
   * How many have no share taken.
   */
  readonly fullyAvailableDevices: number;

  /**
   * How many have some taken and some left.
   */
  readonly partiallyAvailableDevices: number;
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
 * What is taken from one set of counters.
 */
export interface DeviceCounterConsumption {
  /**
   * The name of the set.
   */
  readonly counterSet: string;

  /**
   * The amounts, by name.
   */
  readonly counters: { [key: string]: Counter };
}

/**
 * One capacity of all those devices.
 */
export interface ShareableCapacityStatus {
  /**
   * What is left.
   */
  readonly available: IntOrString;

  /**
   * What claims hold.
   */
  readonly consumed: IntOrString;

  /**
   * Its name.
   */
  readonly name: string;

  /**
   * What there is in all.
   */
  readonly total: IntOrString;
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
 * Whether the value counts. The default is Equal.
 */
export enum DeviceTolerationOperator {
  /** Equal */
  EQUAL = "Equal",
  /** Exists */
  EXISTS = "Exists",
}
