import { type Requirement, requirementsOf } from '../../../manifests/clusters';
import { objectAt } from '../../../manifests/fields';
import type { Manifest } from '../../../manifests/manifest';
import type { Fault } from '../../schema/problem';
import { conforms, LABEL_VALUE, QUALIFIED_NAME } from '../../../manifests/name-syntax';
import { syntaxFaults, TAKES_VALUES } from '../../schema/syntax';

/** Why the label selector at a field would not parse. */
export function selectorFaults({ json }: Manifest, field: string): Fault[] {
  return requirementsOf(objectAt(json, field))
    .filter((each) => !isWellFormed(each))
    .map((each) => faultsOf(each, `${field}.${each.field}`)[0]);
}

function isWellFormed({ key, operator, values }: Requirement): boolean {
  return (
    TAKES_VALUES.get(operator) === values.length > 0 &&
    conforms(key, QUALIFIED_NAME) &&
    values.every((value) => typeof value !== 'string' || conforms(value, LABEL_VALUE))
  );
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
