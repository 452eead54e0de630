import { type IRule, Severity } from '../../rule';
import { breachesIn } from '../../schema/conformity';

export const invalidValue: IRule = {
  id: 'invalid-value',
  severity: Severity.ERROR,
  summary: 'Every value keeps to the choices, pattern, format and limits of its schema.',
  check: (manifests) => breachesIn(manifests, 'invalid-value'),
};
