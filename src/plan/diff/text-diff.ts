import type * as Diff from 'diff';
import { CONFIG_MAP } from '../../kubernetes/kinds';
import { canonicalOf } from '../../manifests/canonical';
import { valueAt } from '../../support/fields';
import { isObject } from '../../support/json';
import { onFirstUse } from '../../support/on-first-use';
import { textOfFile } from '../../views/clusters';
import type { Edit } from './edits';
import { shownLines } from './redaction';

const diff = onFirstUse((): typeof Diff => require('diff'));

const HOST_FILE = /^(spec\.(?:kubeadmConfigSpec|template\.spec)\.files\[\d+\])(\.content)?$/;
/** The time of a diff grows with the square of this. */
const MOST_EDITED_LINES = 2000;

/**
 * The lines in which a host file or an entry of a ConfigMap differs, as in a unified diff and with credentials hidden.
 *
 * @param edits all those of the change, since another one can say how the file was encoded
 */
export function lineDiffOf(edit: Edit, edits: readonly Edit[]): string[] | undefined {
  const [before = '', after = ''] = textsOf(edit, edits);
  if (before === after) return undefined;
  const options = { context: 2, maxEditLength: MOST_EDITED_LINES };
  const patch = diff().structuredPatch('', '', before, after, undefined, undefined, options);
  if (!patch) return [`@@ over ${MOST_EDITED_LINES} lines differ @@`];
  const [older, newer] = [before, after].map((text) => shownLines(text, edit.item ?? edit.field));
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => {
    let [oldAt, newAt] = [oldStart - 1, newStart - 1];
    const shown = lines.map((line) => {
      if (line[0] === '-') return `-${older[oldAt++]}`;
      if (line[0] === '+') return `+${newer[newAt++]}`;
      if (line[0] !== ' ') return line;
      // What stands around a line can make it a credential on one side only.
      const [was, is] = [older[oldAt++], newer[newAt++]];
      return ` ${was === line.slice(1) ? is : was}`;
    });
    return [`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`, ...shown];
  });
}

function textsOf({ object, field, before, after }: Edit, edits: readonly Edit[]): (string | undefined)[] {
  if (object.groupKind === CONFIG_MAP && /^data[.[]/.test(field)) {
    return [before, after].map((value) => (typeof value === 'string' ? value : undefined));
  }
  const [, entry, content] = (object.kind.startsWith('Kubeadm') && HOST_FILE.exec(field)) || [];
  if (!entry) return [];
  if (!content)
    return [before, after].map((file) => (isObject(file) ? textOfFile({ ...file, append: false }) : undefined));
  const encoding = valueAt(canonicalOf(object), `${entry}.encoding`);
  const recoded = edits.find((each) => each.object === object && each.field === `${entry}.encoding`);
  return [
    textOfFile({ content: before, encoding: recoded ? recoded.before : encoding }),
    textOfFile({ content: after, encoding }),
  ];
}
