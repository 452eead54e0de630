import { join, resolve } from 'node:path';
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

/** The warning for a run in which the `cdk8s` command has named a folder. */
export function underCdk8sSynth(awaited: string, outdir: string): string {
  const problem =
    resolve(awaited) === resolve(outdir)
      ? 'which deletes the whole output folder before the program\n' +
        '  starts: files of your own go with it, a failed synthesis leaves no tree, and no harmful change is refused.'
      : `which deletes ${printable(awaited)} and expects the tree there.\n` +
        `  The app's outdir is ${printable(outdir)}, so the command will say that synthesis failed.`;
  return (
    `warning  CDK8S_OUTDIR is set, as under \`cdk8s synth\`, ${problem}\n` +
    '  Fix: run the program directly, as in `npx tsx main.ts`.\n\n'
  );
}
