import type { IConstruct } from 'constructs';
import { Manifest } from '../manifests/manifest';
import { ManifestSet } from '../manifests/manifest-set';
import { UserError } from '../support/user-error';
import { providedInFull } from '../views/addons/held-manifests';
import { type IRule, Severity, type Violation } from './rule';
import { BUILT_IN_RULES } from './rules';
import { isWithin } from './scopes';

const isSeverity = (value: unknown): boolean => value === Severity.ERROR || value === Severity.WARNING;

/** Why a rule cannot be added, if it cannot. */
export function problemWithRule({ id, severity }: IRule): string | undefined {
  if (typeof id !== 'string' || !/^\S+$/.test(id)) return 'a rule needs an id without spaces, such as "team-label".';
  if (BUILT_IN_RULES.some((rule) => rule.id === id)) return `${id} is the id of a built-in rule. Choose another.`;
  return isSeverity(severity) ? undefined : `the rule ${id} needs Severity.ERROR or Severity.WARNING as its severity.`;
}

/**
 * Wraps a user's rule. The rule sees every object, and its findings are kept only for objects under the scopes that it
 * was added to, if any. Its properties are read once, because from another language each read crosses processes.
 */
export function userRule(rule: IRule, scopes?: ReadonlySet<IConstruct>): IRule {
  const { id, severity, summary } = rule;
  const inScope = ({ object }: Violation): boolean => !scopes || isWithin({ object }, scopes);
  return {
    id,
    severity,
    summary,
    check: (manifests) => {
      try {
        // Its own set, so that a rule that sorts or empties a list changes nothing for the others.
        const own = ManifestSet._from([...manifests.objects, ...providedInFull(manifests)], manifests.targets);
        return violationsIn(rule.check(own)).filter(inScope);
      } catch (cause) {
        const [scope] = scopes ?? [];
        const where = scope ? `, added to ${scope.node.path || 'the app'},` : '';
        const problem = cause instanceof Error ? cause.message : String(cause);
        throw new UserError(`The rule ${id}${where} failed: ${problem}`, { cause });
      }
    },
  };
}

function violationsIn(result: Violation[] | undefined): Violation[] {
  if (!Array.isArray(result)) throw new UserError('check() must return a list of violations, which may be empty.');
  return result.map(({ object, field, message, fix, severity }) => {
    if (!(object instanceof Manifest)) throw new UserError("a violation's object must be a Manifest from the set.");
    if (severity && !isSeverity(severity)) throw new UserError(`${severity} is not a Severity.`);
    return { object, field: field ?? undefined, message, fix, severity: severity ?? undefined };
  });
}
