import { childField, listAt, objectAt, textAt } from '../../support/fields';
import type { JsonObject } from '../../support/json';

/** One demand of a label selector. An entry of `matchLabels` is an `In` with one value. */
export interface Requirement {
  /** Where it stands, below the selector. */
  readonly field: string;
  readonly key: string;
  readonly operator: string;
  readonly values: readonly unknown[];
}

export function requirementsOf(selector: unknown): readonly Requirement[] {
  return Object.entries(objectAt(selector, 'matchLabels') ?? {})
    .map(([key, value]): Requirement => ({
      field: childField('matchLabels', key),
      key,
      operator: 'In',
      values: [value],
    }))
    .concat(listAt(selector, 'matchExpressions').map(expressionAt));
}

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
