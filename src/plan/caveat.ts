/** The kinds of caveat. An id stays the same when its message is reworded. */
export type CaveatId =
  // Files do not tell whether the change has its impact.
  | 'machine-age'
  | 'waiting-edits'
  | 'first-machine'
  | 'cluster-api-release'
  | 'refused-removal'
  | 'other-field-manager'
  // Harm that comes with the change.
  | 'lost-workers'
  | 'stalled-rollout'
  | 'version-skew'
  | 'downgrade'
  | 'lost-endpoint';

/** What a change's impact does not say by itself. */
export interface Caveat {
  readonly id: CaveatId;
  /** Whole sentences. One that doubts the impact says "may", and why. */
  readonly message: string;
}

/** A list of one caveat, or an empty one where there is no message. */
export function caveat(id: CaveatId, message: string | false | undefined): Caveat[] {
  return message ? [{ id, message }] : [];
}
