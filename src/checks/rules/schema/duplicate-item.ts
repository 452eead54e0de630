import { type IRule, Severity } from '../../rule';
import { breachesIn } from '../../schema/conformity';

export const duplicateItem: IRule = {
  id: 'duplicate-item',
  severity: Severity.ERROR,
  summary: 'The items of a set, or of a list with keys, all differ.',
  check: (manifests) => breachesIn(manifests, 'duplicate-item'),
};
