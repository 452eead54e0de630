// Generated from schemas/ by `npm run generate`. Do not edit.
import type { ApiObjectMetadata, GroupVersionKind } from 'cdk8s';
import type { Construct } from 'constructs';
import { type KindShape, KubeObject, manifestOf } from '../src/core/kube-object';

const ExternalSecretShape: KindShape = {"apiVersion":"external-secrets.io/v1","kind":"ExternalSecret","namespaced":true};


/**
 * Has the External Secrets Operator keep a Secret in step with a store.
 */
export class ExternalSecret extends KubeObject {
  /**
   * Returns the apiVersion and kind for "ExternalSecret"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'external-secrets.io/v1',
    kind: 'ExternalSecret',
  }

  /**
   * Renders a Kubernetes manifest for "ExternalSecret".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: ExternalSecretProps = {}): any {
    return manifestOf(ExternalSecretShape, props);
  }

  /**
   * Defines a "ExternalSecret" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: ExternalSecretProps = {}) {
    super(scope, id, ExternalSecretShape, props);
  }
}

/**
 * Has the External Secrets Operator keep a Secret in step with a store.
 */
export interface ExternalSecretProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * What to fetch, and where to put it.
   *
   * @default - not set
   */
  readonly spec?: ExternalSecretSpec;

  /**
   * Written by the operator.
   *
   * @default - not set
   */
  readonly status?: any;
}

/**
 * What to fetch, and where to put it.
 */
export interface ExternalSecretSpec {
  /**
   * The values to fetch.
   *
   * @default - not set
   */
  readonly data?: ExternalSecretData[];

  /**
   * How often to fetch again, as a duration such as `1h`.
   *
   * @default - not set
   */
  readonly refreshInterval?: string;

  /**
   * The store to fetch from.
   *
   * @default - not set
   */
  readonly secretStoreRef?: SecretStoreReference;

  /**
   * The Secret to make.
   *
   * @default - not set
   */
  readonly target?: ExternalSecretTarget;
}

/**
 * One key of the Secret.
 */
export interface ExternalSecretData {
  /**
   * Where the store keeps the value.
   */
  readonly remoteRef: RemoteReference;

  /**
   * The key in the Secret.
   */
  readonly secretKey: string;
}

/**
 * The store to fetch from.
 */
export interface SecretStoreReference {
  /**
   * Whether the store is in this namespace or serves the whole cluster.
   *
   * @default - not set
   */
  readonly kind?: StoreKind;

  /**
   * The store's name.
   *
   * @default - not set
   */
  readonly name?: string;
}

/**
 * The Secret to make.
 */
export interface ExternalSecretTarget {
  /**
   * How the Secret comes about. With Orphan it has no owner, and outlives this object.
   *
   * @default - not set
   */
  readonly creationPolicy?: CreationPolicy;

  /**
   * The Secret's name, which is otherwise this object's.
   *
   * @default - not set
   */
  readonly name?: string;

  /**
   * What the Secret has besides the fetched values.
   *
   * @default - not set
   */
  readonly template?: SecretTemplate;
}

/**
 * Where the store keeps the value.
 */
export interface RemoteReference {
  /**
   * The entry's name or path in the store.
   */
  readonly key: string;

  /**
   * The field to take, where the entry has several.
   *
   * @default - not set
   */
  readonly property?: string;

  /**
   * The version of the entry, where the store keeps versions.
   *
   * @default - not set
   */
  readonly version?: string;
}

/**
 * Whether the store is in this namespace or serves the whole cluster.
 */
export enum StoreKind {
  /** SecretStore */
  SECRET_STORE = "SecretStore",
  /** ClusterSecretStore */
  CLUSTER_SECRET_STORE = "ClusterSecretStore",
}

/**
 * How the Secret comes about. With Orphan it has no owner, and outlives this object.
 */
export enum CreationPolicy {
  /** Owner */
  OWNER = "Owner",
  /** Orphan */
  ORPHAN = "Orphan",
  /** Merge */
  MERGE = "Merge",
  /** None */
  NONE = "None",
  /** CreateOrMerge */
  CREATE_OR_MERGE = "CreateOrMerge",
}

/**
 * What the Secret has besides the fetched values.
 */
export interface SecretTemplate {
  /**
   * The Secret's metadata.
   *
   * @default - not set
   */
  readonly metadata?: SecretTemplateMetadata;

  /**
   * The Secret's type.
   *
   * @default - not set
   */
  readonly type?: string;
}

/**
 * The Secret's metadata.
 */
export interface SecretTemplateMetadata {
  /**
   * Its annotations.
   *
   * @default - not set
   */
  readonly annotations?: { [key: string]: string };

  /**
   * Its labels.
   *
   * @default - not set
   */
  readonly labels?: { [key: string]: string };
}
