import type { IConstruct } from 'constructs';
import { provide } from '../core/notes';
import { claimApp } from '../core/one-copy';
import {
  having,
  listOf,
  noteUnknownProps,
  refuseMisfit,
  struct,
  text,
  texts,
  versionShape,
  within,
} from '../core/prop-shape';
import type { ObjectRef } from '../manifests/manifest';
import { entryOf } from '../support/maps';
import { UserError } from '../support/user-error';
import { providedObjects } from '../trees/load';
import { settingsOf } from './app-settings';
import { checkApp } from './check-app';
import { checkFiles, type CheckFilesOptions } from './check-files';
import type { Finding, IRule } from './rule';
import { refuseEmpty } from './skipped';
import { problemWithRule } from './user-rule';
import { validateOnChange } from './validation';

const refShape = struct<ObjectRef>({ apiVersion: text, kind: text, namespace: text, name: text });
const filesShape = struct<CheckFilesOptions>({
  rules: listOf(having('check', 'an IRule')),
  provided: texts,
  ignore: texts,
  kubernetesVersion: versionShape,
});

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

  /**
   * Does what the `check` command does, and returns the findings. It prints nothing.
   *
   * @param paths files or folders of YAML or JSON, such as a synthesized tree
   */
  public static runOnFiles(paths: string[], options: CheckFilesOptions = {}): Finding[] {
    refuseMisfit('Checks.runOnFiles', filesShape, options);
    return within('Checks.runOnFiles', () => {
      texts(paths, 'paths');
      if (paths.length === 0) throw new UserError('paths must name a file or a folder.');
      const { manifests, findings } = checkFiles(paths, options);
      // No summary comes with the findings, so an empty list would pass for a clean result.
      refuseEmpty(manifests, paths, 'check');
      return [...findings];
    });
  }

  private constructor(private readonly scope: IConstruct) {}

  /**
   * Checks the whole app as it stands and returns the findings, without printing them or failing on an error.
   */
  public run(): Finding[] {
    return [...checkApp(this.scope.node.root).findings];
  }

  /**
   * Turns a rule off for the objects in this scope. For a shared addon, it must be off for every stack that shares it.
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
   * Makes every finding of a rule an error for the objects in this scope. No suppression holds there, wherever it is
   * made, and `check` on the written tree enforces the rule too.
   *
   * @param ruleId the id that its findings show
   */
  public enforce(ruleId: string): void {
    if (typeof ruleId !== 'string') throw this.refusal('enforce takes one rule id at a time.');
    const settings = settingsOf(this.scope.node.root);
    entryOf(settings.enforced, ruleId, () => new Set()).add(this.scope);
    settings.revision++;
  }

  /**
   * Says that the objects in a file are already on this scope's cluster, as `check --provided` does. On the app it
   * speaks for every cluster. They satisfy references, and their CRDs give schemas.
   *
   * @param path a YAML or JSON file, or a folder of them
   */
  public provide(path: string): void {
    if (typeof path !== 'string') throw this.refusal('provide takes one path at a time.');
    const objects = providedObjects([path]);
    provide(this.scope, { objects: () => objects, everywhere: this.scope === this.scope.node.root });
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
   * Adds a rule of your own. It reads the whole app, and its findings count for the objects in this scope. The
   * delivery's own Flux or Argo CD objects are made after the checks, so only `runOnFiles` shows them to a rule.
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
