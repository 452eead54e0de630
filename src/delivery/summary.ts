import { join } from 'node:path';
import { groupBy } from '../support/maps';
import { printable } from '../support/printable';
import { contextFlag, shellWord } from '../support/shell';
import type { Instructions } from './fleet';
import type { TreeChanges } from './tree-writer';

/** How many clusters with the same instructions are spelt out. */
const SHOWN = 5;

/** What was written, and how it reaches each cluster. */
export function deliverySummary(outdir: string, changes: TreeChanges, instructions: readonly Instructions[]): string {
  const { written, unchanged, removed } = changes;
  const lines = [`${outdir}: ${written} written, ${unchanged} unchanged, ${removed} removed.`];
  for (const alike of groupBy(instructions, ({ command, needs }) => [command, ...needs].join()).values()) {
    // A count of one would take the line that can name the cluster.
    const shown = alike.length > SHOWN + 1 ? SHOWN : alike.length;
    for (const { target, command, needs } of alike.slice(0, shown)) {
      const filled = command.replace(/<dir>(\S*)/, (_, rest) => shellWord(join(outdir, target, rest)));
      lines.push(`  on ${target}: ${filled} ${contextFlag(target)}`);
      for (const need of needs) lines.push(`    needs ${need}`);
    }
    if (alike.length > shown) lines.push(`  and likewise on ${alike.length - shown} more`);
  }
  return `${lines.map(printable).join('\n')}\n`;
}
