import { describeObject } from '../../manifests/manifest';
import { groupBy } from '../../support/maps';
import { printable } from '../../support/printable';
import type { Entry, Outcome } from '../compare';
import { placeOf } from '../gate';
import { AFTER_THE_ROLLOUT, editLines, tally } from './lines';

export function formatText({ entries, superseded, notes }: Outcome): string {
  const leftovers = [...groupBy(superseded, ({ target }) => target)].map(([target, templates]) => [
    `${AFTER_THE_ROLLOUT} (on ${target}):`,
    ...templates.map(({ command }) => `  ${command}`),
  ]);
  const blocks = [...entries.map(linesOf), ...leftovers, [...notes, tally(entries)]];
  return `${blocks.map((lines) => lines.map(printable).join('\n')).join('\n\n')}\n`;
}

function linesOf(entry: Entry): string[] {
  const { change, summary, detail } = entry;
  const hosts = change.hosts.length > 0 && `Hosts: ${change.hosts.join(', ')}`;
  const risks = change.risks.map(({ id, message }) => `Risk ${id}: ${message}`);
  return [
    `${change.impact}  ${placeOf(change)}  ${describeObject(change.object)}`,
    ...[summary, detail, ...risks, hosts, ...editLines(entry)].filter(Boolean).map((line) => `  ${line}`),
  ];
}
