import type { IConstruct } from 'constructs';
import type { SourcedObject } from '../files/object-reader';
import { type GroupKind, type ObjectType, typeOf } from '../kubernetes/kinds';
import { valueAt } from '../support/fields';
import { isObject, type JsonObject, textOf } from '../support/json';
import type { Route } from './layout';
import type { Target } from './target';

/**
 * Names an object on a cluster.
 */
export interface ObjectRef {
  /**
   * The group and version, such as `cluster.x-k8s.io/v1beta1`. An object is the same one in every version.
   */
  readonly apiVersion: string;

  /**
   * The kind, such as `Cluster`.
   */
  readonly kind: string;

  /**
   * The namespace.
   *
   * @default - none for a cluster-scoped kind, else `default`
   */
  readonly namespace?: string;

  /**
   * The name.
   */
  readonly name: string;
}

/** A synthesized tree, on disk or about to be written. */
export interface SourceTree {
  readonly folder: string;
  readonly record: {
    readonly files: readonly { readonly path: string }[];
    readonly upgrades?: readonly { readonly object: string; readonly from: string }[];
  };
  /** The text of a file, by its path below the folder. */
  readonly read: (path: string) => string;
}

/** What a manifest is made from. */
export interface ManifestSource extends SourcedObject {
  readonly target: Target;
  /** The ApiObject that wrote it, or the scope that provides it. */
  readonly construct?: IConstruct;
  /** The cluster that the object helps to create, when it is a stack's own. */
  readonly creates?: string;
  /** The file that holds it. */
  readonly file?: string;
  /** The synthesized tree that the file is part of. */
  readonly tree?: SourceTree;
  /** How it reaches its cluster, if it is in a repository's folder. */
  readonly route?: Route;
  readonly provided?: boolean;
  /** The written object that brings a provided one about. */
  readonly providedBy?: Manifest;
  /** One of a delivery's own objects, as it was before the user's patches. */
  readonly unpatched?: JsonObject;
}

/** The key of an object within one cluster. */
export function identityOf(kind: GroupKind, namespace: string | undefined, name: string): string {
  return `${kind} ${namespace ?? ''}/${name}`;
}

/** An object as messages name it: `Cluster default/prod`. */
export function describeObject({ kind, namespace, name }: Omit<ObjectRef, 'apiVersion'>): string {
  return `${kind} ${namespace ? `${namespace}/` : ''}${name}`;
}

/** The namespace that an object lands in. kubectl puts a namespaced one that names none in `default`. */
function effectiveNamespace({ namespaced }: ObjectType, written: string | undefined): string | undefined {
  if (namespaced === false) return undefined;
  return written || (namespaced ? 'default' : undefined);
}

/**
 * One Kubernetes object as it will be applied, after every patch.
 */
export class Manifest {
  /** @internal */
  public static _from(source: ManifestSource): Manifest {
    return new Manifest(source);
  }

  /**
   * The group and version, such as `cluster.x-k8s.io/v1beta1`.
   */
  public readonly apiVersion: string;

  /**
   * The kind, such as `Cluster`.
   */
  public readonly kind: string;

  /**
   * The kind across its versions, as kubectl writes it: `Secret`, `Cluster.cluster.x-k8s.io`.
   */
  public readonly groupKind: string;

  /**
   * The namespace that the object lands in, or none when it is cluster-scoped.
   */
  public readonly namespace?: string;

  /**
   * The name.
   */
  public readonly name: string;

  /**
   * The whole object. Do not change it.
   */
  public readonly json: Record<string, unknown>;

  /**
   * The cluster that the object is applied to.
   */
  public readonly target: Target;

  /**
   * Whether the object will exist without being written, like those that an operator's bundle installs.
   */
  public readonly provided: boolean;

  /** @internal */
  public readonly _source: ManifestSource;

  /** @internal */
  public readonly _type: ObjectType;

  private constructor(input: unknown) {
    const source = input as ManifestSource;
    const json: JsonObject = source.json;
    const { name, namespace } = isObject(json.metadata) ? json.metadata : ({} as JsonObject);
    this.apiVersion = textOf(json.apiVersion) ?? '';
    this.kind = textOf(json.kind) ?? '';
    this._type = typeOf(this.apiVersion, this.kind);
    this.groupKind = this._type.groupKind;
    this.namespace = effectiveNamespace(this._type, textOf(namespace));
    this.name = textOf(name) ?? '';
    this.json = json;
    this.target = source.target;
    this.provided = source.provided ?? false;
    this._source = source;
  }

  /** @internal */
  public get _identity(): string {
    return identityOf(this.groupKind, this.namespace, this.name);
  }

  /**
   * The value of a field such as `spec.hosts[0].address` or `metadata.labels["example.com/rack"]`, if it is set.
   */
  public valueAt(field: string): unknown {
    return valueAt(this.json, field);
  }

  /**
   * Where the object, or one of its fields, comes from: a construct path, or a file and line.
   */
  public originOf(field?: string): string {
    return this._source.originOf(field);
  }
}

export function refOf({ apiVersion, kind, namespace, name }: Manifest): ObjectRef {
  return { apiVersion, kind, namespace, name };
}
