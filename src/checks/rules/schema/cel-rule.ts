import { type IRule, Severity } from '../../rule';
import { breachesIn } from '../../schema/conformity';

export const celRule: IRule = {
  id: 'cel-rule',
  severity: Severity.ERROR,
  summary: "The CEL rules of the kind's schema hold.",
  check: (manifests) => breachesIn(manifests, 'cel-rule'),
};
