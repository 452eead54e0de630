import type { ApiObject } from 'cdk8s';
import type { Construct, IConstruct } from 'constructs';
import type { GroupKind } from '../kubernetes/kinds';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { follow } from '../manifests/references';
import { objectAt } from '../support/fields';
import type { JsonObject } from '../support/json';
import { recordKey } from '../trees/record';
import type { Input } from './input';
import { editsBetween, type Operation } from './json-diff';
import { argumentsOf, patchesForMeaning } from './patches';
import { call, cdk8s, type Code, member, type Variable } from './program/code';
import type { Program } from './program/program';

/** The ways to write an object, from the best to the last resort. */
export type Form = 'L2' | 'L1' | 'include' | 'plain';

/** How an object got into the program. */
export interface Claim {
  readonly form: Form;
  /** Names the form and the object that was tried. For a part of a construct, that is the main object. */
  readonly attempt: string;
  readonly handle: Code;
}

/** One try at a whole program. It records which objects the program writes, and in which form. */
export class Adoption {
  /** By the key of the object. */
  public readonly claims = new Map<string, Claim>();
  /** For each construct, its expression in the program and the attempt that made it. */
  public readonly constructs = new Map<IConstruct, Partial<Claim>>();
  /** The attempts that went wrong, with their errors. The program is void if there are any. */
  public readonly failures = new Map<string, string>();
  public patchCount = 0;
  private current?: Omit<Claim, 'handle'>;

  constructor(
    public readonly program: Program,
    public readonly input: Input,
    /** The objects as the program must write them, and those that it leaves out. */
    public readonly wanted: ManifestSet,
    private readonly ruledOut: ReadonlyMap<string, string>,
  ) {}

  /** Whether an object is still to be written. */
  public isFree(object: Manifest | undefined): object is Manifest {
    return object !== undefined && !this.claims.has(recordKey(object)) && !this.input.omissions.has(recordKey(object));
  }

  public mayTry(object: Manifest, form: Form): boolean {
    return this.isFree(object) && !this.ruledOut.has(`${form} ${recordKey(object)}`);
  }

  /** The object of a kind that another refers to, if it can be a part of the same construct. */
  public partOf(from: Manifest | undefined, kind: GroupKind): Manifest | undefined {
    const part = from && follow(this.wanted, from, kind);
    return this.isFree(part) && part.namespace === from?.namespace ? part : undefined;
  }

  /** Calls `write` to add an object in one form, unless that form failed for it in an earlier try. */
  public attempt<T>(object: Manifest, form: Form, write: () => T): T | undefined {
    if (!this.mayTry(object, form)) return undefined;
    const attempt = `${form} ${recordKey(object)}`;
    this.current = { form, attempt };
    try {
      return write();
    } catch (error) {
      this.failures.set(attempt, (error as Error).message);
      return undefined;
    } finally {
      this.current = undefined;
    }
  }

  /** Adds a statement that makes a construct. */
  public add(code: Code, hint: string): Variable {
    const variable = this.program.add(code, hint);
    this.constructs.set(this.program.valueOf(variable), { ...this.current, handle: variable });
    return variable;
  }

  /** Makes the ApiObject that `handle` names stand for an object, with patches for whatever differs. */
  public claim(handle: Code, object: Manifest): void {
    const built = this.program.valueOf<ApiObject>(handle);
    if (!this.current || this.claims.has(recordKey(object))) return;
    const json: JsonObject = built.toJson();
    if (json.apiVersion !== object.apiVersion) throw new Error(`it would be written as ${json.apiVersion}.`);
    const claim = { ...this.current, handle };
    const patches =
      claim.form === 'L2' ? patchesForMeaning(json, namedAs(json, object)) : editsBetween(json, object.json).flat();
    if (patches.length > 0) this.patch(handle, object, patches);
    this.claims.set(recordKey(object), claim);
    if (!this.constructs.has(built)) this.constructs.set(built, claim);
  }

  /** An id that no child of the scope has yet. */
  public freeId(scope: Code, ...wishes: string[]): string {
    const { node } = this.program.valueOf<Construct>(scope);
    let id = wishes.find((wish) => !node.tryFindChild(wish));
    for (let number = 2; id === undefined || node.tryFindChild(id); number++) id = `${wishes.at(-1)}-${number}`;
    return id;
  }

  private patch(handle: Code, object: Manifest, operations: readonly Operation[]): void {
    const patches = operations.map((operation) => {
      const [path, ...rest] = argumentsOf(operation);
      const name = operation.path.slice(operation.path.lastIndexOf('/') + 1);
      const values = rest.map((value) => this.program.files.withLongTextsOut(value, object.name, name));
      return call(cdk8s(`JsonPatch.${operation.op}`), path, ...values);
    });
    this.program.add(call(member(handle, 'addJsonPatch'), ...patches));
    this.patchCount += patches.length;
  }
}

/**
 * Returns the wanted JSON with the built name and namespace, so that neither is patched. A template's name follows from
 * its spec, and a construct writes the namespace that kubectl would assume.
 */
function namedAs(built: JsonObject, { json }: Manifest): JsonObject {
  const { name, namespace } = objectAt(built, 'metadata') ?? {};
  return { ...json, metadata: { ...objectAt(json, 'metadata'), name, namespace } };
}
