import { childField, listAt, objectAt, textAt } from '../../support/fields';
import { isObject, type JsonObject } from '../../support/json';
import { derived, remembered } from '../../support/on-first-use';

/** One demand of a label selector. An entry of `matchLabels` is an `In` with one value. */
export interface Requirement {
  /** Where it stands, below the selector. */
  readonly field: string;
  readonly key: string;
  readonly operator: string;
  readonly values: readonly unknown[];
}

export function requirementsOf(selector: unknown): readonly Requirement[] {
  return isObject(selector) ? read(selector) : [];
}

const read = derived((selector: JsonObject): readonly Requirement[] => {
  const requirements: Requirement[] = [];
  const labels = objectAt(selector, 'matchLabels');
  for (const key in labels) requirements.push({ field: labelField(key), key, operator: 'In', values: [labels[key]] });
  return requirements.concat(listAt(selector, 'matchExpressions').map(expressionAt));
});

const labelField = remembered((key) => childField('matchLabels', key));

function expressionAt(expression: unknown, index: number): Requirement {
  return {
    field: `matchExpressions[${index}]`,
    key: textAt(expression, 'key') ?? '',
    operator: textAt(expression, 'operator') ?? '',
    values: listAt(expression, 'values'),
  };
}

export function isMet({ key, operator, values }: Requirement, labels: JsonObject): boolean {
  const present = Object.hasOwn(labels, key);
  if (operator === 'Exists' || operator === 'DoesNotExist') return present === (operator === 'Exists');
  return (present && values.includes(labels[key])) === (operator === 'In');
}
