// Generated from schemas/ by `npm run generate`. Do not edit.
import type { ApiObjectMetadata, GroupVersionKind } from 'cdk8s';
import type { Construct } from 'constructs';
import { KubeList } from '../src/core/kube-list';
import { type KindShape, KubeObject, manifestOf } from '../src/core/kube-object';

const PreprovisionedClusterShape: KindShape = {"apiVersion":"infrastructure.cluster.konvoy.d2iq.io/v1alpha1","kind":"PreprovisionedCluster","namespaced":true,"wireNames":{"spec":{"below":{"virtualIp":{"as":"virtualIP"}}}}};
const PreprovisionedInventoryShape: KindShape = {"apiVersion":"infrastructure.cluster.konvoy.d2iq.io/v1alpha1","kind":"PreprovisionedInventory","namespaced":true};
const PreprovisionedMachineShape: KindShape = {"apiVersion":"infrastructure.cluster.konvoy.d2iq.io/v1alpha1","kind":"PreprovisionedMachine","namespaced":true,"wireNames":{"spec":{"below":{"providerId":{"as":"providerID"}}}}};
const PreprovisionedMachineTemplateShape: KindShape = {"apiVersion":"infrastructure.cluster.konvoy.d2iq.io/v1alpha1","kind":"PreprovisionedMachineTemplate","namespaced":true,"wireNames":{"spec":{"below":{"template":{"below":{"spec":{"below":{"providerId":{"as":"providerID"}}}}}}}}};


/**
 * The infrastructure of a cluster on hosts that already exist.
 */
export class PreprovisionedCluster extends KubeObject {
  /**
   * Returns the apiVersion and kind for "PreprovisionedCluster"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'infrastructure.cluster.konvoy.d2iq.io/v1alpha1',
    kind: 'PreprovisionedCluster',
  }

  /**
   * Renders a Kubernetes manifest for "PreprovisionedCluster".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: PreprovisionedClusterProps = {}): any {
    return manifestOf(PreprovisionedClusterShape, props);
  }

  /**
   * Defines a "PreprovisionedCluster" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: PreprovisionedClusterProps = {}) {
    super(scope, id, PreprovisionedClusterShape, props);
  }
}

/**
 * Several PreprovisionedCluster objects in one document.
 */
export class PreprovisionedClusterList extends KubeList {
  /**
   * Returns the apiVersion and kind for "PreprovisionedClusterList"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'infrastructure.cluster.konvoy.d2iq.io/v1alpha1',
    kind: 'PreprovisionedClusterList',
  }

  /**
   * Defines a "PreprovisionedClusterList" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: PreprovisionedClusterListProps) {
    super(scope, id, PreprovisionedClusterShape, props);
  }
}

/**
 * The hosts that one pool draws its machines from.
 */
export class PreprovisionedInventory extends KubeObject {
  /**
   * Returns the apiVersion and kind for "PreprovisionedInventory"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'infrastructure.cluster.konvoy.d2iq.io/v1alpha1',
    kind: 'PreprovisionedInventory',
  }

  /**
   * Renders a Kubernetes manifest for "PreprovisionedInventory".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: PreprovisionedInventoryProps = {}): any {
    return manifestOf(PreprovisionedInventoryShape, props);
  }

  /**
   * Defines a "PreprovisionedInventory" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: PreprovisionedInventoryProps = {}) {
    super(scope, id, PreprovisionedInventoryShape, props);
  }
}

/**
 * Several PreprovisionedInventory objects in one document.
 */
export class PreprovisionedInventoryList extends KubeList {
  /**
   * Returns the apiVersion and kind for "PreprovisionedInventoryList"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'infrastructure.cluster.konvoy.d2iq.io/v1alpha1',
    kind: 'PreprovisionedInventoryList',
  }

  /**
   * Defines a "PreprovisionedInventoryList" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: PreprovisionedInventoryListProps) {
    super(scope, id, PreprovisionedInventoryShape, props);
  }
}

/**
 * The claim of one Cluster API Machine on one host.
 */
export class PreprovisionedMachine extends KubeObject {
  /**
   * Returns the apiVersion and kind for "PreprovisionedMachine"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'infrastructure.cluster.konvoy.d2iq.io/v1alpha1',
    kind: 'PreprovisionedMachine',
  }

  /**
   * Renders a Kubernetes manifest for "PreprovisionedMachine".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: PreprovisionedMachineProps = {}): any {
    return manifestOf(PreprovisionedMachineShape, props);
  }

  /**
   * Defines a "PreprovisionedMachine" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: PreprovisionedMachineProps = {}) {
    super(scope, id, PreprovisionedMachineShape, props);
  }
}

/**
 * Several PreprovisionedMachine objects in one document.
 */
export class PreprovisionedMachineList extends KubeList {
  /**
   * Returns the apiVersion and kind for "PreprovisionedMachineList"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'infrastructure.cluster.konvoy.d2iq.io/v1alpha1',
    kind: 'PreprovisionedMachineList',
  }

  /**
   * Defines a "PreprovisionedMachineList" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: PreprovisionedMachineListProps) {
    super(scope, id, PreprovisionedMachineShape, props);
  }
}

/**
 * What Cluster API copies to make each machine of a pool.
 */
export class PreprovisionedMachineTemplate extends KubeObject {
  /**
   * Returns the apiVersion and kind for "PreprovisionedMachineTemplate"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'infrastructure.cluster.konvoy.d2iq.io/v1alpha1',
    kind: 'PreprovisionedMachineTemplate',
  }

  /**
   * Renders a Kubernetes manifest for "PreprovisionedMachineTemplate".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: PreprovisionedMachineTemplateProps = {}): any {
    return manifestOf(PreprovisionedMachineTemplateShape, props);
  }

  /**
   * Defines a "PreprovisionedMachineTemplate" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: PreprovisionedMachineTemplateProps = {}) {
    super(scope, id, PreprovisionedMachineTemplateShape, props);
  }
}

/**
 * Several PreprovisionedMachineTemplate objects in one document.
 */
export class PreprovisionedMachineTemplateList extends KubeList {
  /**
   * Returns the apiVersion and kind for "PreprovisionedMachineTemplateList"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'infrastructure.cluster.konvoy.d2iq.io/v1alpha1',
    kind: 'PreprovisionedMachineTemplateList',
  }

  /**
   * Defines a "PreprovisionedMachineTemplateList" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: PreprovisionedMachineTemplateListProps) {
    super(scope, id, PreprovisionedMachineTemplateShape, props);
  }
}

/**
 * The infrastructure of a cluster on hosts that already exist.
 */
export interface PreprovisionedClusterProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * How the control plane is reached.
   *
   * @default - not set
   */
  readonly spec?: PreprovisionedClusterSpec;

  /**
   * What the provider reports.
   *
   * @default - not set
   */
  readonly status?: PreprovisionedClusterStatus;
}

/**
 * Several PreprovisionedCluster objects in one document.
 */
export interface PreprovisionedClusterListProps {
  /**
   * Where a List stands in the collection that it was read from.
   *
   * @default - not set
   */
  readonly metadata?: ListMetadata;

  /**
   * The objects.
   */
  readonly items: PreprovisionedClusterProps[];
}

/**
 * The hosts that one pool draws its machines from.
 */
export interface PreprovisionedInventoryProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * The hosts, and how to log in to them.
   *
   * @default - not set
   */
  readonly spec?: PreprovisionedInventorySpec;

  /**
   * The provider reports nothing here.
   *
   * @default - not set
   */
  readonly status?: any;
}

/**
 * Several PreprovisionedInventory objects in one document.
 */
export interface PreprovisionedInventoryListProps {
  /**
   * Where a List stands in the collection that it was read from.
   *
   * @default - not set
   */
  readonly metadata?: ListMetadata;

  /**
   * The objects.
   */
  readonly items: PreprovisionedInventoryProps[];
}

/**
 * The claim of one Cluster API Machine on one host.
 */
export interface PreprovisionedMachineProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * Where a machine gets its host.
   *
   * @default - not set
   */
  readonly spec?: PreprovisionedMachineSpec;

  /**
   * What the provider reports.
   *
   * @default - not set
   */
  readonly status?: PreprovisionedMachineStatus;
}

/**
 * Several PreprovisionedMachine objects in one document.
 */
export interface PreprovisionedMachineListProps {
  /**
   * Where a List stands in the collection that it was read from.
   *
   * @default - not set
   */
  readonly metadata?: ListMetadata;

  /**
   * The objects.
   */
  readonly items: PreprovisionedMachineProps[];
}

/**
 * What Cluster API copies to make each machine of a pool.
 */
export interface PreprovisionedMachineTemplateProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * The template.
   *
   * @default - not set
   */
  readonly spec?: PreprovisionedMachineTemplateSpec;
}

/**
 * Several PreprovisionedMachineTemplate objects in one document.
 */
export interface PreprovisionedMachineTemplateListProps {
  /**
   * Where a List stands in the collection that it was read from.
   *
   * @default - not set
   */
  readonly metadata?: ListMetadata;

  /**
   * The objects.
   */
  readonly items: PreprovisionedMachineTemplateProps[];
}

/**
 * How the control plane is reached.
 */
export interface PreprovisionedClusterSpec {
  /**
   * Where nodes and clients reach the API server.
   */
  readonly controlPlaneEndpoint: ApiEndpoint;

  /**
   * Makes the control plane hosts hold the endpoint address themselves.
   *
   * @default - not set
   */
  readonly virtualIp?: VirtualIp;
}

/**
 * What the provider reports.
 */
export interface PreprovisionedClusterStatus {
  /**
   * The observations behind `ready`.
   *
   * @default - not set
   */
  readonly conditions?: Condition[];

  /**
   * Whether the provider has finished its part.
   */
  readonly ready: boolean;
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
 * The hosts, and how to log in to them.
 */
export interface PreprovisionedInventorySpec {
  /**
   * The hosts that machines can take, one each.
   */
  readonly hosts: InventoryHost[];

  /**
   * The login, which is the same on every host.
   */
  readonly sshConfig: SshConfig;
}

/**
 * Where a machine gets its host.
 */
export interface PreprovisionedMachineSpec {
  /**
   * The host that the provider took for this machine, as SSH reaches it.
   *
   * @default - not set
   */
  readonly address?: string;

  /**
   * Whether kubeadm has run on the host.
   *
   * @default - not set
   */
  readonly bootstrapped?: boolean;

  /**
   * The inventory to take a host from.
   */
  readonly inventoryRef: PreprovisionedInventoryReference;

  /**
   * A Secret with image builder variables under `overrides.yaml`.
   *
   * @default - not set
   */
  readonly overrideRef?: OverrideReference;

  /**
   * What ties the Node to this machine: `preprovisioned:////` and the address.
   *
   * @default - not set
   */
  readonly providerId?: string;
}

/**
 * What the provider reports.
 */
export interface PreprovisionedMachineStatus {
  /**
   * The observations behind `ready`.
   *
   * @default - not set
   */
  readonly conditions?: Condition[];

  /**
   * Whether the provider has finished its part.
   */
  readonly ready: boolean;
}

/**
 * The template.
 */
export interface PreprovisionedMachineTemplateSpec {
  /**
   * The machine to make.
   */
  readonly template: PreprovisionedMachineTemplateResource;
}

/**
 * Where nodes and clients reach the API server.
 */
export interface ApiEndpoint {
  /**
   * An IP address or DNS name.
   */
  readonly host: string;

  /**
   * The port of the endpoint, and of the API server on every host.
   */
  readonly port: number;
}

/**
 * Makes the control plane hosts hold the endpoint address themselves.
 */
export interface VirtualIp {
  /**
   * The network interface that takes the address. Every control plane host needs it.
   */
  readonly interface: string;
}

/**
 * One thing that the provider has observed.
 */
export interface Condition {
  /**
   * When the status last changed.
   */
  readonly lastTransitionTime: string;

  /**
   * The details, for people.
   *
   * @default - not set
   */
  readonly message?: string;

  /**
   * Why the status last changed, as one CamelCase word.
   *
   * @default - not set
   */
  readonly reason?: string;

  /**
   * How bad a False status is: Error, Warning or Info.
   *
   * @default - not set
   */
  readonly severity?: string;

  /**
   * True, False or Unknown.
   */
  readonly status: string;

  /**
   * What was observed.
   */
  readonly type: string;
}

/**
 * One host.
 */
export interface InventoryHost {
  /**
   * The IP address or DNS name that SSH connects to.
   *
   * @default - not set
   */
  readonly address?: string;
}

/**
 * The login, which is the same on every host.
 */
export interface SshConfig {
  /**
   * The SSH port.
   */
  readonly port: number;

  /**
   * The Secret that holds an unencrypted key under `ssh-privatekey`.
   */
  readonly privateKeyRef: SecretReference;

  /**
   * Root, or a user who can sudo without a password.
   */
  readonly user: string;
}

/**
 * The inventory to take a host from.
 */
export interface PreprovisionedInventoryReference {
  /**
   * The name of the inventory.
   *
   * @default - not set
   */
  readonly name?: string;

  /**
   * The namespace of the inventory.
   *
   * @default - not set
   */
  readonly namespace?: string;
}

/**
 * A Secret with image builder variables under `overrides.yaml`.
 */
export interface OverrideReference {
  /**
   * The name of the Secret, in the same namespace.
   *
   * @default - not set
   */
  readonly name?: string;
}

/**
 * The machine to make.
 */
export interface PreprovisionedMachineTemplateResource {
  /**
   * The spec of each machine.
   */
  readonly spec: PreprovisionedMachineSpec;
}

/**
 * The Secret that holds an unencrypted key under `ssh-privatekey`.
 */
export interface SecretReference {
  /**
   * The name of the Secret.
   *
   * @default - not set
   */
  readonly name?: string;

  /**
   * The namespace of the Secret.
   *
   * @default - not set
   */
  readonly namespace?: string;
}
