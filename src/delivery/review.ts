// A committed tree is the deployment, so a synthesis plans against the tree that it is about to replace.
import { Manifest } from '../manifests/manifest';
import { Impact } from '../plan/change';
import { comparisonOf, type Entry, entryOf } from '../plan/compare';
import type { Comparison } from '../plan/comparison';
import { formatText } from '../plan/formats/text';
import { placeOf, stoppedBy } from '../plan/gate';
import { REFUSED_IMPACTS, refusableChanges } from '../plan/refusable';
import { reservationsAfter } from '../plan/reservations';
import { redactedJson } from '../support/credentials';
import { printable, safeLine } from '../support/printable';
import { UserError } from '../support/user-error';
import { listed } from '../support/wording';
import { joinedParts, type RecordPart, type Reservation } from '../trees/record';
import { Allowances, commandAllowing } from './allowances';
import { changedSides, type Damage } from './changed-sides';
import type { Fleet } from './fleet';
import type { Differences } from './tree-writer';

/** Throws if replacing the tree in `outdir` does harm that was not allowed. Returns what its record is to remember. */
export function review(
  outdir: string,
  fleet: Fleet,
  parts: readonly RecordPart[],
  differences: Differences,
): Reservation[] {
  const allowances = new Allowances();
  const { earlier, added, replaced, stale } = differences;
  const reserved = allowances.unreleased(earlier?.reserved ?? []);
  if (replaced.length + stale.length + (earlier ? added.length : 0) === 0) return reserved;

  const { before, after, damages } = changedSides(outdir, fleet, joinedParts(parts), differences);
  const comparison = comparisonOf(before, after, { reserved });
  const harms = [...damages.map((damage) => entryOfDamage(comparison, damage)), ...refusableChanges(comparison)];
  const changes = harms.map(({ change }) => change);
  const stopped = stoppedBy(changes, { failOn: REFUSED_IMPACTS, allow: allowances.changes });
  if (stopped.length === 0) return allowances.unreleased(reservationsAfter(comparison));

  const refused = new Set(stopped.map(({ change }) => change));
  const entries = redactedJson(harms.filter(({ change }) => refused.has(change)));
  const command = allowances.commandWith(stopped.map(({ change, impact }) => `${impact}:${placeOf(change)}`));
  throw new UserError(
    `${printable(outdir)} was left as it was, because the new tree would harm what it has deployed:\n\n` +
      `${formatText({ entries, superseded: [], notes: [] })}\n` +
      `If you mean this, allow it for one run:\n  ${printable(command)}\n`,
  );
}

/** Reminds the user of reserved hosts, with the command that releases the first pool's. */
export function reservationSummary(reserved: readonly Reservation[]): string {
  const pools = [...new Set(reserved.map(({ cluster, pool }) => `${cluster}/${pool}`))].sort();
  if (pools.length === 0) return '';
  const lines = [
    `Hosts stay reserved for ${listed(pools)}, which left the program and may still run. Once a pool's machines are gone:`,
    `  ${commandAllowing([`release:${pools[0]}`])}`,
  ];
  return `${lines.map(safeLine).join('\n')}\n`;
}

/** What a damaged file held is not known, so writing over it counts as destructive for its cluster. */
function entryOfDamage({ before }: Comparison, { path, cluster, problem }: Damage): Entry {
  const json = { kind: 'File', metadata: { name: path } };
  const file = Manifest._from({ json, target: { name: cluster }, originOf: () => path });
  const detail = 'Without it the change cannot be planned. Restore the tree from git, and synthesize again.';
  return entryOf(before, file, { impact: Impact.DESTRUCTIVE, summary: problem, detail });
}
