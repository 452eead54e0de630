// Generated from schemas/ by `npm run generate`. Do not edit.
import type { ApiObjectMetadata, GroupVersionKind } from 'cdk8s';
import type { Construct } from 'constructs';
import { KubeList } from '../src/core/kube-list';
import { type KindShape, KubeObject, manifestOf } from '../src/core/kube-object';

const PodSchedulingContextShape: KindShape = {"apiVersion":"resource.k8s.io/v1alpha2","kind":"PodSchedulingContext","namespaced":true};
const ResourceClaimShape: KindShape = {"apiVersion":"resource.k8s.io/v1alpha2","kind":"ResourceClaim","namespaced":true};
const ResourceClaimTemplateShape: KindShape = {"apiVersion":"resource.k8s.io/v1alpha2","kind":"ResourceClaimTemplate","namespaced":true};
const ResourceClaimParametersShape: KindShape = {"apiVersion":"resource.k8s.io/v1alpha2","kind":"ResourceClaimParameters","namespaced":true};
const ResourceClassShape: KindShape = {"apiVersion":"resource.k8s.io/v1alpha2","kind":"ResourceClass","namespaced":false};
const ResourceClassParametersShape: KindShape = {"apiVersion":"resource.k8s.io/v1alpha2","kind":"ResourceClassParameters","namespaced":true};
const ResourceSliceShape: KindShape = {"apiVersion":"resource.k8s.io/v1alpha2","kind":"ResourceSlice","namespaced":false};


/**
 * Where the scheduler and the controllers of drivers agree on a node for the Pod of this name.
 */
export class PodSchedulingContext extends KubeObject {
  /**
   * Returns the apiVersion and kind for "PodSchedulingContext"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'resource.k8s.io/v1alpha2',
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
    apiVersion: 'resource.k8s.io/v1alpha2',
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
 * One allocation of devices, shared by the Pods that name it.
 */
export class ResourceClaim extends KubeObject {
  /**
   * Returns the apiVersion and kind for "ResourceClaim"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'resource.k8s.io/v1alpha2',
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
    apiVersion: 'resource.k8s.io/v1alpha2',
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
 * Requests that the scheduler can read.
 */
export class ResourceClaimParameters extends KubeObject {
  /**
   * Returns the apiVersion and kind for "ResourceClaimParameters"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'resource.k8s.io/v1alpha2',
    kind: 'ResourceClaimParameters',
  }

  /**
   * Renders a Kubernetes manifest for "ResourceClaimParameters".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: ResourceClaimParametersProps = {}): any {
    return manifestOf(ResourceClaimParametersShape, props);
  }

  /**
   * Defines a "ResourceClaimParameters" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: ResourceClaimParametersProps = {}) {
    super(scope, id, ResourceClaimParametersShape, props);
  }
}

/**
 * A kind of device that claims can ask for.
 */
export class ResourceClass extends KubeObject {
  /**
   * Returns the apiVersion and kind for "ResourceClass"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'resource.k8s.io/v1alpha2',
    kind: 'ResourceClass',
  }

  /**
   * Renders a Kubernetes manifest for "ResourceClass".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: ResourceClassProps): any {
    return manifestOf(ResourceClassShape, props);
  }

  /**
   * Defines a "ResourceClass" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: ResourceClassProps) {
    super(scope, id, ResourceClassShape, props);
  }
}

/**
 * Class settings that the scheduler can read.
 */
export class ResourceClassParameters extends KubeObject {
  /**
   * Returns the apiVersion and kind for "ResourceClassParameters"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'resource.k8s.io/v1alpha2',
    kind: 'ResourceClassParameters',
  }

  /**
   * Renders a Kubernetes manifest for "ResourceClassParameters".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: ResourceClassParametersProps = {}): any {
    return manifestOf(ResourceClassParametersShape, props);
  }

  /**
   * Defines a "ResourceClassParameters" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: ResourceClassParametersProps = {}) {
    super(scope, id, ResourceClassParametersShape, props);
  }
}

/**
 * The devices that one driver has on one node.
 */
export class ResourceSlice extends KubeObject {
  /**
   * Returns the apiVersion and kind for "ResourceSlice"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'resource.k8s.io/v1alpha2',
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
 * Requests that the scheduler can read.
 */
export interface ResourceClaimParametersProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * The requests, by driver.
   *
   * @default - not set
   */
  readonly driverRequests?: DriverRequests[];

  /**
   * The vendor's object that a driver made this one from.
   *
   * @default - not set
   */
  readonly generatedFrom?: ResourceClaimParametersReference;

  /**
   * Whether several Pods can use the allocation at once.
   *
   * @default - not set
   */
  readonly shareable?: boolean;
}

/**
 * A kind of device that claims can ask for.
 */
export interface ResourceClassProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * The name of the driver.
   */
  readonly driverName: string;

  /**
   * An object with settings for the whole class.
   *
   * @default - not set
   */
  readonly parametersRef?: ResourceClassParametersReference;

  /**
   * Whether the scheduler allocates from slices, in place of the driver's controller.
   *
   * @default - not set
   */
  readonly structuredParameters?: boolean;

  /**
   * The only nodes that the scheduler considers for claims of this class.
   *
   * @default - not set
   */
  readonly suitableNodes?: NodeSelector;
}

/**
 * Class settings that the scheduler can read.
 */
export interface ResourceClassParametersProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * What narrows the devices of the class.
   *
   * @default - not set
   */
  readonly filters?: ResourceFilter[];

  /**
   * The vendor's object that a driver made this one from.
   *
   * @default - not set
   */
  readonly generatedFrom?: ResourceClassParametersReference;

  /**
   * Settings, by driver.
   *
   * @default - not set
   */
  readonly vendorParameters?: VendorParameters[];
}

/**
 * The devices that one driver has on one node.
 */
export interface ResourceSliceProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * The name of the driver.
   */
  readonly driverName: string;

  /**
   * The devices.
   *
   * @default - not set
   */
  readonly namedResources?: NamedResourcesResources;

  /**
   * The node that has the devices.
   *
   * @default - not set
   */
  readonly nodeName?: string;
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
 * What is asked for. It cannot be changed.
 */
export interface ResourceClaimSpec {
  /**
   * When to allocate: WaitForFirstConsumer, which is the default, or Immediate.
   *
   * @default - not set
   */
  readonly allocationMode?: string;

  /**
   * An object in the claim's namespace that holds counts, selectors and settings.
   *
   * @default - not set
   */
  readonly parametersRef?: ResourceClaimParametersReference;

  /**
   * The ResourceClass to take a device from.
   */
  readonly resourceClassName: string;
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
   * Whether the driver has been asked to give the allocation up.
   *
   * @default - not set
   */
  readonly deallocationRequested?: boolean;

  /**
   * The driver that the class named at the time of allocation.
   *
   * @default - not set
   */
  readonly driverName?: string;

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
 * What is asked of one driver.
 */
export interface DriverRequests {
  /**
   * The name of the driver.
   *
   * @default - not set
   */
  readonly driverName?: string;

  /**
   * One item for each device.
   *
   * @default - not set
   */
  readonly requests?: ResourceRequest[];

  /**
   * Settings for the whole claim. Only the driver knows its shape.
   *
   * @default - not set
   */
  readonly vendorParameters?: any;
}

/**
 * An object in the claim's namespace that holds counts, selectors and settings.
 */
export interface ResourceClaimParametersReference {
  /**
   * The API group of the object, or nothing for the core group.
   *
   * @default - not set
   */
  readonly apiGroup?: string;

  /**
   * The kind of the object.
   */
  readonly kind: string;

  /**
   * The name of the object.
   */
  readonly name: string;
}

/**
 * An object with settings for the whole class.
 */
export interface ResourceClassParametersReference {
  /**
   * The API group of the object, or nothing for the core group.
   *
   * @default - not set
   */
  readonly apiGroup?: string;

  /**
   * The kind of the object.
   */
  readonly kind: string;

  /**
   * The name of the object.
   */
  readonly name: string;

  /**
   * The namespace of the object, unless it is cluster-scoped.
   *
   * @default - not set
   */
  readonly namespace?: string;
}

/**
 * The nodes that can use the allocation.
 */
export interface NodeSelector {
  /**
   * Any one term is enough.
   */
  readonly nodeSelectorTerms: NodeSelectorTerm[];
}

/**
 * A filter on the devices of one driver.
 */
export interface ResourceFilter {
  /**
   * The name of the driver.
   *
   * @default - not set
   */
  readonly driverName?: string;

  /**
   * Which devices belong to the class.
   *
   * @default - not set
   */
  readonly namedResources?: NamedResourcesFilter;
}

/**
 * The settings for one driver.
 */
export interface VendorParameters {
  /**
   * The name of the driver.
   *
   * @default - not set
   */
  readonly driverName?: string;

  /**
   * The settings. Only the driver knows its shape.
   *
   * @default - not set
   */
  readonly parameters?: any;
}

/**
 * The devices.
 */
export interface NamedResourcesResources {
  /**
   * One item for each device.
   */
  readonly instances: NamedResourcesInstance[];
}

/**
 * A driver's answer about one claim.
 */
export interface ResourceClaimSchedulingStatus {
  /**
   * The name of an entry in the Pod's `spec.resourceClaims`.
   *
   * @default - not set
   */
  readonly name?: string;

  /**
   * Up to 128 nodes on which the driver cannot allocate the claim.
   *
   * @default - not set
   */
  readonly unsuitableNodes?: string[];
}

/**
 * What was allocated.
 */
export interface AllocationResult {
  /**
   * The nodes that can use the allocation.
   *
   * @default - not set
   */
  readonly availableOnNodes?: NodeSelector;

  /**
   * What the kubelet passes on to each driver.
   *
   * @default - not set
   */
  readonly resourceHandles?: ResourceHandle[];

  /**
   * Whether several Pods can use the allocation at once.
   *
   * @default - not set
   */
  readonly shareable?: boolean;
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
 * A request for one device.
 */
export interface ResourceRequest {
  /**
   * Which devices will do.
   *
   * @default - not set
   */
  readonly namedResources?: NamedResourcesRequest;

  /**
   * Settings for this device. Only the driver knows its shape.
   *
   * @default - not set
   */
  readonly vendorParameters?: any;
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
 * Which devices belong to the class.
 */
export interface NamedResourcesFilter {
  /**
   * A CEL expression over `attributes` that a device must satisfy.
   */
  readonly selector: string;
}

/**
 * One device.
 */
export interface NamedResourcesInstance {
  /**
   * What selectors can ask about.
   *
   * @default - not set
   */
  readonly attributes?: NamedResourcesAttribute[];

  /**
   * The name of the device, unique for its driver on the node.
   */
  readonly name: string;
}

/**
 * The part of an allocation that is for one driver.
 */
export interface ResourceHandle {
  /**
   * What the driver's controller wrote.
   *
   * @default - not set
   */
  readonly data?: string;

  /**
   * The name of the driver.
   *
   * @default - not set
   */
  readonly driverName?: string;

  /**
   * What the scheduler allocated.
   *
   * @default - not set
   */
  readonly structuredData?: StructuredResourceHandle;
}

/**
 * Which devices will do.
 */
export interface NamedResourcesRequest {
  /**
   * A CEL expression over `attributes` that a device must satisfy.
   */
  readonly selector: string;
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
 * A property of a device, with one value.
 */
export interface NamedResourcesAttribute {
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
   * The value, as whole numbers.
   *
   * @default - not set
   */
  readonly intSlice?: NamedResourcesIntSlice;

  /**
   * The name of the property.
   */
  readonly name: string;

  /**
   * The value, as a quantity such as `80Gi`.
   *
   * @default - not set
   */
  readonly quantity?: IntOrString;

  /**
   * The value, as text.
   *
   * @default - not set
   */
  readonly string?: string;

  /**
   * The value, as texts.
   *
   * @default - not set
   */
  readonly stringSlice?: NamedResourcesStringSlice;

  /**
   * The value, as a semantic version.
   *
   * @default - not set
   */
  readonly version?: string;
}

/**
 * What the scheduler allocated.
 */
export interface StructuredResourceHandle {
  /**
   * The node that has the devices.
   *
   * @default - not set
   */
  readonly nodeName?: string;

  /**
   * One result for each request.
   */
  readonly results: DriverAllocationResult[];

  /**
   * A copy of the claim's settings. Only the driver knows its shape.
   *
   * @default - not set
   */
  readonly vendorClaimParameters?: any;

  /**
   * A copy of the class's settings. Only the driver knows its shape.
   *
   * @default - not set
   */
  readonly vendorClassParameters?: any;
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
 * The value, as whole numbers.
 */
export interface NamedResourcesIntSlice {
  /**
   * The numbers.
   */
  readonly ints: number[];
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
 * The value, as texts.
 */
export interface NamedResourcesStringSlice {
  /**
   * The texts.
   */
  readonly strings: string[];
}

/**
 * The device for one request.
 */
export interface DriverAllocationResult {
  /**
   * A device of a slice.
   *
   * @default - not set
   */
  readonly namedResources?: NamedResourcesAllocationResult;

  /**
   * A copy of the request's settings. Only the driver knows its shape.
   *
   * @default - not set
   */
  readonly vendorRequestParameters?: any;
}

/**
 * A device of a slice.
 */
export interface NamedResourcesAllocationResult {
  /**
   * The name of the device.
   */
  readonly name: string;
}
