import { gapsIn } from '../../../manifests/references';
import { type IRule, Severity } from '../../rule';

export const incompleteReference: IRule = {
  id: 'incomplete-reference',
  severity: Severity.ERROR,
  summary: 'A reference spells all that its controller needs to find the target.',
  check: (manifests) =>
    manifests.objects
      // v1beta2 names a group in place of a version, and its schema requires every part.
      .filter((object) => gapsIn(object).length > 0 && !object.apiVersion.endsWith('/v1beta2'))
      .flatMap((object) =>
        gapsIn(object).map(({ field, part }) => ({
          object,
          field: `${field}.${part}`,
          message: `The reference has no ${part}, so it leads nowhere.`,
          fix: `Set ${part}.`,
        })),
      ),
};
