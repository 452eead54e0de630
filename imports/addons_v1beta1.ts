// Generated from schemas/ by `npm run generate`. Do not edit.
import type { ApiObjectMetadata, GroupVersionKind } from 'cdk8s';
import type { Construct } from 'constructs';
import { type KindShape, KubeObject, manifestOf } from '../src/core/kube-object';

const ClusterResourceSetShape: KindShape = {"apiVersion":"addons.cluster.x-k8s.io/v1beta1","kind":"ClusterResourceSet","namespaced":true};


/**
 * Manifests to apply to new clusters.
 */
export class ClusterResourceSet extends KubeObject {
  /**
   * Returns the apiVersion and kind for "ClusterResourceSet"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'addons.cluster.x-k8s.io/v1beta1',
    kind: 'ClusterResourceSet',
  }

  /**
   * Renders a Kubernetes manifest for "ClusterResourceSet".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: ClusterResourceSetProps = {}): any {
    return manifestOf(ClusterResourceSetShape, props);
  }

  /**
   * Defines a "ClusterResourceSet" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: ClusterResourceSetProps = {}) {
    super(scope, id, ClusterResourceSetShape, props);
  }
}

/**
 * Manifests to apply to new clusters.
 */
export interface ClusterResourceSetProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * What to apply, and where.
   *
   * @default - not set
   */
  readonly spec?: ClusterResourceSetSpec;

  /**
   * Written by the controller.
   *
   * @default - not set
   */
  readonly status?: any;
}

/**
 * What to apply, and where.
 */
export interface ClusterResourceSetSpec {
  /**
   * The Clusters in this namespace to apply to. It must not be empty.
   */
  readonly clusterSelector: LabelSelector;

  /**
   * Where the manifests are.
   *
   * @default - not set
   */
  readonly resources?: ResourceReference[];

  /**
   * Whether later changes are applied too.
   *
   * @default - not set
   */
  readonly strategy?: ResourceSetStrategy;
}

/**
 * The Clusters in this namespace to apply to. It must not be empty.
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
 * An object in the same namespace whose values are manifests.
 */
export interface ResourceReference {
  /**
   * The kind of the object.
   */
  readonly kind: ResourceKind;

  /**
   * The name of the object.
   */
  readonly name: string;
}

/**
 * Whether later changes are applied too.
 */
export enum ResourceSetStrategy {
  /** ApplyOnce */
  APPLY_ONCE = "ApplyOnce",
  /** Reconcile */
  RECONCILE = "Reconcile",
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
 * The kind of the object.
 */
export enum ResourceKind {
  /** Secret */
  SECRET = "Secret",
  /** ConfigMap */
  CONFIG_MAP = "ConfigMap",
}
