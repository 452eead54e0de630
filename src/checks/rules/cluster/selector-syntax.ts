import { LABEL_VALUE, QUALIFIED_NAME } from '../../../kubernetes/name-syntax';
import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import { objectAt } from '../../../support/fields';
import { type Requirement, requirementsOf } from '../../../views/clusters';
import { syntaxFaults, TAKES_VALUES } from '../../schema/syntax';

/** Why the label selector at a field would not parse. */
export function selectorFaults({ json }: Manifest, field: string): Fault[] {
  return requirementsOf(objectAt(json, field)).flatMap((each) => faultsOf(each, `${field}.${each.field}`).slice(0, 1));
}

function faultsOf({ key, operator, values }: Requirement, field: string): Fault[] {
  const takesValues = TAKES_VALUES.get(operator);
  if (takesValues === undefined) {
    return [
      {
        field,
        message: `${JSON.stringify(operator)} is not an operator.`,
        fix: 'Use In, NotIn, Exists or DoesNotExist.',
      },
    ];
  }
  if (takesValues !== values.length > 0) {
    const message = `The operator ${operator} takes ${takesValues ? 'at least one value' : 'no values'}.`;
    return [{ field, message, fix: takesValues ? 'List the values.' : 'Remove the values.' }];
  }
  return [
    ...syntaxFaults(key, QUALIFIED_NAME, 'label key', field),
    ...values.flatMap((value) => syntaxFaults(value, LABEL_VALUE, 'label value', field)),
  ];
}
