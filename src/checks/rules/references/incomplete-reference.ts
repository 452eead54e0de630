import { clusterApiShape } from '../../../kubernetes/cluster-api-shapes';
import { gapsIn } from '../../../manifests/references';
import { type IRule, Severity } from '../../rule';

export const incompleteReference: IRule = {
  id: 'incomplete-reference',
  severity: Severity.ERROR,
  summary: 'A reference spells all that its controller needs to find the target.',
  check: (manifests) =>
    manifests.objects
      // The schema rules report a gap in a reference by group.
      .filter((object) => gapsIn(object).length > 0 && clusterApiShape(object).references === 'apiVersion')
      .flatMap((object) =>
        gapsIn(object).map(({ field, part }) => ({
          object,
          field: `${field}.${part}`,
          message: `The reference has no ${part}, so it leads nowhere.`,
          fix: `Set ${part}.`,
        })),
      ),
};
