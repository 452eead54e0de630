// Generated from schemas/ by `npm run generate`. Do not edit.
import type { ApiObjectMetadata, GroupVersionKind } from 'cdk8s';
import type { Construct } from 'constructs';
import { type KindShape, KubeObject, manifestOf } from '../src/core/kube-object';

const RoleShape: KindShape = {"apiVersion":"rbac.authorization.k8s.io/v1","kind":"Role","namespaced":true,"wireNames":{"rules":{"below":{"nonResourceUrls":{"as":"nonResourceURLs"}}}}};
const ClusterRoleShape: KindShape = {"apiVersion":"rbac.authorization.k8s.io/v1","kind":"ClusterRole","namespaced":false,"wireNames":{"rules":{"below":{"nonResourceUrls":{"as":"nonResourceURLs"}}}}};
const RoleBindingShape: KindShape = {"apiVersion":"rbac.authorization.k8s.io/v1","kind":"RoleBinding","namespaced":true};
const ClusterRoleBindingShape: KindShape = {"apiVersion":"rbac.authorization.k8s.io/v1","kind":"ClusterRoleBinding","namespaced":false};


/**
 * Permissions within one namespace.
 */
export class Role extends KubeObject {
  /**
   * Returns the apiVersion and kind for "Role"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'Role',
  }

  /**
   * Renders a Kubernetes manifest for "Role".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: RoleProps = {}): any {
    return manifestOf(RoleShape, props);
  }

  /**
   * Defines a "Role" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: RoleProps = {}) {
    super(scope, id, RoleShape, props);
  }
}

/**
 * Permissions that can be granted in one namespace or in all.
 */
export class ClusterRole extends KubeObject {
  /**
   * Returns the apiVersion and kind for "ClusterRole"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
  }

  /**
   * Renders a Kubernetes manifest for "ClusterRole".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: ClusterRoleProps = {}): any {
    return manifestOf(ClusterRoleShape, props);
  }

  /**
   * Defines a "ClusterRole" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: ClusterRoleProps = {}) {
    super(scope, id, ClusterRoleShape, props);
  }
}

/**
 * Grants a role within one namespace.
 */
export class RoleBinding extends KubeObject {
  /**
   * Returns the apiVersion and kind for "RoleBinding"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'RoleBinding',
  }

  /**
   * Renders a Kubernetes manifest for "RoleBinding".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: RoleBindingProps): any {
    return manifestOf(RoleBindingShape, props);
  }

  /**
   * Defines a "RoleBinding" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: RoleBindingProps) {
    super(scope, id, RoleBindingShape, props);
  }
}

/**
 * Grants a cluster role everywhere.
 */
export class ClusterRoleBinding extends KubeObject {
  /**
   * Returns the apiVersion and kind for "ClusterRoleBinding"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRoleBinding',
  }

  /**
   * Renders a Kubernetes manifest for "ClusterRoleBinding".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: ClusterRoleBindingProps): any {
    return manifestOf(ClusterRoleBindingShape, props);
  }

  /**
   * Defines a "ClusterRoleBinding" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: ClusterRoleBindingProps) {
    super(scope, id, ClusterRoleBindingShape, props);
  }
}

/**
 * Permissions within one namespace.
 */
export interface RoleProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * What the role allows. Nothing here can forbid.
   *
   * @default - not set
   */
  readonly rules?: PolicyRule[];
}

/**
 * Permissions that can be granted in one namespace or in all.
 */
export interface ClusterRoleProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * Has a controller fill `rules` from other cluster roles.
   *
   * @default - not set
   */
  readonly aggregationRule?: AggregationRule;

  /**
   * What the role allows. Nothing here can forbid.
   *
   * @default - not set
   */
  readonly rules?: PolicyRule[];
}

/**
 * Grants a role within one namespace.
 */
export interface RoleBindingProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * The role to grant. It cannot change once the binding exists.
   */
  readonly roleRef: RoleRef;

  /**
   * Who gets the role.
   *
   * @default - not set
   */
  readonly subjects?: Subject[];
}

/**
 * Grants a cluster role everywhere.
 */
export interface ClusterRoleBindingProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * The role to grant. It cannot change once the binding exists.
   */
  readonly roleRef: RoleRef;

  /**
   * Who gets the role.
   *
   * @default - not set
   */
  readonly subjects?: Subject[];
}

/**
 * Allows some verbs on resources, or on URLs.
 */
export interface PolicyRule {
  /**
   * The groups of the resources: an empty string for the core group, `*` for all.
   *
   * @default - not set
   */
  readonly apiGroups?: string[];

  /**
   * Paths such as `/healthz`, in a ClusterRole and in a rule without resources.
   *
   * @default - not set
   */
  readonly nonResourceUrls?: string[];

  /**
   * Narrows the rule to the objects with these names.
   *
   * @default - not set
   */
  readonly resourceNames?: string[];

  /**
   * Plural names such as `pods` or `pods/log`, or `*` for all.
   *
   * @default - not set
   */
  readonly resources?: string[];

  /**
   * Actions such as `get` and `create`, or `*` for all.
   */
  readonly verbs: string[];
}

/**
 * Has a controller fill `rules` from other cluster roles.
 */
export interface AggregationRule {
  /**
   * A role that matches any of these is included.
   *
   * @default - not set
   */
  readonly clusterRoleSelectors?: LabelSelector[];
}

/**
 * The role to grant. It cannot change once the binding exists.
 */
export interface RoleRef {
  /**
   * Always `rbac.authorization.k8s.io`, which the server fills in.
   *
   * @default - not set
   */
  readonly apiGroup?: string;

  /**
   * Role or ClusterRole.
   */
  readonly kind: string;

  /**
   * The name of the role.
   */
  readonly name: string;
}

/**
 * A user, a group or a service account.
 */
export interface Subject {
  /**
   * Empty for a ServiceAccount, else `rbac.authorization.k8s.io`. The server fills it in.
   *
   * @default - not set
   */
  readonly apiGroup?: string;

  /**
   * ServiceAccount, User or Group.
   */
  readonly kind: string;

  /**
   * The name of the account, user or group.
   */
  readonly name: string;

  /**
   * The namespace of a ServiceAccount.
   *
   * @default - not set
   */
  readonly namespace?: string;
}

/**
 * Picks roles.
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
