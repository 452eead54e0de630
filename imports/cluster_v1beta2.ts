// Generated from schemas/ by `npm run generate`. Do not edit.
import type { ApiObjectMetadata, GroupVersionKind } from 'cdk8s';
import type { Construct } from 'constructs';
import { type KindShape, KubeObject, manifestOf } from '../src/core/kube-object';

const ClusterShape: KindShape = {"apiVersion":"cluster.x-k8s.io/v1beta2","kind":"Cluster","namespaced":true};
const MachineDeploymentShape: KindShape = {"apiVersion":"cluster.x-k8s.io/v1beta2","kind":"MachineDeployment","namespaced":true,"wireNames":{"spec":{"below":{"template":{"below":{"spec":{"below":{"providerId":{"as":"providerID"}}}}}}}}};
const MachineHealthCheckShape: KindShape = {"apiVersion":"cluster.x-k8s.io/v1beta2","kind":"MachineHealthCheck","namespaced":true};


/**
 * One Kubernetes cluster. Deleting it deletes its machines.
 */
export class Cluster extends KubeObject {
  /**
   * Returns the apiVersion and kind for "Cluster"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'cluster.x-k8s.io/v1beta2',
    kind: 'Cluster',
  }

  /**
   * Renders a Kubernetes manifest for "Cluster".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: ClusterProps): any {
    return manifestOf(ClusterShape, props);
  }

  /**
   * Defines a "Cluster" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: ClusterProps) {
    super(scope, id, ClusterShape, props);
  }
}

/**
 * A pool of like workers.
 */
export class MachineDeployment extends KubeObject {
  /**
   * Returns the apiVersion and kind for "MachineDeployment"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'cluster.x-k8s.io/v1beta2',
    kind: 'MachineDeployment',
  }

  /**
   * Renders a Kubernetes manifest for "MachineDeployment".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: MachineDeploymentProps): any {
    return manifestOf(MachineDeploymentShape, props);
  }

  /**
   * Defines a "MachineDeployment" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: MachineDeploymentProps) {
    super(scope, id, MachineDeploymentShape, props);
  }
}

/**
 * Has machines replaced that stay unhealthy.
 */
export class MachineHealthCheck extends KubeObject {
  /**
   * Returns the apiVersion and kind for "MachineHealthCheck"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'cluster.x-k8s.io/v1beta2',
    kind: 'MachineHealthCheck',
  }

  /**
   * Renders a Kubernetes manifest for "MachineHealthCheck".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: MachineHealthCheckProps): any {
    return manifestOf(MachineHealthCheckShape, props);
  }

  /**
   * Defines a "MachineHealthCheck" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: MachineHealthCheckProps) {
    super(scope, id, MachineHealthCheckShape, props);
  }
}

/**
 * One Kubernetes cluster. Deleting it deletes its machines.
 */
export interface ClusterProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * What the cluster is made of.
   */
  readonly spec: ClusterSpec;

  /**
   * Written by the controller.
   *
   * @default - not set
   */
  readonly status?: any;
}

/**
 * A pool of like workers.
 */
export interface MachineDeploymentProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * The machines that there should be.
   */
  readonly spec: MachineDeploymentSpec;

  /**
   * Written by the controller.
   *
   * @default - not set
   */
  readonly status?: any;
}

/**
 * Has machines replaced that stay unhealthy.
 */
export interface MachineHealthCheckProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * Which machines to watch, and for what.
   */
  readonly spec: MachineHealthCheckSpec;

  /**
   * Written by the controller.
   *
   * @default - not set
   */
  readonly status?: any;
}

/**
 * What the cluster is made of.
 */
export interface ClusterSpec {
  /**
   * Further conditions that the cluster needs to be available.
   *
   * @default - not set
   */
  readonly availabilityGates?: ConditionGate[];

  /**
   * The networks inside the cluster.
   *
   * @default - not set
   */
  readonly clusterNetwork?: ClusterNetwork;

  /**
   * Where nodes and clients reach the API server.
   *
   * @default - not set
   */
  readonly controlPlaneEndpoint?: ApiEndpoint;

  /**
   * The control plane, such as a KubeadmControlPlane.
   *
   * @default - not set
   */
  readonly controlPlaneRef?: ProviderReference;

  /**
   * The provider's cluster, such as a PreprovisionedCluster.
   *
   * @default - not set
   */
  readonly infrastructureRef?: ProviderReference;

  /**
   * Whether controllers leave the cluster and its objects alone.
   *
   * @default - not set
   */
  readonly paused?: boolean;

  /**
   * Has the cluster's objects made from a ClusterClass.
   *
   * @default - not set
   */
  readonly topology?: Topology;
}

/**
 * The machines that there should be.
 */
export interface MachineDeploymentSpec {
  /**
   * The name of the Cluster, in the same namespace.
   */
  readonly clusterName: string;

  /**
   * How machines are named.
   *
   * @default - not set
   */
  readonly machineNaming?: MachineNaming;

  /**
   * Whether changes wait.
   *
   * @default - not set
   */
  readonly paused?: boolean;

  /**
   * How many machines there should be.
   *
   * @default - not set
   */
  readonly replicas?: number;

  /**
   * The machines that belong here. It must match the template's labels.
   */
  readonly selector: LabelSelector;

  /**
   * What each machine is copied from.
   */
  readonly template: MachineTemplate;

  /**
   * How the pool shrinks.
   *
   * @default - not set
   */
  readonly deletion?: DeploymentDeletion;

  /**
   * How fast unhealthy machines are replaced.
   *
   * @default - not set
   */
  readonly remediation?: DeploymentRemediation;

  /**
   * When and how machines are replaced.
   *
   * @default - not set
   */
  readonly rollout?: DeploymentRollout;
}

/**
 * Which machines to watch, and for what.
 */
export interface MachineHealthCheckSpec {
  /**
   * The name of the Cluster, in the same namespace.
   */
  readonly clusterName: string;

  /**
   * The machines to watch.
   */
  readonly selector: LabelSelector;

  /**
   * What makes a machine unhealthy.
   *
   * @default - not set
   */
  readonly checks?: HealthChecks;

  /**
   * What is done about an unhealthy machine.
   *
   * @default - not set
   */
  readonly remediation?: HealthRemediation;
}

/**
 * A condition to wait for.
 */
export interface ConditionGate {
  /**
   * The type of the condition.
   */
  readonly conditionType: string;

  /**
   * Whether True or False is the good status.
   *
   * @default - not set
   */
  readonly polarity?: Polarity;
}

/**
 * The networks inside the cluster.
 */
export interface ClusterNetwork {
  /**
   * The port that each API server listens on.
   *
   * @default - not set
   */
  readonly apiServerPort?: number;

  /**
   * Where pods get their addresses.
   *
   * @default - not set
   */
  readonly pods?: NetworkRanges;

  /**
   * The DNS domain of services.
   *
   * @default - not set
   */
  readonly serviceDomain?: string;

  /**
   * Where services get their addresses.
   *
   * @default - not set
   */
  readonly services?: NetworkRanges;
}

/**
 * Where nodes and clients reach the API server.
 */
export interface ApiEndpoint {
  /**
   * An IP address or DNS name.
   *
   * @default - not set
   */
  readonly host?: string;

  /**
   * The port.
   *
   * @default - not set
   */
  readonly port?: number;
}

/**
 * The control plane, such as a KubeadmControlPlane.
 */
export interface ProviderReference {
  /**
   * The group of the object.
   */
  readonly apiGroup: string;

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
 * Has the cluster's objects made from a ClusterClass.
 */
export interface Topology {
  /**
   * The ClusterClass.
   */
  readonly classRef: ClusterClassReference;

  /**
   * The control plane.
   *
   * @default - not set
   */
  readonly controlPlane?: ControlPlaneTopology;

  /**
   * Values for the ClusterClass's variables.
   *
   * @default - not set
   */
  readonly variables?: ClusterVariable[];

  /**
   * The Kubernetes version of the cluster.
   */
  readonly version: string;

  /**
   * The workers.
   *
   * @default - not set
   */
  readonly workers?: WorkersTopology;
}

/**
 * How machines are named.
 */
export interface MachineNaming {
  /**
   * A Go template, which must use `.random`.
   *
   * @default - not set
   */
  readonly template?: string;
}

/**
 * The machines that belong here. It must match the template's labels.
 */
export interface LabelSelector {
  /**
   * Tests that must all hold.
   *
   * @default - not set
   */
  readonly matchExpressions?: LabelSelectorRequirement[];

  /**
   * Labels that must all be present with these values.
   *
   * @default - not set
   */
  readonly matchLabels?: { [key: string]: string };
}

/**
 * What each machine is copied from.
 */
export interface MachineTemplate {
  /**
   * Labels and annotations for the objects that are made.
   *
   * @default - not set
   */
  readonly metadata?: TemplateMetadata;

  /**
   * What each machine is made of.
   */
  readonly spec: MachineSpec;
}

/**
 * How the pool shrinks.
 */
export interface DeploymentDeletion {
  /**
   * Which machines go first.
   *
   * @default - not set
   */
  readonly order?: DeletionOrder;
}

/**
 * How fast unhealthy machines are replaced.
 */
export interface DeploymentRemediation {
  /**
   * How many machines, or what percentage, may be remediated at once.
   *
   * @default - not set
   */
  readonly maxInFlight?: IntOrString;
}

/**
 * When and how machines are replaced.
 */
export interface DeploymentRollout {
  /**
   * A time after which machines made before it are replaced.
   *
   * @default - not set
   */
  readonly after?: string;

  /**
   * How machines are replaced.
   *
   * @default - not set
   */
  readonly strategy?: DeploymentStrategy;
}

/**
 * What makes a machine unhealthy.
 */
export interface HealthChecks {
  /**
   * How long a machine may be without a Node. Zero turns the check off.
   *
   * @default - not set
   */
  readonly nodeStartupTimeoutSeconds?: number;

  /**
   * Machine conditions, any of which does.
   *
   * @default - not set
   */
  readonly unhealthyMachineConditions?: UnhealthyMachineCondition[];

  /**
   * Node conditions, any of which makes a machine unhealthy.
   *
   * @default - not set
   */
  readonly unhealthyNodeConditions?: UnhealthyNodeCondition[];
}

/**
 * What is done about an unhealthy machine.
 */
export interface HealthRemediation {
  /**
   * The template of an external remediation, instead of replacing the machine.
   *
   * @default - not set
   */
  readonly templateRef?: RemediationTemplateReference;

  /**
   * Stops remediation when too many machines fail at once.
   *
   * @default - not set
   */
  readonly triggerIf?: RemediationTrigger;
}

/**
 * Whether True or False is the good status.
 */
export enum Polarity {
  /** Positive */
  POSITIVE = "Positive",
  /** Negative */
  NEGATIVE = "Negative",
}

/**
 * Where pods get their addresses.
 */
export interface NetworkRanges {
  /**
   * The ranges in CIDR notation, one per address family.
   */
  readonly cidrBlocks: string[];
}

/**
 * The ClusterClass.
 */
export interface ClusterClassReference {
  /**
   * The name of the ClusterClass.
   */
  readonly name: string;

  /**
   * The ClusterClass's namespace, if it is another.
   *
   * @default - not set
   */
  readonly namespace?: string;
}

/**
 * The control plane.
 */
export interface ControlPlaneTopology {
  /**
   * Labels and annotations for the objects that are made.
   *
   * @default - not set
   */
  readonly metadata?: TemplateMetadata;

  /**
   * How a machine is removed.
   *
   * @default - not set
   */
  readonly deletion?: MachineDeletion;

  /**
   * Taints that Cluster API puts on the Node.
   *
   * @default - not set
   */
  readonly taints?: MachineTaint[];

  /**
   * How many machines there should be.
   *
   * @default - not set
   */
  readonly replicas?: number;

  /**
   * Variables that differ for these machines.
   *
   * @default - not set
   */
  readonly variables?: VariableOverrides;

  /**
   * Replaces the ClusterClass's health check.
   *
   * @default - not set
   */
  readonly healthCheck?: ControlPlaneHealthCheck;

  /**
   * Further conditions that a machine needs to be ready.
   *
   * @default - not set
   */
  readonly readinessGates?: ConditionGate[];

  /**
   * When machines are replaced.
   *
   * @default - not set
   */
  readonly rollout?: ControlPlaneTopologyRollout;
}

/**
 * The value of one variable of the ClusterClass.
 */
export interface ClusterVariable {
  /**
   * The name of the variable.
   */
  readonly name: string;

  /**
   * Any JSON value.
   */
  readonly value: any;
}

/**
 * The workers.
 */
export interface WorkersTopology {
  /**
   * The MachineDeployments.
   *
   * @default - not set
   */
  readonly machineDeployments?: DeploymentTopology[];

  /**
   * The MachinePools.
   *
   * @default - not set
   */
  readonly machinePools?: MachinePoolTopology[];
}

/**
 * A test of one label.
 */
export interface LabelSelectorRequirement {
  /**
   * The name of the label.
   */
  readonly key: string;

  /**
   * In, NotIn, Exists or DoesNotExist.
   */
  readonly operator: string;

  /**
   * What In and NotIn compare the label with.
   *
   * @default - not set
   */
  readonly values?: string[];
}

/**
 * Labels and annotations for the objects that are made.
 */
export interface TemplateMetadata {
  /**
   * The annotations.
   *
   * @default - not set
   */
  readonly annotations?: { [key: string]: string };

  /**
   * The labels.
   *
   * @default - not set
   */
  readonly labels?: { [key: string]: string };
}

/**
 * What each machine is made of.
 */
export interface MachineSpec {
  /**
   * Where the script that makes a node comes from.
   */
  readonly bootstrap: Bootstrap;

  /**
   * The name of the Cluster, in the same namespace.
   */
  readonly clusterName: string;

  /**
   * The failure domain to place machines in.
   *
   * @default - not set
   */
  readonly failureDomain?: string;

  /**
   * The template that provides hosts.
   */
  readonly infrastructureRef: ProviderReference;

  /**
   * How long a machine must be ready before it counts as available.
   *
   * @default - not set
   */
  readonly minReadySeconds?: number;

  /**
   * How a machine is removed.
   *
   * @default - not set
   */
  readonly deletion?: MachineDeletion;

  /**
   * Taints that Cluster API puts on the Node.
   *
   * @default - not set
   */
  readonly taints?: MachineTaint[];

  /**
   * What ties a machine to its Node. The provider sets it.
   *
   * @default - not set
   */
  readonly providerId?: string;

  /**
   * Further conditions that a machine needs to be ready.
   *
   * @default - not set
   */
  readonly readinessGates?: ConditionGate[];

  /**
   * The Kubernetes version, such as `v1.34.3`.
   *
   * @default - not set
   */
  readonly version?: string;
}

/**
 * Which machines go first.
 */
export enum DeletionOrder {
  /** Random */
  RANDOM = "Random",
  /** Newest */
  NEWEST = "Newest",
  /** Oldest */
  OLDEST = "Oldest",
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
 * How machines are replaced.
 */
export interface DeploymentStrategy {
  /**
   * How many are replaced at a time.
   *
   * @default - not set
   */
  readonly rollingUpdate?: RollingUpdate;

  /**
   * Whether machines are replaced in turn, or when you delete them.
   */
  readonly type: StrategyType;
}

/**
 * A state of a Machine that must not last.
 */
export interface UnhealthyMachineCondition {
  /**
   * The status of the condition.
   */
  readonly status: ConditionStatus;

  /**
   * How long it must last.
   */
  readonly timeoutSeconds: number;

  /**
   * The type of the condition.
   */
  readonly type: string;
}

/**
 * A state of a Node that must not last.
 */
export interface UnhealthyNodeCondition {
  /**
   * True, False or Unknown.
   */
  readonly status: string;

  /**
   * How long it must last.
   */
  readonly timeoutSeconds: number;

  /**
   * The type of the condition, such as Ready.
   */
  readonly type: string;
}

/**
 * The template of an external remediation, instead of replacing the machine.
 */
export interface RemediationTemplateReference {
  /**
   * The group and version of the object.
   */
  readonly apiVersion: string;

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
 * Stops remediation when too many machines fail at once.
 */
export interface RemediationTrigger {
  /**
   * Remediate only while the unhealthy count is in this range, such as `[1-3]`.
   *
   * @default - not set
   */
  readonly unhealthyInRange?: string;

  /**
   * Remediate only while at most this number or percentage is unhealthy.
   *
   * @default - not set
   */
  readonly unhealthyLessThanOrEqualTo?: IntOrString;
}

/**
 * How a machine is removed.
 */
export interface MachineDeletion {
  /**
   * How long to keep trying to delete the Node.
   *
   * @default - not set
   */
  readonly nodeDeletionTimeoutSeconds?: number;

  /**
   * How long to wait for pods to leave.
   *
   * @default - not set
   */
  readonly nodeDrainTimeoutSeconds?: number;

  /**
   * How long to wait for volumes to detach.
   *
   * @default - not set
   */
  readonly nodeVolumeDetachTimeoutSeconds?: number;
}

/**
 * Keeps pods off a node unless they tolerate it.
 */
export interface MachineTaint {
  /**
   * What happens to other pods.
   */
  readonly effect: TaintEffect;

  /**
   * The name that tolerations match.
   */
  readonly key: string;

  /**
   * Whether the taint is kept up, or set once.
   */
  readonly propagation: TaintPropagation;

  /**
   * The value that tolerations match.
   *
   * @default - not set
   */
  readonly value?: string;
}

/**
 * Variables that differ for these machines.
 */
export interface VariableOverrides {
  /**
   * Values that replace the cluster's.
   *
   * @default - not set
   */
  readonly overrides?: ClusterVariable[];
}

/**
 * Replaces the ClusterClass's health check.
 */
export interface ControlPlaneHealthCheck {
  /**
   * Whether these machines are checked at all.
   *
   * @default - not set
   */
  readonly enabled?: boolean;

  /**
   * What makes a machine unhealthy.
   *
   * @default - not set
   */
  readonly checks?: HealthChecks;

  /**
   * What is done about an unhealthy machine.
   *
   * @default - not set
   */
  readonly remediation?: HealthRemediation;
}

/**
 * When machines are replaced.
 */
export interface ControlPlaneTopologyRollout {
  /**
   * A time after which machines made before it are replaced.
   *
   * @default - not set
   */
  readonly after?: string;
}

/**
 * One MachineDeployment.
 */
export interface DeploymentTopology {
  /**
   * Labels and annotations for the objects that are made.
   *
   * @default - not set
   */
  readonly metadata?: TemplateMetadata;

  /**
   * How machines are removed.
   *
   * @default - not set
   */
  readonly deletion?: DeploymentTopologyDeletion;

  /**
   * Taints that Cluster API puts on the Node.
   *
   * @default - not set
   */
  readonly taints?: MachineTaint[];

  /**
   * How many machines there should be.
   *
   * @default - not set
   */
  readonly replicas?: number;

  /**
   * Variables that differ for these machines.
   *
   * @default - not set
   */
  readonly variables?: VariableOverrides;

  /**
   * The class of worker, from the ClusterClass.
   */
  readonly class: string;

  /**
   * How long a machine must be ready before it counts as available.
   *
   * @default - not set
   */
  readonly minReadySeconds?: number;

  /**
   * A name that is unique in the cluster.
   */
  readonly name: string;

  /**
   * The failure domain to place machines in.
   *
   * @default - not set
   */
  readonly failureDomain?: string;

  /**
   * Replaces the ClusterClass's health check.
   *
   * @default - not set
   */
  readonly healthCheck?: DeploymentHealthCheck;

  /**
   * Further conditions that a machine needs to be ready.
   *
   * @default - not set
   */
  readonly readinessGates?: ConditionGate[];

  /**
   * When and how machines are replaced.
   *
   * @default - not set
   */
  readonly rollout?: DeploymentRollout;
}

/**
 * One MachinePool.
 */
export interface MachinePoolTopology {
  /**
   * Labels and annotations for the objects that are made.
   *
   * @default - not set
   */
  readonly metadata?: TemplateMetadata;

  /**
   * How a machine is removed.
   *
   * @default - not set
   */
  readonly deletion?: MachineDeletion;

  /**
   * Taints that Cluster API puts on the Node.
   *
   * @default - not set
   */
  readonly taints?: MachineTaint[];

  /**
   * How many machines there should be.
   *
   * @default - not set
   */
  readonly replicas?: number;

  /**
   * Variables that differ for these machines.
   *
   * @default - not set
   */
  readonly variables?: VariableOverrides;

  /**
   * The class of worker, from the ClusterClass.
   */
  readonly class: string;

  /**
   * How long a machine must be ready before it counts as available.
   *
   * @default - not set
   */
  readonly minReadySeconds?: number;

  /**
   * A name that is unique in the cluster.
   */
  readonly name: string;

  /**
   * The failure domains to spread machines over.
   *
   * @default - not set
   */
  readonly failureDomains?: string[];
}

/**
 * Where the script that makes a node comes from.
 */
export interface Bootstrap {
  /**
   * The template of a bootstrap provider, such as a KubeadmConfigTemplate.
   *
   * @default - not set
   */
  readonly configRef?: ProviderReference;

  /**
   * A Secret that holds the finished script.
   *
   * @default - not set
   */
  readonly dataSecretName?: string;
}

/**
 * How many are replaced at a time.
 */
export interface RollingUpdate {
  /**
   * How many machines, or what percentage, may exist beyond `replicas`.
   *
   * @default - not set
   */
  readonly maxSurge?: IntOrString;

  /**
   * How many machines, or what percentage, may be missing.
   *
   * @default - not set
   */
  readonly maxUnavailable?: IntOrString;
}

/**
 * Whether machines are replaced in turn, or when you delete them.
 */
export enum StrategyType {
  /** RollingUpdate */
  ROLLING_UPDATE = "RollingUpdate",
  /** OnDelete */
  ON_DELETE = "OnDelete",
}

/**
 * The status of the condition.
 */
export enum ConditionStatus {
  /** True */
  TRUE = "True",
  /** False */
  FALSE = "False",
  /** Unknown */
  UNKNOWN = "Unknown",
}

/**
 * What happens to other pods.
 */
export enum TaintEffect {
  /** NoSchedule */
  NO_SCHEDULE = "NoSchedule",
  /** PreferNoSchedule */
  PREFER_NO_SCHEDULE = "PreferNoSchedule",
  /** NoExecute */
  NO_EXECUTE = "NoExecute",
}

/**
 * Whether the taint is kept up, or set once.
 */
export enum TaintPropagation {
  /** Always */
  ALWAYS = "Always",
  /** OnInitialization */
  ON_INITIALIZATION = "OnInitialization",
}

/**
 * How machines are removed.
 */
export interface DeploymentTopologyDeletion {
  /**
   * How long to keep trying to delete the Node.
   *
   * @default - not set
   */
  readonly nodeDeletionTimeoutSeconds?: number;

  /**
   * How long to wait for pods to leave.
   *
   * @default - not set
   */
  readonly nodeDrainTimeoutSeconds?: number;

  /**
   * How long to wait for volumes to detach.
   *
   * @default - not set
   */
  readonly nodeVolumeDetachTimeoutSeconds?: number;

  /**
   * Which machines go first.
   *
   * @default - not set
   */
  readonly order?: DeletionOrder;
}

/**
 * Replaces the ClusterClass's health check.
 */
export interface DeploymentHealthCheck {
  /**
   * Whether these machines are checked at all.
   *
   * @default - not set
   */
  readonly enabled?: boolean;

  /**
   * What makes a machine unhealthy.
   *
   * @default - not set
   */
  readonly checks?: HealthChecks;

  /**
   * What is done about an unhealthy machine.
   *
   * @default - not set
   */
  readonly remediation?: DeploymentHealthRemediation;
}

/**
 * What is done about an unhealthy machine.
 */
export interface DeploymentHealthRemediation {
  /**
   * How many machines, or what percentage, may be remediated at once.
   *
   * @default - not set
   */
  readonly maxInFlight?: IntOrString;

  /**
   * The template of an external remediation, instead of replacing the machine.
   *
   * @default - not set
   */
  readonly templateRef?: RemediationTemplateReference;

  /**
   * Stops remediation when too many machines fail at once.
   *
   * @default - not set
   */
  readonly triggerIf?: RemediationTrigger;
}
