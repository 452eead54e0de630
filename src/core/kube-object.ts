import { ApiObject, type ApiObjectMetadata, type GroupVersionKind, type JsonPatch } from 'cdk8s';
import type { Construct } from 'constructs';
import { isObject, type JsonObject } from '../support/json';
import { placed, UserError } from '../support/user-error';
import { claimApp } from './one-copy';
import { narrowInstanceOf } from './own-class';
import { applyPatches } from './patch';
import { resolved } from './resolved';
import { toWire, type WireNames } from './wire-json';

export type { WireNames };

/** What the base class must know about a kind. */
export interface KindShape extends GroupVersionKind {
  readonly namespaced: boolean;
  readonly wireNames?: WireNames;
}

/** The props of any L1. */
export interface KubeObjectProps {
  readonly metadata?: ApiObjectMetadata;
}

/** One getter for all, so that the objects keep sharing their hidden class. */
const RENDERED_NAME = {
  get(this: KubeObject): string {
    return this.toJson().metadata.name;
  },
};

/** Stands for the call of `renderingOnce` that is under way. */
let rendering: symbol | undefined;

/** Runs `work` with each object rendered at most once, however often its content-derived name is asked for. */
export function renderingOnce<T>(work: () => T): T {
  const outer = rendering;
  rendering ??= Symbol();
  try {
    return work();
  } finally {
    rendering = outer;
  }
}

/** The JSON of an object that is not a construct, such as an item of a List. */
export function manifestOf(shape: KindShape, props: KubeObjectProps): JsonObject {
  return inReadingOrder(
    { apiVersion: shape.apiVersion, kind: shape.kind },
    toWire(props, shape.wireNames) as JsonObject,
  );
}

/**
 * The base of every L1. Unlike a stock generated class it keeps unknown fields, applies patches to the final JSON,
 * takes its id as its default name, and leaves the chart's namespace off a cluster-scoped object.
 *
 * @internal
 */
export class KubeObject extends ApiObject {
  private readonly shape: KindShape;
  private readonly body: JsonObject;
  private wirePatches?: JsonPatch[];
  private naming?: (json: JsonObject) => string;
  private rendered?: JsonObject;
  private renderedIn?: symbol;

  constructor(scope: Construct, id: string, shape: KindShape, props: KubeObjectProps) {
    const { metadata } = props;
    super(scope, id, {
      apiVersion: shape.apiVersion,
      kind: shape.kind,
      metadata: metadata?.name ? metadata : { ...metadata, name: metadata?.name ?? id },
    });
    claimApp(this);
    this.shape = shape;
    this.body = { ...props };
    this.body.metadata = undefined;
    if (!shape.namespaced) Object.assign(this.metadata, { namespace: metadata?.namespace });
  }

  /**
   * Patches the object as it is written: paths use wire names, and can add fields that no schema knows.
   */
  public override addJsonPatch(...ops: JsonPatch[]): void {
    if (!ops.every((op) => typeof op === 'object' && op !== null && '_toJson' in op)) {
      throw new UserError(
        `${this.node.path}: make each patch with JsonPatch.add(), .replace(), .remove() or their like.`,
      );
    }
    (this.wirePatches ??= []).push(...ops);
  }

  /**
   * Renders the object to Kubernetes JSON.
   */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- the signature is ApiObject's
  public override toJson(): any {
    if (rendering && this.renderedIn === rendering) return this.rendered;
    try {
      this.rendered = this.render();
      this.renderedIn = rendering;
      return this.rendered;
    } catch (error) {
      throw placed(this.node.path, error);
    }
  }

  /**
   * Makes the name a function of the patched JSON, unless a patch sets the name itself.
   *
   * @internal
   */
  public _nameByContent(naming: (json: JsonObject) => string): void {
    this.naming = naming;
    Object.defineProperty(this, 'name', RENDERED_NAME);
  }

  /**
   * The JSON before patches.
   *
   * @internal
   */
  protected _unpatched(): JsonObject {
    const body = toWire(resolved(this, this.body), this.shape.wireNames);
    // Its `toJson` offers the resolvers each key without the `metadata` before it, and cdk8s then offers them with it.
    const metadata = resolved(this, this.metadata.toJson(), ['metadata']);
    return Object.assign({ apiVersion: this.apiVersion, kind: this.kind, metadata }, body);
  }

  private render(): JsonObject {
    let json = this._unpatched();
    if (this.wirePatches?.length) json = inReadingOrder({}, applyPatches(json, this.wirePatches));
    if (this.naming && isObject(json.metadata) && json.metadata.name === this.metadata.name) {
      json.metadata.name = this.naming(json);
    }
    return json;
  }
}

narrowInstanceOf(KubeObject);

function inReadingOrder(type: JsonObject, json: JsonObject): JsonObject {
  const { apiVersion, kind, metadata, ...rest } = { ...json, ...type };
  return { apiVersion, kind, ...(metadata !== undefined && { metadata }), ...rest };
}
