import { type IRule, Severity } from '../../rule';
import { breachesIn } from '../../schema/conformity';

export const wrongType: IRule = {
  id: 'wrong-type',
  severity: Severity.ERROR,
  summary: "Every value has the type that the kind's schema gives it.",
  check: (manifests) => breachesIn(manifests, 'wrong-type'),
};
