import { objectAt } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';
import { faultsIn } from '../../schema/faults';
import { metadataFields } from '../../schema/metadata-fields';
import { labelFaults } from '../../schema/syntax';

export const invalidLabel: IRule = {
  id: 'invalid-label',
  severity: Severity.ERROR,
  summary: 'Label keys and values have the characters and length that the server allows.',
  check: (manifests) =>
    faultsIn(manifests.objects, (object) =>
      metadataFields(object, 'labels').flatMap((field) => labelFaults(objectAt(object.json, field), field)),
    ),
};
