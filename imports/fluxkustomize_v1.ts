// Generated from schemas/ by `npm run generate`. Do not edit.
import type { ApiObjectMetadata, GroupVersionKind } from 'cdk8s';
import type { Construct } from 'constructs';
import { type KindShape, KubeObject, manifestOf } from '../src/core/kube-object';

const KustomizationShape: KindShape = {"apiVersion":"kustomize.toolkit.fluxcd.io/v1","kind":"Kustomization","namespaced":true};


/**
 * A folder of a source that Flux keeps applied.
 */
export class Kustomization extends KubeObject {
  /**
   * Returns the apiVersion and kind for "Kustomization"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
    kind: 'Kustomization',
  }

  /**
   * Renders a Kubernetes manifest for "Kustomization".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: KustomizationProps = {}): any {
    return manifestOf(KustomizationShape, props);
  }

  /**
   * Defines a "Kustomization" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: KustomizationProps = {}) {
    super(scope, id, KustomizationShape, props);
  }
}

/**
 * A folder of a source that Flux keeps applied.
 */
export interface KustomizationProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * What is applied, and how.
   *
   * @default - not set
   */
  readonly spec?: KustomizationSpec;

  /**
   * Written by the controller.
   *
   * @default - not set
   */
  readonly status?: any;
}

/**
 * What is applied, and how.
 */
export interface KustomizationSpec {
  /**
   * How encrypted files are opened.
   *
   * @default - not set
   */
  readonly decryption?: KustomizationDecryption;

  /**
   * What becomes of the objects when the Kustomization is deleted.
   *
   * @default - not set
   */
  readonly deletionPolicy?: DeletionPolicy;

  /**
   * The Kustomizations that must be ready first.
   *
   * @default - not set
   */
  readonly dependsOn?: KustomizationDependency[];

  /**
   * How to judge the health of kinds that Flux does not know.
   *
   * @default - not set
   */
  readonly healthCheckExprs?: HealthCheckExpression[];

  /**
   * How often drift is corrected.
   */
  readonly interval: string;

  /**
   * The cluster to apply to, if it is another one.
   *
   * @default - not set
   */
  readonly kubeConfig?: KubeConfigSource;

  /**
   * The folder within the source.
   *
   * @default - not set
   */
  readonly path?: string;

  /**
   * Whether objects that leave the source are deleted.
   */
  readonly prune: boolean;

  /**
   * How soon a failed attempt is repeated.
   *
   * @default - not set
   */
  readonly retryInterval?: string;

  /**
   * Where the files come from.
   */
  readonly sourceRef: SourceReference;

  /**
   * How long applying and waiting may take.
   *
   * @default - not set
   */
  readonly timeout?: string;

  /**
   * Whether the Kustomization is ready only once all its objects are healthy.
   *
   * @default - not set
   */
  readonly wait?: boolean;
}

/**
 * How encrypted files are opened.
 */
export interface KustomizationDecryption {
  /**
   * The format of the files.
   */
  readonly provider: DecryptionProvider;

  /**
   * The Secret with the key.
   *
   * @default - not set
   */
  readonly secretRef?: LocalSecretReference;
}

/**
 * What becomes of the objects when the Kustomization is deleted.
 */
export enum DeletionPolicy {
  /** MirrorPrune */
  MIRROR_PRUNE = "MirrorPrune",
  /** Delete */
  DELETE = "Delete",
  /** WaitForTermination */
  WAIT_FOR_TERMINATION = "WaitForTermination",
  /** Orphan */
  ORPHAN = "Orphan",
}

/**
 * Another Kustomization.
 */
export interface KustomizationDependency {
  /**
   * Its name.
   */
  readonly name: string;

  /**
   * Its namespace, by default the Kustomization's.
   *
   * @default - not set
   */
  readonly namespace?: string;
}

/**
 * CEL expressions over one kind.
 */
export interface HealthCheckExpression {
  /**
   * The kind's API version, of which only the group counts.
   */
  readonly apiVersion: string;

  /**
   * True when the object is healthy.
   */
  readonly current: string;

  /**
   * True when waiting longer is of no use.
   *
   * @default - not set
   */
  readonly failed?: string;

  /**
   * True while the object is still changing.
   *
   * @default - not set
   */
  readonly inProgress?: string;

  /**
   * The kind.
   *
   * @default - not set
   */
  readonly kind?: string;
}

/**
 * The cluster to apply to, if it is another one.
 */
export interface KubeConfigSource {
  /**
   * A Secret in the same namespace that holds a kubeconfig.
   *
   * @default - not set
   */
  readonly secretRef?: KubeConfigSecretReference;
}

/**
 * Where the files come from.
 */
export interface SourceReference {
  /**
   * Its API version.
   *
   * @default - not set
   */
  readonly apiVersion?: string;

  /**
   * Its kind.
   */
  readonly kind: SourceKind;

  /**
   * Its name.
   */
  readonly name: string;

  /**
   * Its namespace, by default the Kustomization's.
   *
   * @default - not set
   */
  readonly namespace?: string;
}

/**
 * The format of the files.
 */
export enum DecryptionProvider {
  /** sops */
  SOPS = "sops",
}

/**
 * The Secret with the key.
 */
export interface LocalSecretReference {
  /**
   * Its name.
   */
  readonly name: string;
}

/**
 * A Secret in the same namespace that holds a kubeconfig.
 */
export interface KubeConfigSecretReference {
  /**
   * The key of the kubeconfig, by default `value` or `value.yaml`.
   *
   * @default - not set
   */
  readonly key?: string;

  /**
   * Its name.
   */
  readonly name: string;
}

/**
 * Its kind.
 */
export enum SourceKind {
  /** OCIRepository */
  OCI_REPOSITORY = "OCIRepository",
  /** GitRepository */
  GIT_REPOSITORY = "GitRepository",
  /** Bucket */
  BUCKET = "Bucket",
  /** ExternalArtifact */
  EXTERNAL_ARTIFACT = "ExternalArtifact",
}
