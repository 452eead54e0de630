import type { Fault } from '../../manifests/fault';

/** The ways in which a value can break its schema. Each is one rule. */
export type Breach = 'unknown-field' | 'missing-field' | 'wrong-type' | 'invalid-value' | 'duplicate-item' | 'cel-rule';

export interface Problem extends Fault {
  readonly breach: Breach;
  /** For an unknown field, the required one that it was meant to be. */
  readonly standsFor?: string;
}

const LONGEST_SHOWN = 80;
const CONFIDENTIAL = /^(data|stringData)\b|(secret|passw(or)?d|token|credentials?|(private|api|access)key)$/i;

/** A value as a message quotes it. One that may be a secret is not shown. */
export function shown(value: unknown, field = ''): string {
  if (CONFIDENTIAL.test(field) || (typeof value === 'object' && value !== null)) return 'The value';
  const text = JSON.stringify(value);
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}..."` : text;
}
