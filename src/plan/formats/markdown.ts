import { describeObject } from '../../manifests/manifest';
import { groupBy } from '../../support/maps';
import { printable } from '../../support/printable';
import { counted, listed } from '../../support/wording';
import { type FieldEdit, Impact, type SupersededTemplate } from '../change';
import type { Entry, Outcome } from '../compare';
import { placeOf } from '../gate';
import { IMPACTS } from '../gravity';
import { AFTER_THE_ROLLOUT, editLines, tally } from './lines';

/** GitHub refuses a comment of over 65,536 characters. */
const MAX_LENGTH = 60_000;
const MAX_LINES = 100;
const MAX_ROWS = 30;
const MAX_HOSTS = 12;
const TEMPLATE_NAME = /\.(configRef|infrastructureRef)\.name$/;
const SEE_THE_REST = 'The text and JSON formats have them all.';

/** What a page opens with, by its gravest impact. */
const VERDICTS: Readonly<Record<Impact, string>> = {
  [Impact.DESTRUCTIVE]: 'Destructive',
  [Impact.REJECTED]: 'Will be rejected',
  [Impact.ROLLOUT]: 'Replaces machines',
  [Impact.RISK]: 'Has risks',
  [Impact.NO_EFFECT]: 'No harm, but not all of it takes effect',
  [Impact.SAFE]: 'Safe',
};

export function formatMarkdown({ entries, superseded, notes }: Outcome): string {
  const rank = ({ change }: Entry): number => 2 * IMPACTS.indexOf(change.impact) + (change.risks.length > 0 ? 0 : 1);
  const worstFirst = [...entries].sort((a, b) => rank(a) - rank(b));
  const sections = [...groupBy(worstFirst, likeness).values()].map(sectionOf);
  if (superseded.length > 0) sections.push(leftovers(superseded));
  const opening = [`### ${verdictOf(entries)}${tally(entries)}`, ...notes.map(plain)];
  const lengthOf = (parts: readonly string[]): number => parts.reduce((sum, { length }) => sum + length + 2, 0);
  if (lengthOf([...opening, ...sections]) <= MAX_LENGTH) return `${[...opening, ...sections].join('\n\n')}\n`;

  opening.push(overview(entries));
  let room = MAX_LENGTH - lengthOf(opening);
  const fitting = sections.filter((section) => (room -= section.length + 2) >= 0);
  const ending = `Left out for length: ${counted(sections.length - fitting.length, 'section')}. ${SEE_THE_REST}`;
  return `${[...opening, ...fitting, ending].join('\n\n')}\n`;
}

function verdictOf(entries: readonly Entry[]): string {
  if (entries.length === 0) return '';
  const { impact } = entries[0].change;
  const isRisky = impact === Impact.ROLLOUT && entries.some(({ change }) => change.risks.length > 0);
  return `${VERDICTS[impact]}${isRisky ? ', and has risks' : ''}. `;
}

/** Every impact and every risk, with where it is, for a page that has no room for each change. */
function overview(entries: readonly Entry[]): string {
  const changes = entries.map(({ change }) => change);
  const subjects = [
    ...changes.map((change) => ({ change, what: `${change.impact}` })),
    ...changes.flatMap((change) =>
      [...new Set(change.risks.map(({ id }) => id))].map((id) => ({ change, what: `risk \`${id}\`` })),
    ),
  ];
  const kinds = [...groupBy(subjects, ({ what }) => what)];
  const rows = kinds.map(([what, same]) => {
    const places = [...new Set(same.map(({ change }) => placeOf(change)))];
    return `| ${what} | ${same.length} | ${within(places, MAX_LENGTH / 2 / kinds.length)} |`;
  });
  return ['| Impact or risk | Changes | Where |', '| --- | --- | --- |', ...rows].join('\n');
}

/** A list of as many names as fit into a length, and the number of the others. */
function within(names: readonly string[], length: number): string {
  let room = length;
  const shown = names.map(plain).filter((name) => (room -= name.length + 2) >= 0);
  return listed(shown.length < names.length ? [...shown, `${names.length - shown.length} more`] : shown, Infinity);
}

/** The same for the same change to any cluster. */
function likeness(entry: Entry): string {
  const { impact, object, pool } = entry.change;
  const words = [pool ?? object.name, entry.summary, ...riskLines(entry), ...editLines(entry, sharedEdits(entry))];
  return JSON.stringify([impact, object.kind, ...words.map((text) => anonymous(text, entry))]);
}

/** Returns the edits to show. Template names differ between clusters, so they show only if no template is edited. */
function sharedEdits({ change: { edits, object } }: Entry): FieldEdit[] {
  const isTold = edits.some(({ kind }) => kind !== object.kind);
  return isTold ? edits.filter(({ field }) => !TEMPLATE_NAME.test(field)) : edits;
}

function anonymous(text: string, { change: { cluster } }: Entry): string {
  const name = cluster.replace(/\W/g, '\\$&');
  return text.replace(new RegExp(`(?<![a-z0-9.])${name}(?![a-z0-9])`, 'gi'), '<cluster>');
}

function sectionOf(alike: readonly Entry[]): string {
  const [first] = alike;
  const { change, summary, detail } = first;
  const heading = (subject: string): string => `#### ${change.impact}: ${plain(subject)}`;
  if (alike.length === 1) {
    const hosts = change.hosts.length > 0 ? `Hosts: ${hostsOf(first)}` : '';
    const body = [
      plain(`${summary} ${detail ?? ''}`.trim()),
      riskLines(first).join('\n'),
      hosts,
      fenced('diff', editLines(first)),
    ];
    return [heading(`${placeOf(change)}, ${describeObject(change.object)}`), ...body].filter(Boolean).join('\n\n');
  }
  const general = (text: string): string => anonymous(text, first);
  const clusters = [...new Set(alike.map((entry) => entry.change.cluster))];
  const rows = alike.slice(0, MAX_ROWS).map((entry) => {
    const cells = [placeOf(entry.change), describeObject(entry.change.object), entry.detail ?? ''].map(plain);
    return `| ${[...cells, hostsOf(entry)].join(' | ')} |`;
  });
  const others = alike.slice(MAX_ROWS).map((entry) => placeOf(entry.change));
  return [
    heading(
      `${change.object.kind} ${change.pool ?? general(change.object.name)} in ${counted(clusters.length, 'cluster')}`,
    ),
    plain(general(summary)),
    riskLines(first, general).join('\n'),
    fenced('diff', editLines(first, sharedEdits(first)).map(general)),
    folded(listed(clusters), [
      ['| Cluster | Object | Details | Hosts |', '| --- | --- | --- | --- |', ...rows].join('\n'),
      others.length > 0 ? `Also ${within([...new Set(others)], MAX_LENGTH / 3)}.` : '',
    ]),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function riskLines({ change }: Entry, worded = (text: string): string => text): string[] {
  return change.risks.map(({ id, message }) => `- **Risk** \`${id}\`: ${plain(worded(message))}`);
}

function leftovers(templates: readonly SupersededTemplate[]): string {
  const lines = [...groupBy(templates, ({ target }) => target)].flatMap(([target, same]) => [
    `# on ${target}`,
    ...same.map(({ command }) => command),
  ]);
  return folded(`${AFTER_THE_ROLLOUT}: ${templates.length}`, [fenced('sh', lines)]);
}

function hostsOf({ change }: Entry): string {
  return plain(listed(change.hosts, MAX_HOSTS));
}

function folded(title: string, blocks: readonly string[]): string {
  return [`<details><summary>${plain(title)}</summary>`, ...blocks.filter(Boolean), '</details>'].join('\n\n');
}

function fenced(language: string, lines: readonly string[]): string {
  if (lines.length === 0) return '';
  const more = lines.length > MAX_LINES ? [`# and ${lines.length - MAX_LINES} more. ${SEE_THE_REST}`] : [];
  // Every line starts with our own text, so none can close the fence.
  return [`\`\`\`${language}`, ...lines.slice(0, MAX_LINES).map(printable), ...more, '```'].join('\n');
}

/** Users' text as text, in Markdown and in HTML. */
function plain(text: string): string {
  return printable(text).replace(/[\\`*_[\]<>|&~#@$!]/g, (char) => `&#${char.charCodeAt(0)};`);
}
