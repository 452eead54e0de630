import { counted } from '../../support/wording';
import { type FieldEdit, Impact } from '../change';
import type { Entry } from '../compare';
import { IMPACTS } from '../gravity';

export const AFTER_THE_ROLLOUT = 'Superseded templates, to delete once no machine is being replaced';

/** `3 changes: 1 rollout (1 with risks), 2 safe.` */
export function tally(entries: readonly Entry[]): string {
  if (entries.length === 0) return 'No changes.';
  const parts = IMPACTS.flatMap((impact) => {
    const same = entries.filter(({ change }) => change.impact === impact);
    const risky = impact === Impact.RISK ? 0 : same.filter(({ change }) => change.risks.length > 0).length;
    return same.length > 0 ? `${same.length} ${impact}${risky > 0 ? ` (${risky} with risks)` : ''}` : [];
  });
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

/** The bar keeps a line of the user's from passing for one of ours, or from closing a fence in Markdown. */
function textLines({ lines = [] }: FieldEdit): string[] {
  return lines.map((line) => (/^[-+ ]/.test(line) ? `${line[0]} | ${line.slice(1)}` : `  ${line}`));
}

/** The edits of a change, and then the permissions that it grants. */
export function editLines({ change, grants = [] }: Entry, edits = change.edits): string[] {
  return [
    ...edits.flatMap((edit) => [editLine(edit, change.object.kind), ...textLines(edit)]),
    ...grants.map((grant) => `+ ${grant}`),
  ];
}
