import { RESOURCE_CLAIM_TEMPLATE } from '../../../kubernetes/device-kinds';
import { objectAt } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';
import { faultsIn } from '../../schema/faults';
import { metadataFields, objectsSetting } from '../../schema/metadata-fields';
import { labelFaults } from '../../schema/syntax';

export const invalidLabel: IRule = {
  id: 'invalid-label',
  severity: Severity.ERROR,
  summary: 'Label keys and values have the characters and length that the server allows.',
  check: (manifests) =>
    faultsIn(objectsSetting(manifests, 'labels', RESOURCE_CLAIM_TEMPLATE), (object) =>
      metadataFields(object, 'labels').flatMap((field) => labelFaults(objectAt(object.json, field), field)),
    ),
};
