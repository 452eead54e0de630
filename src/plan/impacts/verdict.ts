import type { Manifest } from '../../manifests/manifest';
import type { Impact, Risk } from '../change';
import type { Comparison } from '../comparison';
import type { Edit } from '../diff/edits';

/** What happens to one object. */
export interface Verdict {
  readonly impact: Impact;
  /** With one of these, an impact of `SAFE` or `NO_EFFECT` is reported as `RISK`. */
  readonly risks?: readonly Risk[];
  /** Says that machines are replaced, where the impact is graver than `ROLLOUT`. */
  readonly replacesMachines?: boolean;
  /** In words that hold for every cluster that gets the same change. */
  readonly summary: string;
  /** What is particular to this cluster, such as counts. */
  readonly detail?: string;
  readonly hosts?: readonly string[];
  /** Where they are not just the object's own. */
  readonly edits?: readonly Edit[];
  /** The permissions that someone gains. */
  readonly grants?: readonly string[];
}

/** Another object's change tells of this one's. */
export const TOLD_ELSEWHERE = Symbol('told elsewhere');

export type Judgement = Verdict | typeof TOLD_ELSEWHERE | undefined;

/** An object that is on both sides, and differs. */
export interface Update {
  readonly before: Manifest;
  readonly after: Manifest;
  readonly edits: readonly Edit[];
}

/** Gives nothing for an update that is not its business. */
export type UpdateJudge = (update: Update, comparison: Comparison) => Judgement;

/** Sentences, less those that do not apply. */
export function sentences(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}
