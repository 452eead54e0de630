// Generated from schemas/ by `npm run generate`. Do not edit.
import type { ApiObjectMetadata, GroupVersionKind } from 'cdk8s';
import type { Construct } from 'constructs';
import { KubeList } from '../src/core/kube-list';
import { type KindShape, KubeObject, manifestOf } from '../src/core/kube-object';

const ClusterExtensionShape: KindShape = {"apiVersion":"olm.operatorframework.io/v1alpha1","kind":"ClusterExtension","namespaced":false};


/**
 * An operator that OLM installs from a catalog, on OpenShift 4.17.
 */
export class ClusterExtension extends KubeObject {
  /**
   * Returns the apiVersion and kind for "ClusterExtension"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'olm.operatorframework.io/v1alpha1',
    kind: 'ClusterExtension',
  }

  /**
   * Renders a Kubernetes manifest for "ClusterExtension".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: ClusterExtensionProps = {}): any {
    return manifestOf(ClusterExtensionShape, props);
  }

  /**
   * Defines a "ClusterExtension" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: ClusterExtensionProps = {}) {
    super(scope, id, ClusterExtensionShape, props);
  }
}

/**
 * Several ClusterExtension objects in one document.
 */
export class ClusterExtensionList extends KubeList {
  /**
   * Returns the apiVersion and kind for "ClusterExtensionList"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'olm.operatorframework.io/v1alpha1',
    kind: 'ClusterExtensionList',
  }

  /**
   * Defines a "ClusterExtensionList" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: ClusterExtensionListProps) {
    super(scope, id, ClusterExtensionShape, props);
  }
}

/**
 * An operator that OLM installs from a catalog, on OpenShift 4.17.
 */
export interface ClusterExtensionProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * What to install, where, and as whom.
   *
   * @default - not set
   */
  readonly spec?: ClusterExtensionSpec;

  /**
   * What OLM reports.
   *
   * @default - not set
   */
  readonly status?: ClusterExtensionStatus;
}

/**
 * Several ClusterExtension objects in one document.
 */
export interface ClusterExtensionListProps {
  /**
   * Where a List stands in the collection that it was read from.
   *
   * @default - not set
   */
  readonly metadata?: ListMetadata;

  /**
   * The objects.
   */
  readonly items: ClusterExtensionProps[];
}

/**
 * What to install, where, and as whom.
 */
export interface ClusterExtensionSpec {
  /**
   * The one channel to take bundles from. Without it, all channels count.
   *
   * @default - not set
   */
  readonly channel?: string;

  /**
   * The existing namespace that gets the namespaced objects of the bundle.
   */
  readonly installNamespace: string;

  /**
   * The package, as the catalogs name it.
   */
  readonly packageName: string;

  /**
   * The checks that run before a bundle is applied.
   *
   * @default - not set
   */
  readonly preflight?: PreflightConfig;

  /**
   * The account in the install namespace that applies the bundle.
   */
  readonly serviceAccount: ServiceAccountReference;

  /**
   * Whether an upgrade must follow an edge of the catalog.
   *
   * @default - not set
   */
  readonly upgradeConstraintPolicy?: UpgradeConstraintPolicy;

  /**
   * A version such as `1.2.3`, or a range. Without it, the highest version wins.
   *
   * @default - not set
   */
  readonly version?: string;
}

/**
 * What OLM reports.
 */
export interface ClusterExtensionStatus {
  /**
   * What the controller has observed, one item for each type.
   *
   * @default - not set
   */
  readonly conditions?: Condition[];

  /**
   * The last bundle that was applied whole.
   *
   * @default - not set
   */
  readonly installedBundle?: BundleMetadata;

  /**
   * The bundle that the spec leads to.
   *
   * @default - not set
   */
  readonly resolvedBundle?: BundleMetadata;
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
 * The checks that run before a bundle is applied.
 */
export interface PreflightConfig {
  /**
   * The check that new CRDs still fit the stored objects.
   *
   * @default - not set
   */
  readonly crdUpgradeSafety?: CrdUpgradeSafetyConfig;
}

/**
 * The account in the install namespace that applies the bundle.
 */
export interface ServiceAccountReference {
  /**
   * The name of the account.
   */
  readonly name: string;
}

/**
 * Whether an upgrade must follow an edge of the catalog.
 */
export enum UpgradeConstraintPolicy {
  /** Enforce */
  ENFORCE = "Enforce",
  /** Ignore */
  IGNORE = "Ignore",
}

/**
 * One thing that the controller has observed.
 */
export interface Condition {
  /**
   * When the status last changed.
   */
  readonly lastTransitionTime: string;

  /**
   * The details, for people.
   */
  readonly message: string;

  /**
   * The generation of the object that was observed.
   *
   * @default - not set
   */
  readonly observedGeneration?: number;

  /**
   * Why the status last changed, as one CamelCase word.
   */
  readonly reason: string;

  /**
   * Whether the condition holds.
   */
  readonly status: ConditionStatus;

  /**
   * What was observed.
   */
  readonly type: string;
}

/**
 * The last bundle that was applied whole.
 */
export interface BundleMetadata {
  /**
   * The name of the bundle in its catalog.
   */
  readonly name: string;

  /**
   * The semantic version of the bundle.
   */
  readonly version: string;
}

/**
 * The check that new CRDs still fit the stored objects.
 */
export interface CrdUpgradeSafetyConfig {
  /**
   * Whether to skip the check.
   *
   * @default - not set
   */
  readonly disabled?: boolean;
}

/**
 * Whether the condition holds.
 */
export enum ConditionStatus {
  /** True */
  TRUE = "True",
  /** False */
  FALSE = "False",
  /** Unknown */
  UNKNOWN = "Unknown",
}
