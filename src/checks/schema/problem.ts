import type { Fault } from '../../manifests/fault';
import { kindOfName, redacted } from '../../support/credentials';

/** The ways in which a value can break its schema. Each is one rule. */
export type Breach = 'unknown-field' | 'missing-field' | 'wrong-type' | 'invalid-value' | 'duplicate-item' | 'cel-rule';

export interface Problem extends Fault {
  readonly breach: Breach;
  /** For an unknown field, the required one that it was meant to be. */
  readonly standsFor?: string;
  /** Whether an unknown field is like no known one here or nearby, and so may be no slip. */
  readonly isNovel?: boolean;
}

const LONGEST_SHOWN = 80;
const PAYLOAD = /^(data|stringData)\b/;

/** A value as a message quotes it. One that may be a secret is not shown. */
export function shown(value: unknown, field = ''): string {
  const isConfidential =
    PAYLOAD.test(field) || kindOfName(/[\w-]*(?=\W*$)/.exec(field.slice(-80))?.[0] ?? '') !== 'other';
  if (isConfidential || (typeof value === 'object' && value !== null)) return 'The value';
  // Before the cut, which could leave too little of a credential to know it by.
  const text = JSON.stringify(typeof value === 'string' ? redacted(value) : value);
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}..."` : text;
}
