import { counted } from '../../support/wording';
import type { FieldEdit } from '../change';
import type { Entry } from '../compare';
import { IMPACTS } from '../gravity';

export const AFTER_THE_ROLLOUT = 'Superseded templates, to delete once no machine is being replaced';

/** `3 changes: 1 rollout, 2 safe.` */
export function tally(entries: readonly Entry[]): string {
  if (entries.length === 0) return 'No changes.';
  const counts = IMPACTS.map((impact) => [entries.filter(({ change }) => change.impact === impact).length, impact]);
  const parts = counts.filter(([count]) => count).map((each) => each.join(' '));
  return `${counted(entries.length, 'change')}: ${parts.join(', ')}.`;
}

/** An edit on one line, after `+`, `-` or `~`. The kind is named where it is not the change's own. */
function editLine({ kind, field, item, before, after }: FieldEdit, ownKind: string): string {
  const isEdit = (before === undefined) === (after === undefined);
  const place = `${kind === ownKind ? '' : `${kind} `}${field}`;
  if (!isEdit) {
    const value = before ?? after ?? '';
    return `${before === undefined ? '+' : '-'} ${place}${item && !value.includes(item) ? ` (${item})` : ''}: ${value}`;
  }
  return `~ ${place}${item ? ` (${item})` : ''}${before === undefined ? '' : `: ${before} -> ${after}`}`;
}

/** The edits of a change, and then the permissions that it grants. */
export function editLines({ change, grants = [] }: Entry, edits = change.edits): string[] {
  return [...edits.map((edit) => editLine(edit, change.object.kind)), ...grants.map((grant) => `+ ${grant}`)];
}
