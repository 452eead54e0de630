import type { Manifest } from '../../manifests/manifest';
import { Impact } from '../change';
import type { Comparison } from '../comparison';
import type { Edit } from '../diff/edits';
import type { Verdict } from '../impacts/verdict';
import { risk, type RiskId } from '../risks';

/** What a row says of one change. */
export type Decision = Pick<Verdict, 'impact' | 'risks'> & { readonly summary?: string };

/** The object that is added or removed, or the new side of one that is edited. */
export interface Subject {
  readonly object: Manifest;
  readonly comparison: Comparison;
}

export interface Edited extends Subject {
  readonly older: Manifest;
}

export type EditedField = Edited & Edit;

/** A function gives nothing where it does not decide. */
export type Rule<T> = Decision | ((subject: T) => Decision | undefined);

/** Some canonical fields with all below them. `[]` stands for any item of a list, and a last `$` for nothing below. */
export interface FieldRow {
  readonly patterns: readonly string[];
  readonly rule: Rule<EditedField>;
}

/** What adding, removing and editing an object of one kind does. What no part of it decides is a risk. */
export interface KindRow {
  readonly added?: Rule<Subject>;
  /** For a removal that loses no data. What does is `loss` in the kind's traits. */
  readonly removed?: Rule<Subject>;
  /** The first that decides counts. */
  readonly fields: readonly FieldRow[];
  /** The harm that shows in the whole object, and in no one field. */
  readonly whole?: (edited: Edited) => readonly Decision[];
}

export const SAFE: Decision = { impact: Impact.SAFE };
/** The API server refuses the whole update. */
export const REFUSED: Decision = { impact: Impact.REJECTED };
/** Keeps a later row from deciding. */
export const UNJUDGED: Decision = { impact: Impact.RISK };

/** A risk, or `SAFE` where there is no message. */
export function risky(id: RiskId, message: string | false | undefined): Decision {
  return { impact: Impact.SAFE, risks: risk(id, message) };
}

/** A row for some fields of one parent, with spaces between their names. */
export function on(parent: string, names: string, rule: Rule<EditedField>): FieldRow {
  const patterns = (names.match(/\S+/g) ?? []).map((name) => (parent ? `${parent}.${name}` : name));
  return { patterns, rule };
}

/** A row that decides the same for adding an object, removing it and editing some fields. */
export function always(fields: string, decision: Decision): KindRow {
  return { added: decision, removed: decision, fields: [on('', fields, decision)] };
}

/** The row of a kind whose objects come and go without harm to others. */
export function harmless(...fields: FieldRow[]): KindRow {
  return { added: SAFE, removed: SAFE, fields };
}

/** Decides for a field or an item that is new, and leaves one that changes or goes to the next row. */
export function ifNew(decision: Decision): Rule<EditedField> {
  return ({ before }) => (before === undefined ? decision : undefined);
}
