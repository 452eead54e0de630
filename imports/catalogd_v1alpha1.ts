// Generated from schemas/ by `npm run generate`. Do not edit.
import type { ApiObjectMetadata, GroupVersionKind } from 'cdk8s';
import type { Construct } from 'constructs';
import { type KindShape, KubeObject, manifestOf } from '../src/core/kube-object';

const ClusterCatalogShape: KindShape = {"apiVersion":"catalogd.operatorframework.io/v1alpha1","kind":"ClusterCatalog","namespaced":false,"wireNames":{"spec":{"below":{"source":{"below":{"image":{"below":{"insecureSkipTlsVerify":{"as":"insecureSkipTLSVerify"}}}}}}},"status":{"below":{"contentUrl":{"as":"contentURL"}}}}};


/**
 * A catalog of operators, on OpenShift 4.17.
 */
export class ClusterCatalog extends KubeObject {
  /**
   * Returns the apiVersion and kind for "ClusterCatalog"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'catalogd.operatorframework.io/v1alpha1',
    kind: 'ClusterCatalog',
  }

  /**
   * Renders a Kubernetes manifest for "ClusterCatalog".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: ClusterCatalogProps = {}): any {
    return manifestOf(ClusterCatalogShape, props);
  }

  /**
   * Defines a "ClusterCatalog" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: ClusterCatalogProps = {}) {
    super(scope, id, ClusterCatalogShape, props);
  }
}

/**
 * A catalog of operators, on OpenShift 4.17.
 */
export interface ClusterCatalogProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * What to serve.
   *
   * @default - not set
   */
  readonly spec?: ClusterCatalogSpec;

  /**
   * What catalogd reports.
   *
   * @default - not set
   */
  readonly status?: ClusterCatalogStatus;
}

/**
 * What to serve.
 */
export interface ClusterCatalogSpec {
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
   * What catalogd has observed.
   *
   * @default - not set
   */
  readonly conditions?: Condition[];

  /**
   * Where the contents are served inside the cluster.
   *
   * @default - not set
   */
  readonly contentUrl?: string;

  /**
   * The generation of the object that was observed.
   *
   * @default - not set
   */
  readonly observedGeneration?: number;

  /**
   * How far unpacking has come.
   *
   * @default - not set
   */
  readonly phase?: string;

  /**
   * What was unpacked.
   *
   * @default - not set
   */
  readonly resolvedSource?: ResolvedCatalogSource;
}

/**
 * Where the contents come from.
 */
export interface CatalogSource {
  /**
   * A catalog image.
   *
   * @default - not set
   */
  readonly image?: ImageSource;

  /**
   * The kind of source.
   */
  readonly type: SourceType;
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
   *
   * @default - not set
   */
  readonly image?: ResolvedImageSource;

  /**
   * The kind of source.
   */
  readonly type: string;
}

/**
 * A catalog image.
 */
export interface ImageSource {
  /**
   * Whether to accept any certificate from the registry.
   *
   * @default - not set
   */
  readonly insecureSkipTlsVerify?: boolean;

  /**
   * How often to look for a new image under the tag, such as `10m`.
   *
   * @default - not set
   */
  readonly pollInterval?: string;

  /**
   * A Secret in catalogd's namespace with the credentials of the registry.
   *
   * @default - not set
   */
  readonly pullSecret?: string;

  /**
   * The image, with a tag or a digest.
   */
  readonly ref: string;
}

/**
 * The kind of source.
 */
export enum SourceType {
  /** image */
  IMAGE = "image",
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
   * When the registry was last asked.
   */
  readonly lastPollAttempt: string;

  /**
   * A Secret in catalogd's namespace with the credentials of the registry.
   *
   * @default - not set
   */
  readonly pullSecret?: string;

  /**
   * The image as the spec names it.
   */
  readonly ref: string;

  /**
   * The image by digest.
   */
  readonly resolvedRef: string;
}
