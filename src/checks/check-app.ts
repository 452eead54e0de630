import type { IConstruct } from 'constructs';
import { collectManifests } from '../core/collect';
import { claimApp } from '../core/one-copy';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { providedInFull } from '../views/addons/held-manifests';
import { gatheredSettings, noteApp, settingsOf } from './app-settings';
import { type EngineOptions, type Report, runRules } from './engine';
import { isWithin, saidOf } from './scopes';
import { userRule } from './user-rule';

/** Runs every rule on a whole app. */
export function checkApp(root: IConstruct, manifests: ManifestSet = collectManifests(root)): Report {
  const rules = [...gatheredSettings(root).rules].map(([rule, scopes]) => userRule(rule, scopes));
  noteApp(manifests, root);
  return runRules(manifests, { ...policyOf(root), rules });
}

/** What an app suppresses and enforces. */
export function policyOf(root: IConstruct): EngineOptions {
  const { suppressions, enforced } = settingsOf(root);
  const suppressedIds = new Set([...suppressions.values()].flatMap((reasons) => [...reasons.keys()]));
  return {
    suppression: (ruleId, object, held) =>
      suppressedIds.has(ruleId) ? saidOf({ object, held }, (scope) => suppressions.get(scope)?.get(ruleId)) : undefined,
    isEnforced: (ruleId, object, held) => isWithin({ object, held }, enforced.get(ruleId)),
  };
}

/** What a tree's record must say for `check` to enforce the same. A rule of the whole app names no object. */
export function enforcementsIn(root: IConstruct, manifests: ManifestSet): { rule: string; object?: Manifest }[] {
  return [...settingsOf(root).enforced].flatMap(([rule, scopes]) =>
    scopes.has(root)
      ? [{ rule }]
      : [...manifests.objects, ...providedInFull(manifests)]
          .filter((object) => isWithin({ object }, scopes))
          .map((object) => ({ rule, object })),
  );
}

/** For an App that calls `checkApp` itself, so that no validation runs the rules again. */
export function takeOverChecks(root: IConstruct): void {
  claimApp(root);
  settingsOf(root).runner = 'app';
}
