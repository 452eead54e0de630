// Generated from schemas/ by `npm run generate`. Do not edit.
import type { ApiObjectMetadata, GroupVersionKind } from 'cdk8s';
import type { Construct } from 'constructs';
import { type KindShape, KubeObject, manifestOf } from '../src/core/kube-object';

const ClusterCatalogShape: KindShape = {"apiVersion":"olm.operatorframework.io/v1","kind":"ClusterCatalog","namespaced":false};
const ClusterExtensionShape: KindShape = {"apiVersion":"olm.operatorframework.io/v1","kind":"ClusterExtension","namespaced":false};


/**
 * A catalog of operators.
 */
export class ClusterCatalog extends KubeObject {
  /**
   * Returns the apiVersion and kind for "ClusterCatalog"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'olm.operatorframework.io/v1',
    kind: 'ClusterCatalog',
  }

  /**
   * Renders a Kubernetes manifest for "ClusterCatalog".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: ClusterCatalogProps): any {
    return manifestOf(ClusterCatalogShape, props);
  }

  /**
   * Defines a "ClusterCatalog" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: ClusterCatalogProps) {
    super(scope, id, ClusterCatalogShape, props);
  }
}

/**
 * An operator that OLM installs from a catalog.
 */
export class ClusterExtension extends KubeObject {
  /**
   * Returns the apiVersion and kind for "ClusterExtension"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'olm.operatorframework.io/v1',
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
 * A catalog of operators.
 */
export interface ClusterCatalogProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * What to serve, and how it ranks.
   */
  readonly spec: ClusterCatalogSpec;

  /**
   * What catalogd reports.
   *
   * @default - not set
   */
  readonly status?: ClusterCatalogStatus;
}

/**
 * An operator that OLM installs from a catalog.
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
 * What to serve, and how it ranks.
 */
export interface ClusterCatalogSpec {
  /**
   * Whether extensions can use it.
   *
   * @default - not set
   */
  readonly availabilityMode?: AvailabilityMode;

  /**
   * Of the catalogs that offer a package, the one with the highest priority wins.
   *
   * @default - not set
   */
  readonly priority?: number;

  /**
   * Where the contents come from.
   */
  readonly source: CatalogSource;
}

/**
 * What catalogd reports.
 */
export interface ClusterCatalogStatus {
  /**
   * What the controller has observed, one item for each type.
   *
   * @default - not set
   */
  readonly conditions?: Condition[];

  /**
   * When the contents last changed.
   *
   * @default - not set
   */
  readonly lastUnpacked?: string;

  /**
   * What was unpacked.
   *
   * @default - not set
   */
  readonly resolvedSource?: ResolvedCatalogSource;

  /**
   * Where the contents are served.
   *
   * @default - not set
   */
  readonly urls?: ClusterCatalogUrls;
}

/**
 * What to install, where, and as whom.
 */
export interface ClusterExtensionSpec {
  /**
   * Settings for the bundle. Only OLM 1.8 and preview installations have it.
   *
   * @default - not set
   */
  readonly config?: ClusterExtensionConfig;

  /**
   * How the bundle is applied.
   *
   * @default - not set
   */
  readonly install?: ClusterExtensionInstallConfig;

  /**
   * The existing namespace that gets the namespaced objects of the bundle.
   */
  readonly namespace: string;

  /**
   * How long a rollout may take. Only preview installations have it.
   *
   * @default - not set
   */
  readonly progressDeadlineMinutes?: number;

  /**
   * The account in the namespace that applies the bundle. It is required through OLM 1.10 and ignored from 1.11.
   *
   * @default - not set
   */
  readonly serviceAccount?: ServiceAccountReference;

  /**
   * Where the bundle comes from.
   */
  readonly source: SourceConfig;
}

/**
 * What OLM reports.
 */
export interface ClusterExtensionStatus {
  /**
   * The revisions that are installed or rolling out. Only preview installations have it.
   *
   * @default - not set
   */
  readonly activeRevisions?: RevisionStatus[];

  /**
   * What the controller has observed, one item for each type.
   *
   * @default - not set
   */
  readonly conditions?: Condition[];

  /**
   * What is installed.
   *
   * @default - not set
   */
  readonly install?: ClusterExtensionInstallStatus;
}

/**
 * Whether extensions can use it.
 */
export enum AvailabilityMode {
  /** Unavailable */
  UNAVAILABLE = "Unavailable",
  /** Available */
  AVAILABLE = "Available",
}

/**
 * Where the contents come from.
 */
export interface CatalogSource {
  /**
   * A catalog image.
   */
  readonly image: ImageSource;

  /**
   * The kind of source.
   */
  readonly type: CatalogSourceType;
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
 * What was unpacked.
 */
export interface ResolvedCatalogSource {
  /**
   * The image that was unpacked.
   */
  readonly image: ResolvedImageSource;

  /**
   * The kind of source.
   */
  readonly type: CatalogSourceType;
}

/**
 * Where the contents are served.
 */
export interface ClusterCatalogUrls {
  /**
   * The address inside the cluster. `/api/v1/all` below it gives everything.
   */
  readonly base: string;
}

/**
 * Settings for the bundle. Only OLM 1.8 and preview installations have it.
 */
export interface ClusterExtensionConfig {
  /**
   * Where the settings are.
   */
  readonly configType: ConfigType;

  /**
   * The settings: `watchNamespace` and `deploymentConfig`.
   */
  readonly inline: any;
}

/**
 * How the bundle is applied.
 */
export interface ClusterExtensionInstallConfig {
  /**
   * The checks that run before a bundle is applied.
   */
  readonly preflight: PreflightConfig;
}

/**
 * The account in the namespace that applies the bundle. It is required through OLM 1.10 and ignored from 1.11.
 */
export interface ServiceAccountReference {
  /**
   * The name of the account.
   */
  readonly name: string;
}

/**
 * Where the bundle comes from.
 */
export interface SourceConfig {
  /**
   * Which bundles of which catalogs may be installed.
   */
  readonly catalog: CatalogFilter;

  /**
   * The kind of source.
   */
  readonly sourceType: SourceType;
}

/**
 * One revision.
 */
export interface RevisionStatus {
  /**
   * What the controller has observed, one item for each type.
   *
   * @default - not set
   */
  readonly conditions?: Condition[];

  /**
   * The name of the revision.
   */
  readonly name: string;
}

/**
 * What is installed.
 */
export interface ClusterExtensionInstallStatus {
  /**
   * The last bundle that was applied whole.
   */
  readonly bundle: BundleMetadata;
}

/**
 * A catalog image.
 */
export interface ImageSource {
  /**
   * How often to look for a new image under the tag.
   *
   * @default - not set
   */
  readonly pollIntervalMinutes?: number;

  /**
   * The image, with a registry host and a tag or a digest.
   */
  readonly ref: string;
}

/**
 * The kind of source.
 */
export enum CatalogSourceType {
  /** Image */
  IMAGE = "Image",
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

/**
 * The image that was unpacked.
 */
export interface ResolvedImageSource {
  /**
   * The image by digest.
   */
  readonly ref: string;
}

/**
 * Where the settings are.
 */
export enum ConfigType {
  /** Inline */
  INLINE = "Inline",
}

/**
 * The checks that run before a bundle is applied.
 */
export interface PreflightConfig {
  /**
   * The check that new CRDs still fit the stored objects.
   */
  readonly crdUpgradeSafety: CrdUpgradeSafetyConfig;
}

/**
 * Which bundles of which catalogs may be installed.
 */
export interface CatalogFilter {
  /**
   * The channels to take bundles from. Without any, all channels count.
   *
   * @default - not set
   */
  readonly channels?: string[];

  /**
   * The package, as the catalogs name it.
   */
  readonly packageName: string;

  /**
   * The catalogs to look in. Without it, all of them.
   *
   * @default - not set
   */
  readonly selector?: LabelSelector;

  /**
   * Whether an upgrade must follow an edge of the catalog, or you vouch for it yourself.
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
 * The kind of source.
 */
export enum SourceType {
  /** Catalog */
  CATALOG = "Catalog",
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
   * What tells rebuilds of one version apart.
   *
   * @default - not set
   */
  readonly release?: string;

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
   * Whether the check runs.
   */
  readonly enforcement: CrdUpgradeSafetyEnforcement;
}

/**
 * The catalogs to look in. Without it, all of them.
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
 * Whether an upgrade must follow an edge of the catalog, or you vouch for it yourself.
 */
export enum UpgradeConstraintPolicy {
  /** CatalogProvided */
  CATALOG_PROVIDED = "CatalogProvided",
  /** SelfCertified */
  SELF_CERTIFIED = "SelfCertified",
}

/**
 * Whether the check runs.
 */
export enum CrdUpgradeSafetyEnforcement {
  /** None */
  NONE = "None",
  /** Strict */
  STRICT = "Strict",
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
