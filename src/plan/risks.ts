import type { Risk } from './change';

/**
 * Every risk that a plan can name, with what it means. The manual's list is generated from this table. An id stays the
 * same when its message is reworded.
 */
export const RISKS = {
  Clusters: {
    'stalled-rollout': 'Machines are to be replaced, but something will stop that from ending.',
  },
  'Any object': {
    'unjudged-change': 'The plan has no rule for what changes, so it cannot call it safe.',
  },
} as const;

type KeysOf<T> = T extends unknown ? keyof T : never;

export type RiskId = KeysOf<(typeof RISKS)[keyof typeof RISKS]>;

/** A list of one risk, or an empty one where there is no message. The message is whole sentences. */
export function risk(id: RiskId, message: string | false | undefined): Risk[] {
  return message ? [{ id, message }] : [];
}
