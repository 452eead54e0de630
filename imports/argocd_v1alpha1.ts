// Generated from schemas/ by `npm run generate`. Do not edit.
import type { ApiObjectMetadata, GroupVersionKind } from 'cdk8s';
import type { Construct } from 'constructs';
import { type KindShape, KubeObject, manifestOf } from '../src/core/kube-object';

const ApplicationShape: KindShape = {"apiVersion":"argoproj.io/v1alpha1","kind":"Application","namespaced":true,"wireNames":{"spec":{"below":{"source":{"below":{"repoUrl":{"as":"repoURL"}}}}}}};
const AppProjectShape: KindShape = {"apiVersion":"argoproj.io/v1alpha1","kind":"AppProject","namespaced":true};


/**
 * A folder of a repository that Argo CD keeps applied.
 */
export class Application extends KubeObject {
  /**
   * Returns the apiVersion and kind for "Application"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'Application',
  }

  /**
   * Renders a Kubernetes manifest for "Application".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: ApplicationProps): any {
    return manifestOf(ApplicationShape, props);
  }

  /**
   * Defines a "Application" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: ApplicationProps) {
    super(scope, id, ApplicationShape, props);
  }
}

/**
 * The limits of a group of Applications.
 */
export class AppProject extends KubeObject {
  /**
   * Returns the apiVersion and kind for "AppProject"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'AppProject',
  }

  /**
   * Renders a Kubernetes manifest for "AppProject".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: AppProjectProps): any {
    return manifestOf(AppProjectShape, props);
  }

  /**
   * Defines a "AppProject" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: AppProjectProps) {
    super(scope, id, AppProjectShape, props);
  }
}

/**
 * A folder of a repository that Argo CD keeps applied.
 */
export interface ApplicationProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * The sync that has been asked for.
   *
   * @default - not set
   */
  readonly operation?: any;

  /**
   * What is applied, and how.
   */
  readonly spec: ApplicationSpec;

  /**
   * Written by the controller.
   *
   * @default - not set
   */
  readonly status?: any;
}

/**
 * The limits of a group of Applications.
 */
export interface AppProjectProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * What the Applications may do.
   */
  readonly spec: AppProjectSpec;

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
export interface ApplicationSpec {
  /**
   * Where the objects go.
   */
  readonly destination: Destination;

  /**
   * The AppProject that must allow the source and the destination.
   */
  readonly project: string;

  /**
   * Where the objects come from.
   *
   * @default - not set
   */
  readonly source?: ApplicationSource;

  /**
   * When and how the objects are applied.
   *
   * @default - not set
   */
  readonly syncPolicy?: SyncPolicy;
}

/**
 * What the Applications may do.
 */
export interface AppProjectSpec {
  /**
   * The cluster-scoped kinds that may be applied.
   *
   * @default - not set
   */
  readonly clusterResourceWhitelist?: AllowedKind[];

  /**
   * Where objects may go.
   *
   * @default - not set
   */
  readonly destinations?: Destination[];

  /**
   * The repositories that may be read.
   *
   * @default - not set
   */
  readonly sourceRepos?: string[];
}

/**
 * Where the objects go.
 */
export interface Destination {
  /**
   * The name under which the cluster is registered. Set this or `server`.
   *
   * @default - not set
   */
  readonly name?: string;

  /**
   * The namespace.
   *
   * @default - not set
   */
  readonly namespace?: string;

  /**
   * The address of the cluster's API server.
   *
   * @default - not set
   */
  readonly server?: string;
}

/**
 * Where the objects come from.
 */
export interface ApplicationSource {
  /**
   * How a folder of plain manifests is read.
   *
   * @default - not set
   */
  readonly directory?: ApplicationDirectory;

  /**
   * The folder within the repository.
   *
   * @default - not set
   */
  readonly path?: string;

  /**
   * The repository's address.
   */
  readonly repoUrl: string;

  /**
   * The branch, tag or commit.
   *
   * @default - not set
   */
  readonly targetRevision?: string;
}

/**
 * When and how the objects are applied.
 */
export interface SyncPolicy {
  /**
   * Syncs without being asked.
   *
   * @default - not set
   */
  readonly automated?: AutomatedSync;

  /**
   * What follows a failed sync.
   *
   * @default - not set
   */
  readonly retry?: SyncRetry;

  /**
   * Options such as `ServerSideApply=true`.
   *
   * @default - not set
   */
  readonly syncOptions?: string[];
}

/**
 * A kind, where `*` stands for any.
 */
export interface AllowedKind {
  /**
   * Its group.
   */
  readonly group: string;

  /**
   * Its name.
   */
  readonly kind: string;
}

/**
 * How a folder of plain manifests is read.
 */
export interface ApplicationDirectory {
  /**
   * A pattern that files must match.
   *
   * @default - not set
   */
  readonly include?: string;

  /**
   * Whether subfolders are read too.
   *
   * @default - not set
   */
  readonly recurse?: boolean;
}

/**
 * Syncs without being asked.
 */
export interface AutomatedSync {
  /**
   * Whether objects that leave the source are deleted.
   *
   * @default - not set
   */
  readonly prune?: boolean;

  /**
   * Whether changes made on the cluster are undone.
   *
   * @default - not set
   */
  readonly selfHeal?: boolean;
}

/**
 * What follows a failed sync.
 */
export interface SyncRetry {
  /**
   * The pauses between attempts.
   *
   * @default - not set
   */
  readonly backoff?: RetryBackoff;

  /**
   * How many times a failed sync is repeated.
   *
   * @default - not set
   */
  readonly limit?: number;

  /**
   * Whether a retry takes the newest revision instead of the one that failed.
   *
   * @default - not set
   */
  readonly refresh?: boolean;
}

/**
 * The pauses between attempts.
 */
export interface RetryBackoff {
  /**
   * The first pause.
   *
   * @default - not set
   */
  readonly duration?: string;

  /**
   * How much longer each pause is than the one before.
   *
   * @default - not set
   */
  readonly factor?: number;

  /**
   * The longest pause.
   *
   * @default - not set
   */
  readonly maxDuration?: string;
}
