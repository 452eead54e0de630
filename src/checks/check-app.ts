import type { IConstruct } from 'constructs';
import { collectManifests } from '../core/collect';
import { claimApp } from '../core/one-copy';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { isWithin, noteApp, settingsOf } from './app-settings';
import { type Report, runRules } from './engine';
import { userRule } from './user-rule';

/** Runs every rule on a whole app. */
export function checkApp(root: IConstruct, manifests: ManifestSet = collectManifests(root)): Report {
  const { rules, suppressions, enforced } = settingsOf(root);
  const suppression = (ruleId: string, object: Manifest): string | undefined => {
    for (let scope = object._source.construct; scope; scope = scope.node.scope) {
      const reason = suppressions.get(scope)?.get(ruleId);
      if (reason !== undefined) return reason;
    }
    return undefined;
  };
  noteApp(manifests, root);
  return runRules(manifests, {
    rules: [...rules].map(([rule, scopes]) => userRule(rule, scopes)),
    suppression,
    isEnforced: (ruleId, object) => isWithin(object, enforced.get(ruleId)),
  });
}

/** What a tree's record must say for `check` to enforce the same. A rule of the whole app names no object. */
export function enforcementsIn(root: IConstruct, manifests: ManifestSet): { rule: string; object?: Manifest }[] {
  return [...settingsOf(root).enforced].flatMap(([rule, scopes]) =>
    scopes.has(root)
      ? [{ rule }]
      : [...manifests.objects, ...manifests.provided]
          .filter((object) => isWithin(object, scopes))
          .map((object) => ({ rule, object })),
  );
}

/** For an App that calls `checkApp` itself, so that no validation runs the rules again. */
export function takeOverChecks(root: IConstruct): void {
  claimApp(root);
  settingsOf(root).runner = 'app';
}
