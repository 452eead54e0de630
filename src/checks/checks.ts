import type { IConstruct } from 'constructs';
import { provide } from '../core/notes';
import { claimApp } from '../core/one-copy';
import { noteUnknownProps, struct, text, within } from '../core/prop-shape';
import type { ObjectRef } from '../manifests/manifest';
import { entryOf } from '../support/maps';
import { UserError } from '../support/user-error';
import { settingsOf } from './app-settings';
import { checkApp } from './check-app';
import type { Finding, IRule } from './rule';
import { problemWithRule } from './user-rule';
import { validateOnChange } from './validation';

const refShape = struct<ObjectRef>({ apiVersion: text, kind: text, namespace: text, name: text });

/**
 * The checks that run on the whole app before it is written.
 */
export class Checks {
  /**
   * The checks as seen from a scope. Every construct of this library turns them on for its app; so does this call.
   */
  public static of(scope: IConstruct): Checks {
    if (!scope?.node) throw new UserError('Checks.of needs a construct, such as the app.');
    claimApp(scope);
    const { root } = scope.node;
    const settings = settingsOf(root);
    if (!settings.runner) {
      settings.runner = 'validation';
      root.node.addValidation({ validate: validateOnChange(root) });
    }
    return new Checks(scope);
  }

  private constructor(private readonly scope: IConstruct) {}

  /**
   * Checks the whole app as it stands and returns the findings, without printing them or failing on an error.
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
    if (typeof ruleId !== 'string') throw this.refusal('suppress takes one rule id at a time.');
    if (typeof reason !== 'string' || !reason.trim()) {
      throw this.refusal(`suppressing ${ruleId} needs a reason, which tells reviewers why the finding is acceptable.`);
    }
    const settings = settingsOf(this.scope.node.root);
    entryOf(settings.suppressions, this.scope, () => new Map()).set(ruleId, reason);
    settings.revision++;
  }

  /**
   * Says that an object is already on this scope's cluster, so that references to it resolve.
   */
  public assumeExists(ref: ObjectRef): void {
    const { apiVersion, kind, name, namespace } = ref;
    if (!apiVersion || !kind || !name) throw this.refusal('assumeExists needs an apiVersion, a kind and a name.');
    noteUnknownProps(
      this.scope,
      within('assumeExists', () => refShape(ref, 'ref')),
    );
    const json = { apiVersion, kind, metadata: { name, ...(namespace && { namespace }) } };
    provide(this.scope, { objects: () => [{ json, originOf: () => this.scope.node.path }] });
  }

  /**
   * Adds a rule of your own. It reads the whole app, and its findings count for the objects in this scope.
   */
  public addRule(rule: IRule): void {
    const problem = problemWithRule(rule);
    if (problem) throw this.refusal(problem);
    const settings = settingsOf(this.scope.node.root);
    entryOf(settings.rules, rule, () => new Set()).add(this.scope);
    settings.revision++;
  }

  private refusal(problem: string): Error {
    return new UserError(`${this.scope.node.path || 'The app'}: ${problem}`);
  }
}
