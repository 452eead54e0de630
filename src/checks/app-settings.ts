import type { IConstruct } from 'constructs';
import { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { targetOf } from '../manifests/target';
import { derived } from '../support/on-first-use';
import type { IRule } from './rule';

/** What a program has told `Checks` about one app. */
export interface AppSettings {
  /** Who runs the checks at synthesis: a validation, or an App that writes a folder for each cluster. */
  runner?: 'validation' | 'app';
  /** The reasons, by scope and rule id. */
  readonly suppressions: Map<IConstruct, Map<string, string>>;
  /** The scopes in which a rule is enforced, by rule id. */
  readonly enforced: Map<string, Set<IConstruct>>;
  /** The user's rules, each with the scopes that it was added to. */
  readonly rules: Map<IRule, Set<IConstruct>>;
  /** The apps of the AddonCharts that this one uses. What is said in them counts here. */
  readonly guests: Set<IConstruct>;
  /** Grows with every suppression, enforcement, rule and call of `configure()`. */
  revision: number;
}

export const settingsOf = derived<IConstruct, AppSettings>(() => ({
  suppressions: new Map(),
  enforced: new Map(),
  rules: new Map(),
  guests: new Set(),
  revision: 0,
}));

/** An app's settings, with all that its guests have said by now. */
export function gatheredSettings(root: IConstruct): AppSettings {
  const settings = settingsOf(root);
  const join = <Key>(into: Map<Key, Set<IConstruct>>, from: Map<Key, Set<IConstruct>>): void =>
    from.forEach((scopes, key) => into.set(key, new Set([...(into.get(key) ?? []), ...scopes])));
  for (const guest of settings.guests) {
    const { suppressions, enforced, rules } = settingsOf(guest);
    suppressions.forEach((reasons, scope) => settings.suppressions.set(scope, reasons));
    join(settings.enforced, enforced);
    join(settings.rules, rules);
  }
  return settings;
}

const roots = new WeakMap<ManifestSet, IConstruct>();

export function noteApp(manifests: ManifestSet, root: IConstruct): void {
  roots.set(manifests, root);
}

/** The app that a set was collected from, unless it was read from files. */
export function appOf(manifests: ManifestSet): IConstruct | undefined {
  return roots.get(manifests);
}

/** What a violation names when the mistake lies in a construct, and in none of its objects. */
export function standInFor(construct: IConstruct): Manifest {
  const originOf = (): string => construct.node.path || 'the app';
  return Manifest._from({ json: {}, originOf, target: targetOf(construct), construct });
}
