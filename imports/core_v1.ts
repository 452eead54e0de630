// Generated from schemas/ by `npm run generate`. Do not edit.
import type { ApiObjectMetadata, GroupVersionKind } from 'cdk8s';
import type { Construct } from 'constructs';
import { type KindShape, KubeObject, manifestOf } from '../src/core/kube-object';

const NamespaceShape: KindShape = {"apiVersion":"v1","kind":"Namespace","namespaced":false};
const ServiceAccountShape: KindShape = {"apiVersion":"v1","kind":"ServiceAccount","namespaced":true};
const ConfigMapShape: KindShape = {"apiVersion":"v1","kind":"ConfigMap","namespaced":true};
const SecretShape: KindShape = {"apiVersion":"v1","kind":"Secret","namespaced":true};


/**
 * A scope for names. Deleting it deletes everything in it.
 */
export class Namespace extends KubeObject {
  /**
   * Returns the apiVersion and kind for "Namespace"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'v1',
    kind: 'Namespace',
  }

  /**
   * Renders a Kubernetes manifest for "Namespace".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: NamespaceProps = {}): any {
    return manifestOf(NamespaceShape, props);
  }

  /**
   * Defines a "Namespace" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: NamespaceProps = {}) {
    super(scope, id, NamespaceShape, props);
  }
}

/**
 * An identity for pods and controllers.
 */
export class ServiceAccount extends KubeObject {
  /**
   * Returns the apiVersion and kind for "ServiceAccount"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'v1',
    kind: 'ServiceAccount',
  }

  /**
   * Renders a Kubernetes manifest for "ServiceAccount".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: ServiceAccountProps = {}): any {
    return manifestOf(ServiceAccountShape, props);
  }

  /**
   * Defines a "ServiceAccount" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: ServiceAccountProps = {}) {
    super(scope, id, ServiceAccountShape, props);
  }
}

/**
 * Named pieces of configuration, 1 MiB in all.
 */
export class ConfigMap extends KubeObject {
  /**
   * Returns the apiVersion and kind for "ConfigMap"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'v1',
    kind: 'ConfigMap',
  }

  /**
   * Renders a Kubernetes manifest for "ConfigMap".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: ConfigMapProps = {}): any {
    return manifestOf(ConfigMapShape, props);
  }

  /**
   * Defines a "ConfigMap" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: ConfigMapProps = {}) {
    super(scope, id, ConfigMapShape, props);
  }
}

/**
 * Named confidential values, 1 MiB in all. Base64 does not protect them.
 */
export class Secret extends KubeObject {
  /**
   * Returns the apiVersion and kind for "Secret"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'v1',
    kind: 'Secret',
  }

  /**
   * Renders a Kubernetes manifest for "Secret".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: SecretProps = {}): any {
    return manifestOf(SecretShape, props);
  }

  /**
   * Defines a "Secret" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: SecretProps = {}) {
    super(scope, id, SecretShape, props);
  }
}

/**
 * A scope for names. Deleting it deletes everything in it.
 */
export interface NamespaceProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * How the namespace is removed.
   *
   * @default - not set
   */
  readonly spec?: NamespaceSpec;

  /**
   * Written by the server.
   *
   * @default - not set
   */
  readonly status?: any;
}

/**
 * An identity for pods and controllers.
 */
export interface ServiceAccountProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * Whether pods that run as this account get its token by default.
   *
   * @default - not set
   */
  readonly automountServiceAccountToken?: boolean;

  /**
   * Registry credentials for the pods that run as this account.
   *
   * @default - not set
   */
  readonly imagePullSecrets?: LocalObjectReference[];

  /**
   * Secrets that belong to this account.
   *
   * @default - not set
   */
  readonly secrets?: ObjectReference[];
}

/**
 * Named pieces of configuration, 1 MiB in all.
 */
export interface ConfigMapProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * Values that are not text, in base64.
   *
   * @default - not set
   */
  readonly binaryData?: { [key: string]: string };

  /**
   * Text values.
   *
   * @default - not set
   */
  readonly data?: { [key: string]: string };

  /**
   * Whether the server refuses every later change to the data.
   *
   * @default - not set
   */
  readonly immutable?: boolean;
}

/**
 * Named confidential values, 1 MiB in all. Base64 does not protect them.
 */
export interface SecretProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * Values in base64.
   *
   * @default - not set
   */
  readonly data?: { [key: string]: string };

  /**
   * Whether the server refuses every later change to the data.
   *
   * @default - not set
   */
  readonly immutable?: boolean;

  /**
   * Values as text, which the server moves into `data`.
   *
   * @default - not set
   */
  readonly stringData?: { [key: string]: string };

  /**
   * What the values are for, which decides the keys that must be present.
   *
   * @default - not set
   */
  readonly type?: string;
}

/**
 * How the namespace is removed.
 */
export interface NamespaceSpec {
  /**
   * What must finish before the namespace disappears.
   *
   * @default - not set
   */
  readonly finalizers?: string[];
}

/**
 * Names an object in the same namespace.
 */
export interface LocalObjectReference {
  /**
   * Its name.
   *
   * @default - not set
   */
  readonly name?: string;
}

/**
 * Names another object.
 */
export interface ObjectReference {
  /**
   * The group and version of the object.
   *
   * @default - not set
   */
  readonly apiVersion?: string;

  /**
   * A part of the object, when not all of it is meant.
   *
   * @default - not set
   */
  readonly fieldPath?: string;

  /**
   * The kind of the object.
   *
   * @default - not set
   */
  readonly kind?: string;

  /**
   * The name of the object.
   *
   * @default - not set
   */
  readonly name?: string;

  /**
   * The namespace of the object.
   *
   * @default - not set
   */
  readonly namespace?: string;

  /**
   * One stored version of the object.
   *
   * @default - not set
   */
  readonly resourceVersion?: string;

  /**
   * The unique id that the server gave the object.
   *
   * @default - not set
   */
  readonly uid?: string;
}
