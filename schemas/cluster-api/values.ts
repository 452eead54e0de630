import { type Constraints, integer, type Schema, text } from '../schema';

const LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';
const SUBDOMAIN = `${LABEL}(\\.${LABEL})*`;
const WORD = '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]';

export const PATTERNS = {
  label: `^${LABEL}$`,
  subdomain: `^${SUBDOMAIN}$`,
  apiVersion: `^${SUBDOMAIN}\\/[a-z]([-a-z0-9]*[a-z0-9])?$`,
  kind: '^[a-zA-Z]([-a-zA-Z0-9]*[a-zA-Z0-9])?$',
  conditionType: `^(${SUBDOMAIN}/)?(${WORD})$`,
  taintKey: `^(${SUBDOMAIN}\\/)?${WORD}$`,
  taintValue: `^(${WORD})?$`,
  range: '^\\[[0-9]+-[0-9]+\\]$',
};

/** A string that is not empty and has at most `maxLength` characters. */
export function upTo(maxLength: number, description?: string, constraints?: Constraints): Schema {
  return text(description, { minLength: 1, maxLength, ...constraints });
}

export function int32(description: string, constraints?: Constraints): Schema {
  return integer(description, { format: 'int32', ...constraints });
}

export function seconds(description: string): Schema {
  return int32(description, { minimum: 0 });
}

export function instant(description: string): Schema {
  return text(description, { format: 'date-time' });
}

/** Makes a list one whose items differ in these fields. */
export function keyedBy(...keys: string[]): Constraints {
  return { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': keys };
}

export function celRule(rule: string, message: string): Constraints {
  return { 'x-kubernetes-validations': [{ rule, message }] };
}
