/**
 * How much a finding matters.
 */
export enum Severity {
  /**
   * The object would be refused or do harm. Synthesis stops before any file changes.
   */
  ERROR = 'error',

  /**
   * The object works, but probably not as intended. Synthesis goes on.
   */
  WARNING = 'warning',
}

/** What is wrong with a field, before it is tied to an object. */
export interface Fault {
  readonly field: string;
  readonly message: string;
  readonly fix: string;
  /** By default that of the rule that reports it. */
  readonly severity?: Severity;
}
