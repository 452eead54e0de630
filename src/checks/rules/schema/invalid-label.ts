import { objectAt } from '../../../manifests/fields';
import { type IRule, Severity } from '../../rule';
import { faultsIn } from '../../schema/faults';
import { labelFaults } from '../../schema/syntax';

const field = 'metadata.labels';

export const invalidLabel: IRule = {
  id: 'invalid-label',
  severity: Severity.ERROR,
  summary: 'Label keys and values have the characters and length that the server allows.',
  check: (manifests) => faultsIn(manifests.objects, ({ json }) => labelFaults(objectAt(json, field), field)),
};
