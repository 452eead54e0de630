import { CLUSTER_ROLE } from '../../../kubernetes/kinds';
import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import { type FieldValue, listAt, objectAt, textAt, valuesAt } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';
import { faultsIn } from '../../schema/faults';
import { labelFaults, requirementFaults } from '../../schema/syntax';

const SELECTORS = 'aggregationRule.clusterRoleSelectors';

export const invalidAggregation: IRule = {
  id: 'invalid-aggregation',
  severity: Severity.ERROR,
  summary: "A ClusterRole's aggregation rule has at least one selector, and all are well formed.",
  check: (manifests) => faultsIn(manifests.ofKind(CLUSTER_ROLE), aggregationFaults),
};

function aggregationFaults({ json }: Manifest): Fault[] {
  const rule = objectAt(json, 'aggregationRule');
  if (!rule) return [];
  if (listAt(json, SELECTORS).length === 0 && Object.keys(rule).every((key) => key === 'clusterRoleSelectors')) {
    return [{ field: SELECTORS, message: 'There is no selector.', fix: 'Add one, or remove aggregationRule.' }];
  }
  return valuesAt(json, `${SELECTORS}[]`).flatMap(({ field, value }) => [
    ...labelFaults(objectAt(value, 'matchLabels'), `${field}.matchLabels`),
    ...valuesAt(value, 'matchExpressions[]', `${field}.`).flatMap(expressionFaults),
  ]);
}

function expressionFaults({ field, value }: FieldValue): Fault[] {
  const operator = textAt(value, 'operator');
  // The schema rules report a missing operator or key.
  if (!operator) return [];
  const requirement = { key: textAt(value, 'key') || undefined, operator, values: listAt(value, 'values') };
  return requirementFaults(requirement, (part) => `${field}.${part}`);
}
