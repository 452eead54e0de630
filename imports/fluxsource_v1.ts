// Generated from schemas/ by `npm run generate`. Do not edit.
import type { ApiObjectMetadata, GroupVersionKind } from 'cdk8s';
import type { Construct } from 'constructs';
import { type KindShape, KubeObject, manifestOf } from '../src/core/kube-object';

const GitRepositoryShape: KindShape = {"apiVersion":"source.toolkit.fluxcd.io/v1","kind":"GitRepository","namespaced":true};
const OCIRepositoryShape: KindShape = {"apiVersion":"source.toolkit.fluxcd.io/v1","kind":"OCIRepository","namespaced":true};


/**
 * A Git repository that Flux fetches.
 */
export class GitRepository extends KubeObject {
  /**
   * Returns the apiVersion and kind for "GitRepository"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'source.toolkit.fluxcd.io/v1',
    kind: 'GitRepository',
  }

  /**
   * Renders a Kubernetes manifest for "GitRepository".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: GitRepositoryProps = {}): any {
    return manifestOf(GitRepositoryShape, props);
  }

  /**
   * Defines a "GitRepository" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: GitRepositoryProps = {}) {
    super(scope, id, GitRepositoryShape, props);
  }
}

/**
 * An artifact that Flux pulls from a registry.
 */
export class OciRepository extends KubeObject {
  /**
   * Returns the apiVersion and kind for "OciRepository"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'source.toolkit.fluxcd.io/v1',
    kind: 'OCIRepository',
  }

  /**
   * Renders a Kubernetes manifest for "OciRepository".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: OciRepositoryProps = {}): any {
    return manifestOf(OCIRepositoryShape, props);
  }

  /**
   * Defines a "OciRepository" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: OciRepositoryProps = {}) {
    super(scope, id, OCIRepositoryShape, props);
  }
}

/**
 * A Git repository that Flux fetches.
 */
export interface GitRepositoryProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * What is fetched.
   *
   * @default - not set
   */
  readonly spec?: GitRepositorySpec;

  /**
   * Written by the controller.
   *
   * @default - not set
   */
  readonly status?: any;
}

/**
 * An artifact that Flux pulls from a registry.
 */
export interface OciRepositoryProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * What is fetched.
   *
   * @default - not set
   */
  readonly spec?: OciRepositorySpec;

  /**
   * Written by the controller.
   *
   * @default - not set
   */
  readonly status?: any;
}

/**
 * What is fetched.
 */
export interface GitRepositorySpec {
  /**
   * How often the repository is polled.
   */
  readonly interval: string;

  /**
   * The revision to follow.
   *
   * @default - not set
   */
  readonly ref?: GitRepositoryRef;

  /**
   * The Secret with the credentials.
   *
   * @default - not set
   */
  readonly secretRef?: LocalSecretReference;

  /**
   * The repository's address.
   */
  readonly url: string;
}

/**
 * What is fetched.
 */
export interface OciRepositorySpec {
  /**
   * How often the repository is polled.
   */
  readonly interval: string;

  /**
   * The revision to follow.
   *
   * @default - not set
   */
  readonly ref?: OciRepositoryRef;

  /**
   * The Secret with the credentials.
   *
   * @default - not set
   */
  readonly secretRef?: LocalSecretReference;

  /**
   * The repository's address.
   */
  readonly url: string;
}

/**
 * The revision to follow.
 */
export interface GitRepositoryRef {
  /**
   * A branch.
   *
   * @default - not set
   */
  readonly branch?: string;

  /**
   * A commit, which wins over every other field.
   *
   * @default - not set
   */
  readonly commit?: string;

  /**
   * A range, of which the highest tag is taken.
   *
   * @default - not set
   */
  readonly semver?: string;

  /**
   * A tag.
   *
   * @default - not set
   */
  readonly tag?: string;
}

/**
 * The Secret with the credentials.
 */
export interface LocalSecretReference {
  /**
   * Its name.
   */
  readonly name: string;
}

/**
 * The revision to follow.
 */
export interface OciRepositoryRef {
  /**
   * A digest, which wins over every other field.
   *
   * @default - not set
   */
  readonly digest?: string;

  /**
   * A range, of which the highest tag is taken.
   *
   * @default - not set
   */
  readonly semver?: string;

  /**
   * A tag.
   *
   * @default - not set
   */
  readonly tag?: string;
}
