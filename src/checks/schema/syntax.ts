import { conforms, LABEL_VALUE, QUALIFIED_NAME, type Syntax } from '../../kubernetes/name-syntax';
import type { Fault } from '../../manifests/fault';
import { childField } from '../../support/fields';
import type { JsonObject } from '../../support/json';
import { shown } from './problem';

/** The operators of a label selector, and whether each takes values. */
const TAKES_VALUES: ReadonlyMap<string, boolean> = new Map([
  ['In', true],
  ['NotIn', true],
  ['Exists', false],
  ['DoesNotExist', false],
]);

/** What is wrong with a name, if it is a string at all. `what` says what it is, such as `label key`. */
export function syntaxFaults(text: unknown, syntax: Syntax, what: string, field: string): Fault[] {
  if (typeof text !== 'string' || conforms(text, syntax)) return [];
  if (text.length <= syntax.maxLength) {
    return [{ field, message: `${shown(text)} is not a valid ${what}.`, fix: `Use ${syntax.allowed}.` }];
  }
  const message = `The ${what} has ${text.length} characters, and the limit is ${syntax.maxLength}.`;
  return [{ field, message, fix: 'Shorten it.' }];
}

/** Returns the faults of one requirement of a label selector. `fieldOf` gives the field of a part such as `key`. */
export function requirementFaults(
  { key, operator, values }: { readonly key?: string; readonly operator: string; readonly values: readonly unknown[] },
  fieldOf: (part: string) => string,
): Fault[] {
  const takesValues = TAKES_VALUES.get(operator);
  if (takesValues === undefined) {
    const message = `${JSON.stringify(operator)} is not an operator.`;
    return [{ field: fieldOf('operator'), message, fix: 'Use In, NotIn, Exists or DoesNotExist.' }];
  }
  if (takesValues !== values.length > 0) {
    const message = `The operator ${operator} takes ${takesValues ? 'at least one value' : 'no values'}.`;
    return [{ field: fieldOf('values'), message, fix: takesValues ? 'List the values.' : 'Remove the values.' }];
  }
  return [
    ...syntaxFaults(key, QUALIFIED_NAME, 'label key', fieldOf('key')),
    ...values.flatMap((value, index) => syntaxFaults(value, LABEL_VALUE, 'label value', fieldOf(`values[${index}]`))),
  ];
}

/** What is wrong with the keys and values of a map of labels. */
export function labelFaults(labels: JsonObject | undefined, field: string): Fault[] {
  const faults: Fault[] = [];
  for (const key in labels) {
    const value = labels[key];
    if (!conforms(key, QUALIFIED_NAME)) {
      faults.push(...syntaxFaults(key, QUALIFIED_NAME, 'label key', childField(field, key)));
    } else if (typeof value === 'string' && !conforms(value, LABEL_VALUE)) {
      faults.push(...syntaxFaults(value, LABEL_VALUE, 'label value', childField(field, key)));
    }
  }
  return faults;
}
