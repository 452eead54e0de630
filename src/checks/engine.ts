import { type Manifest, refOf } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import type { Finding, IRule } from './rule';
import { BUILT_IN_RULES } from './rules';

/** What to run beyond the built-in rules, and what to leave out. */
export interface EngineOptions {
  readonly rules?: readonly IRule[];
  /** The reason for which a rule is suppressed on an object, if it is. */
  readonly suppression?: (ruleId: string, object: Manifest) => string | undefined;
}

/** A finding that a suppression held back. */
export interface Suppressed {
  readonly rule: string;
  readonly reason: string;
  readonly object: Manifest;
}

/** All that one run of the rules has to say. */
export interface Report {
  readonly manifests: ManifestSet;
  readonly findings: readonly Finding[];
  readonly suppressed: readonly Suppressed[];
}

export function runRules(manifests: ManifestSet, options: EngineOptions = {}): Report {
  const findings: Finding[] = [];
  const suppressed: Suppressed[] = [];
  for (const rule of [...BUILT_IN_RULES, ...(options.rules ?? [])]) {
    for (const { object, field = '', message, fix, severity = rule.severity } of rule.check(manifests)) {
      const reason = options.suppression?.(rule.id, object);
      if (reason !== undefined) suppressed.push({ rule: rule.id, reason, object });
      else
        findings.push({
          rule: rule.id,
          severity,
          message,
          fix,
          object: refOf(object),
          field,
          origin: object.originOf(field),
        });
    }
  }
  return { manifests, findings, suppressed };
}
