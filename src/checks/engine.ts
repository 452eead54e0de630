import { type Manifest, refOf } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { redacted, redactedJson } from '../support/credentials';
import type { JsonObject } from '../support/json';
import { progress } from '../support/progress';
import { Cascade, causesFirst, type InnerViolation } from './cascade';
import { ExposedValues } from './exposed-values';
import { type Finding, type IRule, Severity } from './rule';
import { BUILT_IN_RULES } from './rules';
import { plainTextSecret } from './rules/plain-text-secret';
import { violationsOf } from './undecided';
import type { Subject } from './scopes';

/** What to run beyond the built-in rules, and what to leave out. */
export interface EngineOptions {
  readonly rules?: readonly IRule[];
  /** The reason for which a rule is suppressed on an object, if it is. */
  readonly suppression?: (ruleId: string, object: Manifest, held?: JsonObject) => string | undefined;
  /** Whether a rule is an error on an object, whatever suppresses it. */
  readonly isEnforced?: (ruleId: string, object: Manifest, held?: JsonObject) => boolean;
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
  /** Errors first, then in the order of the objects, then of the rules. Credentials in them are hidden. */
  readonly findings: readonly Finding[];
  readonly suppressed: readonly Suppressed[];
}

interface Found {
  readonly object: Manifest;
  readonly finding: Finding;
  /** The field as the cascade knows it. */
  readonly inner: string;
}

export function runRules(manifests: ManifestSet, options: EngineOptions = {}): Report {
  const found: Found[] = [];
  const suppressed: Suppressed[] = [];
  const cascade = new Cascade();
  const exposed = new ExposedValues();
  const rules = [...BUILT_IN_RULES, ...(options.rules ?? [])];
  for (const [index, rule] of rules.entries()) {
    progress('Running rules', index, rules.length);
    const start = found.length;
    const violations: readonly (InnerViolation & Subject)[] = causesFirst(rule, violationsOf(rule, manifests));
    for (const {
      object,
      held,
      field = '',
      inner = field,
      message,
      fix,
      severity: usual = rule.severity,
    } of violations) {
      if (rule === plainTextSecret) exposed.add(object, field);
      if (cascade.explains(rule, object, inner)) continue;
      const reason = options.suppression?.(rule.id, object, held);
      const isEnforced = options.isEnforced?.(rule.id, object, held);
      const severity = isEnforced ? Severity.ERROR : usual;
      if (reason !== undefined && !isEnforced) {
        suppressed.push({ rule: rule.id, reason: redacted(reason), object });
        continue;
      }
      const origin = object.originOf(field);
      const hide = (text: string): string => (rule === plainTextSecret ? text : exposed.hiddenIn(text, object, field));
      const finding = {
        rule: rule.id,
        severity,
        message: hide(message),
        fix:
          hide(fix) + (reason === undefined ? '' : ' The program enforces this rule here, so it cannot be turned off.'),
        object: refOf(object),
        field,
        origin,
      };
      found.push({ object, finding, inner });
      if (severity === Severity.ERROR) cascade.addBadName(rule, object);
    }
    for (const { object, finding, inner } of found.slice(start)) {
      if (finding.severity === Severity.ERROR) cascade.addError(rule, object, inner);
    }
  }
  return { manifests, findings: inReadingOrder(manifests, found), suppressed };
}

function inReadingOrder(manifests: ManifestSet, found: readonly Found[]): Finding[] {
  if (found.length === 0) return [];
  const positions = new Map([...manifests.objects, ...manifests.provided].map((object, index) => [object, index]));
  const position = ({ object }: Found): number => positions.get(object) ?? -1;
  const rank = ({ finding }: Found): number => (finding.severity === Severity.ERROR ? 0 : 1);
  // A rule that reaches one object by two ways, such as a template that two pools share, says the same twice.
  const distinct = new Map(found.map((each) => [`${position(each)} ${JSON.stringify(each.finding)}`, each]));
  return [...distinct.values()]
    .sort((a, b) => rank(a) - rank(b) || position(a) - position(b))
    .map(({ finding }) => redactedJson(finding));
}
