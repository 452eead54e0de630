import type { IConstruct } from 'constructs';
import { collectManifests } from '../manifests/collect';
import type { ObjectRef } from '../manifests/manifest';
import { provide } from '../manifests/notes';
import { derived } from '../manifests/on-first-use';
import { type Report, runRules } from './engine';
import { announce } from './report';
import type { Finding, IRule } from './rule';

const suppressionsOn = derived<IConstruct, Map<string, string>>(() => new Map());
const rulesOf = derived<IConstruct, IRule[]>(() => []);
const watched = new WeakSet<IConstruct>();

/** Runs every rule on a whole app. */
export function checkApp(root: IConstruct): Report {
  return runRules(collectManifests(root), {
    rules: rulesOf(root),
    suppression: (ruleId, object) =>
      object._source.construct?.node.scopes.map((scope) => suppressionsOn(scope).get(ruleId)).find(Boolean),
  });
}

/** For an App that calls `checkApp` itself, so that no validation runs the rules again. */
export function takeOverChecks(root: IConstruct): void {
  watched.add(root);
}

/**
 * The checks that run on the whole app before it is written.
 */
export class Checks {
  /**
   * The checks as seen from a scope. Every construct of this library turns them on for its app; so does this call.
   */
  public static of(scope: IConstruct): Checks {
    const { root } = scope.node;
    if (!watched.has(root)) {
      watched.add(root);
      root.node.addValidation({ validate: () => [announce(checkApp(root)) ?? []].flat() });
    }
    return new Checks(scope);
  }

  private constructor(private readonly scope: IConstruct) {}

  /**
   * Checks the app as it stands and returns the findings, without printing or throwing.
   */
  public run(): Finding[] {
    return [...checkApp(this.scope.node.root).findings];
  }

  /**
   * Turns a rule off for the objects in this scope.
   *
   * @param ruleId the id that its findings show
   * @param reason why the finding is acceptable here
   */
  public suppress(ruleId: string, reason: string): void {
    suppressionsOn(this.scope).set(ruleId, reason);
  }

  /**
   * Says that an object is already on this scope's cluster, so that references to it resolve.
   */
  public assumeExists(ref: ObjectRef): void {
    const json = { apiVersion: ref.apiVersion, kind: ref.kind, metadata: { name: ref.name, namespace: ref.namespace } };
    provide(this.scope, { objects: () => [{ json, originOf: () => this.scope.node.path }] });
  }

  /**
   * Adds a rule of your own.
   */
  public addRule(rule: IRule): void {
    rulesOf(this.scope.node.root).push(rule);
  }
}
