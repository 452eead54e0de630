// Cluster API creates an addon's objects. Under Reconcile it also overwrites them, and it never deletes one.
import { CLUSTER_ROLE_BINDING, ROLE_BINDING } from '../../kubernetes/kinds';
import { describeObject, Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { entryOf } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { listed } from '../../support/wording';
import {
  type AddonChange,
  addonChanges,
  contentsOf,
  customResourcesOn,
  heldBy,
  isAppliedOnce,
  isUnreadable,
  type Part,
  sideOf,
} from '../addons';
import { Appliers } from '../appliers';
import { Impact } from '../change';
import { Comparison } from '../comparison';
import { isImage } from '../diff/redaction';
import { inContainers, podsIn } from '../kinds/pods';
import { referencesTo } from '../membership';
import { risk } from '../risks';
import { judgeAddition } from './additions';
import { joined } from './by-kind';
import { judgeNewCni } from './cni';
import { judgeUpdate } from './updates';
import { type Judgement, sentences, TOLD_ELSEWHERE, type Verdict } from './verdict';

/** What happens to one object of an addon. */
export interface HeldVerdict {
  readonly object: Manifest;
  readonly verdict: Verdict;
}

export interface AddonVerdicts {
  readonly held: readonly HeldVerdict[];
  /** Gives the judgement of a new ConfigMap or Secret what its objects say. */
  amend(object: Manifest, own: Judgement): Judgement;
}

/** A verdict that holds for every cluster with the same parts. `part` counts through the old parts, then the new. */
interface Shared extends HeldVerdict {
  readonly part: number;
  readonly isCreated?: boolean;
}

const ONCE = 'The addon has the strategy ApplyOnce, so just new clusters get this.';
const UNREADABLE = risk('unseen-objects', 'The plan cannot read the objects in it, or those that it had.');

let lastId = 0;
const idOf = derived<object, number>(() => lastId++);

export function judgeAddons(comparison: Comparison): AddonVerdicts {
  const { before, after } = comparison;
  const known = new Map<string, Shared[]>();
  const [unread, told] = [new Set<Manifest>(), new Set<Manifest>()];
  const held = addonChanges(comparison).flatMap((change) => {
    const { cluster, older, newer } = change;
    const shared = entryOf(known, likenessOf(comparison, change), () => judgeHeld(comparison, change));
    for (const part of newer) {
      const former = older.find(({ holder }) => holder === comparison.pairs.otherOf(part.holder));
      const isBlind = isUnreadable(after, part) || (former && isUnreadable(before, former));
      if (isBlind && !isSpent(comparison, change, part)) unread.add(part.holder);
      else if (former && shared.length > 0) told.add(part.holder);
    }
    return shared.map(({ object: first, verdict, part, isCreated }): HeldVerdict => {
      const object = Manifest._from({ ...first._source, target: { name: cluster } });
      const cni = isCreated ? judgeNewCni(comparison, object) : undefined;
      const { holder, resourceSet } = [...older, ...newer][part];
      const isShared = referencesTo(part < older.length ? before : after, holder).length > 1;
      const origin = `It is in the addon ${resourceSet.name}${isShared ? `, which shares ${describeObject(holder)}` : ''}.`;
      const { impact, risks, summary = verdict.summary } = joined([verdict, cni]);
      return { object, verdict: { ...verdict, impact, risks, summary, detail: sentences(verdict.detail, origin) } };
    });
  });
  const amend = (object: Manifest, own: Judgement): Judgement => {
    if (!own || own === TOLD_ELSEWHERE) return own;
    const { impact, risks = [] } = own;
    if (unread.has(object)) return { ...own, risks: [...risks, ...UNREADABLE] };
    return told.has(object) && impact === Impact.SAFE && risks.length === 0 ? TOLD_ELSEWHERE : own;
  };
  return { held, amend };
}

/** The same for the clusters of a fleet that get the same change. */
function likenessOf(comparison: Comparison, change: AddonChange): string {
  const { before, after } = comparison;
  const idsOf = (side: ManifestSet, part: Part): number[] => contentsOf(side, part).map(idOf);
  return JSON.stringify([
    change.older.map((part) => [idsOf(before, part), keepsSet(comparison, part)]),
    change.newer.map((part) => [idsOf(after, part), isAppliedOnce(part), isSpent(comparison, change, part)]),
    customResourcesOn(after, change.cluster).map(({ apiVersion, _identity }) => `${apiVersion} ${_identity}`),
  ]);
}

/** Whether the set of an old part stays. One that lies outside the sides is not compared, and so does. */
function keepsSet({ pairs }: Comparison, { resourceSet }: Part): boolean {
  return resourceSet.provided || pairs.otherOf(resourceSet) !== undefined;
}

/** Whether a set has applied a part of this name, and never does so again. */
function isSpent({ pairs }: Comparison, { older }: AddonChange, part: Part): boolean {
  const [holder, resourceSet] = [part.holder, part.resourceSet].map((each) => pairs.otherOf(each));
  return isAppliedOnce(part) && older.some((each) => each.holder === holder && each.resourceSet === resourceSet);
}

function judgeHeld(outer: Comparison, change: AddonChange): Shared[] {
  const { cluster, older, newer } = change;
  const [had, has] = [heldBy(outer.before, older, cluster), heldBy(outer.after, newer, cluster)];
  const nobody = new Appliers(sideOf(cluster, []));
  const comparison = new Comparison(
    sideOf(cluster, had.keys()),
    sideOf(cluster, has.keys(), customResourcesOn(outer.after, cluster)),
    { before: nobody, after: nobody },
  );
  const { pairs } = comparison;
  const parts = [...older, ...newer];
  const isBlind = newer.some((part) => isUnreadable(outer.after, part));
  // A set that is removed says for all its objects that they stay.
  const leaving = [...had]
    .filter(([object, part]) => !isBlind && !pairs.otherOf(object) && keepsSet(outer, part))
    .map(([object, part]) => ({ object, part: parts.indexOf(part), verdict: judgeLeaving(object) }));
  const staying = [...has].flatMap(([object, part]): Shared[] => {
    const former = pairs.otherOf(object);
    const judgement = former ? judgeUpdate(comparison, former, object) : judgeAddition(comparison, object);
    if (!judgement || judgement === TOLD_ELSEWHERE) return [];
    const isIgnored = former ? isAppliedOnce(part) : isSpent(outer, change, part);
    const verdict = isIgnored ? { impact: Impact.NO_EFFECT, summary: ONCE, edits: judgement.edits } : judgement;
    const detail = sentences(verdict.detail, !former && imagesOf(object));
    return [{ object, part: parts.indexOf(part), verdict: { ...verdict, detail }, isCreated: !former && !isIgnored }];
  });
  return [...leaving, ...staying];
}

function judgeLeaving(object: Manifest): Verdict {
  const isActive =
    podsIn(object).length > 0 ||
    object._type.group === 'admissionregistration.k8s.io' ||
    [CLUSTER_ROLE_BINDING, ROLE_BINDING].includes(object.groupKind);
  return {
    impact: Impact.NO_EFFECT,
    summary: 'Leaves its addon, but stays on the cluster: Cluster API deletes nothing.',
    detail: imagesOf(object),
    risks: risk('left-running', isActive && 'It goes on working beside the new objects until you delete it there.'),
  };
}

function imagesOf(object: Manifest): string | undefined {
  const images = [...new Set(inContainers(object, 'image').filter(isImage))];
  return images.length > 0 ? `It runs ${listed(images, 10)}.` : undefined;
}
