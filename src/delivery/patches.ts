import type { JsonPatch } from 'cdk8s';
import { applyPatches } from '../core/patch';
import { having, listOf, struct, text, within } from '../core/prop-shape';
import { toWire } from '../core/wire-json';
import { textAt } from '../support/fields';
import type { JsonObject } from '../support/json';
import { nearest } from '../support/nearest';
import { UserError } from '../support/user-error';
import { listed } from '../support/wording';

/**
 * Changes some of the Flux or Argo CD objects that a delivery writes. A patch that matches none is an error.
 */
export interface DeliveryPatch {
  /**
   * Their kind: `Kustomization`, `GitRepository`, `OCIRepository`, `Application` or `AppProject`.
   */
  readonly kind: string;

  /**
   * The name of one object.
   *
   * @default - any name
   */
  readonly name?: string;

  /**
   * The cluster that they create or deliver to. A source, a project and the first Kustomization or Application belong
   * to the cluster that runs the tool.
   *
   * @default - any cluster
   */
  readonly cluster?: string;

  /**
   * What to change in each. The name, the namespace and the kind must stay.
   */
  readonly operations: JsonPatch[];
}

export const patchesShape = listOf(
  struct<DeliveryPatch>(
    {
      kind: text,
      name: text,
      cluster: text,
      operations: listOf(having('_toJson', 'made by JsonPatch.add() or its like')),
    },
    'kind',
    'operations',
  ),
);

/** A Flux or Argo CD object that a delivery writes. */
export interface OwnObject {
  readonly json: JsonObject;
  readonly unpatched: JsonObject;
  /** The cluster that it is applied to. */
  readonly target: string;
  /** The patches that changed it, as a finding names them. */
  readonly patchedBy?: string;
}

const SELECTORS = ['kind', 'cluster', 'name'] as const;
type Selectable = Readonly<Record<(typeof SELECTORS)[number], string>>;

const identityOf = (json: JsonObject): string =>
  ['kind', 'metadata.namespace', 'metadata.name'].map((field) => textAt(json, field)).join(' ');

/** Applies one delivery's patches, and notes each of its objects in `written`. */
export class Patcher {
  private readonly seen: Selectable[] = [];

  constructor(
    private readonly factory: string,
    private readonly patches: readonly DeliveryPatch[],
    private readonly written: OwnObject[],
  ) {}

  public patched(object: object, target: string, cluster: string): JsonObject {
    let json = object as JsonObject;
    if (this.patches.length === 0) return json;
    const identity = identityOf(json);
    const subject = { kind: json.kind as string, name: textAt(json, 'metadata.name') ?? '', cluster };
    this.seen.push(subject);
    const used = this.patches.flatMap((patch, index) => {
      if (!SELECTORS.every((key) => fits(patch, subject, key))) return [];
      within(`${this.placeOf([index])}, on ${subject.kind} ${subject.name}`, () => {
        json = applyPatches(toWire(json) as JsonObject, patch.operations);
        if (identityOf(json) !== identity) {
          throw new UserError(
            "others refer to its kind, name and namespace. Set the delivery's name or namespace instead.",
          );
        }
      });
      return index;
    });
    const patchedBy = used.length > 0 ? this.placeOf(used) : undefined;
    this.written.push({ json, unpatched: object as JsonObject, target, patchedBy });
    return json;
  }

  /** Throws for a patch that matched nothing, and names the first of its selectors that left no object. */
  public finish(): void {
    this.patches.forEach((patch, index) => {
      let left = this.seen;
      if (left.length === 0) {
        const advice = "The objects that create a stack follow its management cluster's delivery.";
        throw new UserError(
          `${this.placeOf([index])} matches no object, since this delivery has nothing to apply. ${advice}`,
        );
      }
      for (const key of SELECTORS) {
        const values = [...new Set(left.map((each) => each[key]))];
        left = left.filter((each) => fits(patch, each, key));
        if (left.length > 0) continue;
        const meant = nearest(patch[key] ?? '', values);
        const advice = meant ? `Did you mean ${meant}?` : `It could be ${listed(values, 8, 'or')}.`;
        throw new UserError(`${this.placeOf([index])} matches no object, for its ${key} ${patch[key]}. ${advice}`);
      }
    });
  }

  private placeOf(indexes: readonly number[]): string {
    return `Delivery.${this.factory}() patches[${indexes.join(', ')}]`;
  }
}

function fits(patch: DeliveryPatch, subject: Selectable, key: keyof Selectable): boolean {
  return patch[key] === undefined || patch[key] === subject[key];
}
