import { type IRule, Severity } from '../../rule';
import { breachesIn } from '../../schema/conformity';

export const missingField: IRule = {
  id: 'missing-field',
  severity: Severity.ERROR,
  summary: "Every field that the kind's schema requires is set.",
  check: (manifests) => breachesIn(manifests, 'missing-field'),
};
