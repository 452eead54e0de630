import { valuesAt } from '../../../manifests/fields';
import { isObject } from '../../../manifests/json';
import { REFERENCES } from '../../../manifests/reference-table';
import { type IRule, Severity, type Violation } from '../../rule';

export const incompleteReference: IRule = {
  id: 'incomplete-reference',
  severity: Severity.ERROR,
  summary: 'A reference spells all that its controller needs to find the target.',
  check: (manifests) => {
    const violations: Violation[] = [];
    for (const { from, field: pattern, mustSpell } of REFERENCES) {
      if (!mustSpell) continue;
      for (const object of manifests.ofKind(from)) {
        // v1beta2 names a group in place of a version, and its schema requires every part.
        if (object.apiVersion.endsWith('/v1beta2')) continue;
        for (const { field, value } of valuesAt(object.json, pattern)) {
          for (const part of mustSpell.filter((each) => isObject(value) && (value[each] ?? '') === '')) {
            const message = `The reference has no ${part}, so it leads nowhere.`;
            violations.push({ object, field: `${field}.${part}`, message, fix: `Set ${part}.` });
          }
        }
      }
    }
    return violations;
  },
};
