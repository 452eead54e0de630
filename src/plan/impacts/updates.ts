import type { Manifest } from '../../manifests/manifest';
import { isLive } from '../../views/live';
import { Impact } from '../change';
import type { Comparison } from '../comparison';
import type { Edit } from '../diff/edits';
import { harmsOfUpdate, withHarms } from '../harms';
import { isClusterKind } from '../kinds';
import { decideUpdate, joined } from './by-kind';
import { judgeCluster } from './clusters';
import { judgeExtension } from './extensions';
import { obstaclesToRemoval } from './field-removals';
import { judgeHandover } from './handovers';
import { judgeImmutable } from './immutable';
import { judgeInventory } from './inventories';
import { judgeGroup } from './machine-groups';
import { judgeWidening } from './rights';
import { judgePayload, judgeTemplate } from './templates';
import { riskOfUndoneUpgrade } from './undone-upgrades';
import { type Judgement, sentences, TOLD_ELSEWHERE, type Update, type UpdateJudge, type Verdict } from './verdict';

/** The first to answer decides. */
const JUDGES: readonly UpdateJudge[] = [
  judgeGroup,
  judgeImmutable,
  judgeCluster,
  judgeInventory,
  judgeTemplate,
  judgePayload,
  judgeExtension,
  ({ after }, comparison) => {
    const widening = judgeWidening(comparison, after);
    return widening && { ...widening, edits: rulesAsOne(comparison.editsOf(after)) };
  },
];

/** Judges an object that both sides have. There is no change if it means the same on both. */
export function judgeUpdate(comparison: Comparison, before: Manifest, after: Manifest): Judgement {
  const edits = comparison.editsOf(after);
  // A server answers in the version that it prefers, whichever was written.
  const isConverted = before.apiVersion !== after.apiVersion && !isLive(before) && !isLive(after);
  const isUnguarded = comparison.isKept(before) && !comparison.appliers.after.isGuarded(after);
  const isMoved = before.name !== after.name || before.target.name !== after.target.name;
  const handover = judgeHandover(comparison, before, after);
  if (edits.length === 0 && !isConverted && !isUnguarded && !isMoved) return handover;

  let judgement: Judgement;
  for (const judge of JUDGES) judgement ??= judge({ before, after, edits }, comparison);
  if (judgement === TOLD_ELSEWHERE) return handover ?? judgement;
  if (!isClusterKind(after) && (edits.length > 0 || isConverted)) {
    judgement = withRow(judgement, { before, after, edits }, comparison);
  }
  const removal = judgement?.impact === Impact.REJECTED ? {} : obstaclesToRemoval({ before, after, edits }, comparison);
  const conversion = { object: after, field: 'apiVersion', before: before.apiVersion, after: after.apiVersion };
  const verdict: Verdict = {
    impact: Impact.SAFE,
    ...judgement,
    ...(handover?.impact === Impact.DESTRUCTIVE && { impact: handover.impact }),
    detail: sentences(judgement?.detail, handover?.detail, removal.detail) || undefined,
    risks: [
      ...(judgement?.risks ?? []),
      ...(removal.risks ?? []),
      ...riskOfUndoneUpgrade({ before, after, edits }, comparison),
    ],
    summary: sentences(
      judgement?.summary ?? (edits.length > 0 && 'Is updated in place.'),
      isConverted && edits.length === 0 && 'Moves to another API version, with the same meaning.',
      !judgement && isMoved && `Takes the place of ${before.name} on ${before.target.name}.`,
      isUnguarded && 'Loses its guard, so it is deleted once it leaves the tree.',
      handover?.summary,
    ),
    edits: [...(isConverted ? [conversion] : []), ...(judgement?.edits ?? edits)],
  };
  if (verdict.impact === Impact.REJECTED) return verdict;
  return withHarms(verdict, harmsOfUpdate({ before, after, edits }, comparison));
}

/** Adds what the table of kinds says to what a judge did. A refusal leaves nothing else to say. */
function withRow(verdict: Verdict | undefined, update: Update, comparison: Comparison): Verdict {
  const decision = decideUpdate(update, comparison);
  const kept = decision.impact === Impact.REJECTED ? undefined : verdict;
  const { impact, risks, summary } = joined([kept, decision]);
  return { ...kept, impact, risks, summary: summary ?? (update.edits.length > 0 ? 'Is updated in place.' : '') };
}

/** Folds the edits of a role's rules into one, because the list of grants explains them better. */
function rulesAsOne(edits: readonly Edit[]): Edit[] {
  const rule = edits.find(({ field }) => field.startsWith('rules'));
  const others = edits.filter(({ field }) => !field.startsWith('rules'));
  return rule ? [...others, { object: rule.object, field: 'rules' }] : others;
}
