import { describeObject, type Manifest, refOf } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { redactedJson } from '../support/credentials';
import { compareText } from '../support/json';
import { progress } from '../support/progress';
import type { Reservation } from '../trees/record';
import { isGenerated } from '../views/live';
import { notesOnUnseenPayloads } from './addons';
import { Appliers } from './appliers';
import { Impact, type PlannedChange, type SupersededTemplate } from './change';
import { Comparison } from './comparison';
import { shownEdit } from './diff/redaction';
import { lineDiffOf } from './diff/text-diff';
import { gravest, IMPACTS } from './gravity';
import { judgeAddition } from './impacts/additions';
import { judgeAddons } from './impacts/addons';
import { judgeRemoval } from './impacts/removals';
import { judgeUpdate } from './impacts/updates';
import { type Judgement, sentences, TOLD_ELSEWHERE, type Verdict } from './impacts/verdict';
import { clusterNameOf, poolNameOf } from './membership';
import { supersededTemplates } from './superseded';
import { alignTargets } from './targets';

/** A change, and the parts of its message. */
export interface Entry extends Pick<Verdict, 'summary' | 'detail' | 'grants'> {
  readonly change: PlannedChange;
}

/** All that a plan knows, with credentials hidden. */
export interface Outcome {
  readonly entries: readonly Entry[];
  readonly superseded: readonly SupersededTemplate[];
  readonly notes: readonly string[];
}

export interface CompareOptions {
  /** A dump of live machines. By default those in the old side count. */
  readonly machines?: ManifestSet;
  /** The one target to compare. */
  readonly target?: string;
  /** The hosts of pools that left the old side earlier. */
  readonly reserved?: readonly Reservation[];
  /** Whether edits get line diffs. */
  readonly showText?: boolean;
}

/** What applying one set of objects does to clusters that run another. */
export function compare(older: ManifestSet, newer: ManifestSet, options: CompareOptions = {}): Outcome {
  return outcomeOf(comparisonOf(older, newer, options), options);
}

export function comparisonOf(older: ManifestSet, newer: ManifestSet, options: CompareOptions): Comparison {
  const sides = alignTargets(older, newer, options.target);
  const appliers = { before: new Appliers(older), after: new Appliers(newer) };
  return new Comparison(sides.before, sides.after, appliers, options.machines, options.reserved, sides.notes);
}

export function outcomeOf(comparison: Comparison, options: CompareOptions = {}): Outcome {
  const { before, after, pairs, notes } = comparison;
  const entries: Entry[] = [];
  const record = (side: ManifestSet, object: Manifest, judgement: Judgement): void => {
    if (judgement && judgement !== TOLD_ELSEWHERE) entries.push(entryOf(side, object, judgement, options));
  };
  const addons = judgeAddons(comparison);
  for (const { object, verdict } of addons.held) record(after, object, verdict);
  for (const object of pairs.older) {
    if (!pairs.otherOf(object) && !isGenerated(object)) record(before, object, judgeRemoval(comparison, object));
  }
  for (const [index, object] of pairs.newer.entries()) {
    progress('Comparing objects', index, pairs.newer.length);
    const former = pairs.otherOf(object);
    if (isGenerated(object) && (!former || isGenerated(former))) continue;
    const own = former ? judgeUpdate(comparison, former, object) : judgeAddition(comparison, object);
    record(after, object, addons.amend(object, own));
  }
  entries.sort((a, b) => compareText(sortKey(a.change), sortKey(b.change)));
  return redactedJson({
    entries,
    superseded: supersededTemplates(comparison),
    notes: [...notes, ...notesOnUnseenPayloads(after)],
  });
}

export function entryOf(
  side: ManifestSet,
  object: Manifest,
  verdict: Verdict,
  { showText }: CompareOptions = {},
): Entry {
  const { summary, detail, grants, hosts = [] } = verdict;
  const risks = [...new Map(verdict.risks?.map((each) => [`${each.id} ${each.message}`, each])).values()];
  const impact = risks.length > 0 ? gravest(verdict.impact, Impact.RISK) : verdict.impact;
  const edits = (verdict.edits ?? []).map((edit, _, all) => ({
    ...shownEdit(edit),
    lines: showText ? lineDiffOf(edit, all) : undefined,
  }));
  const change = {
    impact,
    risks,
    replacesMachines: impact === Impact.ROLLOUT || verdict.replacesMachines === true,
    object: refOf(object),
    fields: [...new Set(edits.map(({ field }) => field))],
    hosts: [...new Set(hosts)],
    message: sentences(
      summary,
      detail,
      ...risks.map(({ message }) => message),
      grants && `It gains: ${grants.join('; ')}.`,
    ),
    edits,
    target: object.target.name,
    cluster: clusterNameOf(side, object) ?? object.target.name,
    pool: poolNameOf(side, object),
  };
  return { change, summary, detail, grants };
}

/** Within a cluster the control plane comes first, as it does in a rollout. */
function sortKey({ impact, cluster, pool, object, target }: PlannedChange): string {
  const place = pool === undefined ? '0' : pool === 'control-plane' ? '1' : `2${pool}`;
  return [IMPACTS.indexOf(impact), cluster, place, describeObject(object), object.apiVersion, target].join('\0');
}
