import { Severity } from '../manifests/fault';
import type { Manifest, ObjectRef } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';

export { Severity };

/**
 * One mistake, as a rule reports it.
 */
export interface Violation {
  /**
   * The object to change.
   */
  readonly object: Manifest;

  /**
   * The field to change, such as `spec.hosts[1].address`.
   *
   * @default - the whole object
   */
  readonly field?: string;

  /**
   * What is wrong, and what would come of it.
   */
  readonly message: string;

  /**
   * What to do about it.
   */
  readonly fix: string;

  /**
   * How much this one violation matters.
   *
   * @default - the rule's severity
   */
  readonly severity?: Severity;
}

/**
 * A check over all the objects of an app. Add your own with `Checks.of(scope).addRule()`.
 */
export interface IRule {
  /**
   * The name that findings show and suppressions use, such as `even-control-plane`.
   */
  readonly id: string;

  /**
   * How much a violation matters.
   */
  readonly severity: Severity;

  /**
   * What the rule demands, in one sentence.
   */
  readonly summary: string;

  /**
   * Finds every violation.
   */
  check(manifests: ManifestSet): Violation[];
}

/**
 * One mistake, with where it was made and how to mend it.
 */
export interface Finding {
  /**
   * The id of the rule that found it.
   */
  readonly rule: string;

  /**
   * Whether it stops the synthesis.
   */
  readonly severity: Severity;

  /**
   * What is wrong, and what would come of it.
   */
  readonly message: string;

  /**
   * What to do about it.
   */
  readonly fix: string;

  /**
   * The object to change.
   */
  readonly object: ObjectRef;

  /**
   * The field to change, or an empty string for the whole object.
   */
  readonly field: string;

  /**
   * The construct path, or the file and line.
   */
  readonly origin: string;
}
