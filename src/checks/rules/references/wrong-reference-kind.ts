import { listed } from '../../../support/wording';
import { type IRule, Severity } from '../../rule';
import { partField, referencesWithFault } from './diagnosis';

export const wrongReferenceKind: IRule = {
  id: 'wrong-reference-kind',
  severity: Severity.ERROR,
  summary: 'A reference names a kind that can stand in its place, and the kind that its target has.',
  check: (manifests) =>
    referencesWithFault(manifests, 'kind').map(({ reference, meant }) => {
      const { from, row, kind, groupKind, name, apiVersion } = reference;
      const wanted = meant ? [meant.groupKind] : row.to;
      const onlyGroupDiffers = wanted.some((each) => each.split('.', 1)[0] === kind);
      return {
        object: from,
        field: partField(reference, !onlyGroupDiffers ? 'kind' : apiVersion === undefined ? 'apiGroup' : 'apiVersion'),
        message: meant ? `${name} is a ${meant.groupKind}, not a ${groupKind}.` : `A ${groupKind} cannot stand here.`,
        fix: `Refer to a ${listed(wanted, 3, 'or')}.`,
      };
    }),
};
