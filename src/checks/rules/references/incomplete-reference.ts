import { clusterApiShape } from '../../../kubernetes/cluster-api-shapes';
import { mentionsIn } from '../../../manifests/references';
import { isObject } from '../../../support/json';
import { type IRule, Severity } from '../../rule';

export const incompleteReference: IRule = {
  id: 'incomplete-reference',
  severity: Severity.ERROR,
  summary: 'A reference spells all that its controller needs to find the target.',
  check: (manifests) =>
    manifests.objects
      // The schema rules report a gap in a reference by group.
      .filter((object) => clusterApiShape(object).references === 'apiVersion')
      .flatMap((object) =>
        mentionsIn(object).flatMap(({ row: { mustSpell = [] }, field, value }) =>
          mustSpell
            .filter((part) => isObject(value) && (value[part] ?? '') === '')
            .map((part) => ({
              object,
              field: `${field}.${part}`,
              message: `The reference has no ${part}, so it leads nowhere.`,
              fix: `Set ${part}.`,
            })),
        ),
      ),
};
