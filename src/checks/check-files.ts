import { parseKubernetesVersion } from '../kubernetes/kubernetes-version';
import { UserError } from '../support/user-error';
import { loadManifests } from '../trees/load';
import { type Report, runRules } from './engine';
import type { IRule } from './rule';
import { ruleIdAdvice } from './rule-id-advice';
import { BUILT_IN_RULES } from './rules';
import { problemWithRule, userRule } from './user-rule';

/**
 * Options for `Checks.runOnFiles()`. All but `rules` are options of the `check` command.
 */
export interface CheckFilesOptions {
  /**
   * Rules of your own, to run beside the built-in ones.
   *
   * @default - none
   */
  readonly rules?: IRule[];

  /**
   * Files or folders of objects that are already on every cluster.
   *
   * @default - none
   */
  readonly provided?: string[];

  /**
   * The ids of rules to turn off, except where the program that wrote a tree enforces them.
   *
   * @default - none
   */
  readonly ignore?: string[];

  /**
   * The version of the cluster that gets the objects, such as `1.34`.
   *
   * @default - what a tree's record says, else not known
   */
  readonly kubernetesVersion?: string;
}

/** Runs every rule on files, for the `check` command and for `Checks.runOnFiles`. */
export function checkFiles(paths: readonly string[], options: CheckFilesOptions): Report {
  const { ignore = [], kubernetesVersion } = options;
  const problem = options.rules?.map(problemWithRule).find(Boolean);
  if (problem) throw new UserError(problem);
  const rules = options.rules?.map((rule) => userRule(rule)) ?? [];
  const known = [...BUILT_IN_RULES, ...rules].map(({ id }) => id);
  const unknown = ignore.find((id) => !known.includes(id));
  if (unknown !== undefined) throw new UserError(`no rule has the id "${unknown}". ${ruleIdAdvice(unknown, known)}`);
  if (kubernetesVersion !== undefined && !parseKubernetesVersion(kubernetesVersion)) {
    throw new UserError(`expected a Kubernetes version such as 1.34 or 1.34.3, not "${kubernetesVersion}".`);
  }
  const { manifests, suppression, isEnforced } = loadManifests(paths, options, 'repository');
  return runRules(manifests, {
    rules,
    isEnforced,
    suppression: (id, object) => (ignore.includes(id) ? '--ignore' : suppression(id, object)),
  });
}
