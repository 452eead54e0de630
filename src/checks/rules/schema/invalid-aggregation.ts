import { CLUSTER_ROLE } from '../../../kubernetes/kinds';
import { LABEL_VALUE, QUALIFIED_NAME } from '../../../kubernetes/name-syntax';
import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import { type FieldValue, listAt, objectAt, textAt, valuesAt } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';
import { faultsIn } from '../../schema/faults';
import { labelFaults, syntaxFaults, TAKES_VALUES } from '../../schema/syntax';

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
  if (!operator) return [];
  const takesValues = TAKES_VALUES.get(operator);
  if (takesValues === undefined) {
    const fix = `Use one of ${[...TAKES_VALUES.keys()].join(', ')}.`;
    return [{ field: `${field}.operator`, message: `There is no operator "${operator}".`, fix }];
  }
  if (takesValues !== listAt(value, 'values').length > 0) {
    const [message, fix] = takesValues ? ['needs values', 'Add one.'] : ['takes no values', 'Remove them.'];
    return [{ field: `${field}.values`, message: `${operator} ${message}.`, fix }];
  }
  return [
    ...syntaxFaults(textAt(value, 'key') || undefined, QUALIFIED_NAME, 'label key', `${field}.key`),
    ...valuesAt(value, 'values[]', `${field}.`).flatMap((each) =>
      syntaxFaults(each.value, LABEL_VALUE, 'label value', each.field),
    ),
  ];
}
