import { appOf, settingsOf, standInFor } from '../../app-settings';
import { type IRule, Severity } from '../../rule';
import { ruleIdAdvice } from '../../rule-id-advice';

/** @param builtIn the built-in rules, which this one is among */
export function unknownRule(builtIn: () => readonly IRule[]): IRule {
  return {
    id: 'unknown-rule',
    severity: Severity.ERROR,
    summary: 'A rule that is suppressed or enforced is built in, or one that the program adds.',
    check: (manifests) => {
      const root = appOf(manifests);
      if (!root) return [];
      const { suppressions, enforced, rules } = settingsOf(root);
      const ids = new Set([...builtIn(), ...rules.keys()].map(({ id }) => id));
      const uses = [
        ...[...suppressions].flatMap(([scope, reasons]) =>
          [...reasons.keys()].map((id) => ({ id, scope, use: 'suppressing' })),
        ),
        ...[...enforced].flatMap(([id, scopes]) => [...scopes].map((scope) => ({ id, scope, use: 'enforcing' }))),
      ];
      return uses
        .filter(({ id }) => !ids.has(id))
        .map(({ id, scope, use }) => ({
          object: standInFor(scope),
          message: `No rule has the id ${id}, so ${use} it does nothing.`,
          fix: ruleIdAdvice(id, ids),
        }));
    },
  };
}
