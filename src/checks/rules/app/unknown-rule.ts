import { appOf, settingsOf, standInFor } from '../../app-settings';
import { type IRule, Severity } from '../../rule';
import { ruleIdAdvice } from '../../rule-id-advice';

/** @param builtIn the built-in rules, which this one is among */
export function unknownRule(builtIn: () => readonly IRule[]): IRule {
  return {
    id: 'unknown-rule',
    severity: Severity.ERROR,
    summary: 'A suppression names a built-in rule, or one that the program adds.',
    check: (manifests) => {
      const root = appOf(manifests);
      if (!root) return [];
      const { suppressions, rules } = settingsOf(root);
      const ids = new Set([...builtIn(), ...rules.keys()].map(({ id }) => id));
      return [...suppressions].flatMap(([scope, reasons]) =>
        [...reasons.keys()]
          .filter((id) => !ids.has(id))
          .map((id) => ({
            object: standInFor(scope),
            message: `No rule has the id ${id}, so suppressing it does nothing.`,
            fix: ruleIdAdvice(id, ids),
          })),
      );
    },
  };
}
