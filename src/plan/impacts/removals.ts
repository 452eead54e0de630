import * as kinds from '../../kubernetes/kinds';
import { isOpenShiftNamespace } from '../../kubernetes/openshift';
import { POD_PLACES } from '../../kubernetes/pod-places';
import { isGuarded, lossOf, pruneMarkOf } from '../../manifests/guards';
import { describeObject, type Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { derived } from '../../support/on-first-use';
import { counted, listed } from '../../support/wording';
import { clusterOf, type MachineGroup } from '../../views/clusters';
import { isLive } from '../../views/live';
import { namersOf } from '../../views/namers';
import { NKP_FIELD, vendorAddons } from '../../views/nkp';
import { otherOwnerOf } from '../../views/other-owners';
import { sharedBehind } from '../addons';
import { isDeliveryObject } from '../appliers';
import { Impact } from '../change';
import type { Comparison } from '../comparison';
import { hostsOnlyIn } from '../diff/hosts';
import { isClusterKind } from '../kinds';
import { risky } from '../kinds/row';
import { groupOf, groupsUsing, partsOf, userOf } from '../membership';
import { risk } from '../risks';
import { deletionOf, isSuperseded } from '../superseded';
import { decideObject, joined } from './by-kind';
import { judgeLostCni } from './cni';
import { judgeUninstall } from './extensions';
import { judgeLostHosts, judgeMoves } from './inventories';
import { type Judgement, sentences, TOLD_ELSEWHERE, type Verdict } from './verdict';

const WHOLES = [kinds.CLUSTER, kinds.MACHINE_DEPLOYMENT, kinds.CLUSTER_EXTENSION];

const GUARDED = 'Leaves the tree but is guarded, so it stays on the cluster until you delete it there.';
const LEFT_BEHIND =
  'Leaves the tree along with what applied it, so it stays on the cluster. It is pruned if that returns without it.';

const PLATFORM_KEPT: Verdict = {
  impact: Impact.NO_EFFECT,
  summary: "Leaves the tree but is guarded, so it stays. It is OpenShift's own: never delete it.",
};
const PLATFORM_PRUNED: Verdict = {
  impact: Impact.DESTRUCTIVE,
  summary: "Prunes one of OpenShift's own namespaces, with all that is in it.",
  detail: 'Do not allow this. Write it as a core_v1.Namespace for one commit, which guards it, and then remove that.',
};

/** Whether deleting an object loses something that creating it again does not restore. */
export function isCostlyToDelete(object: Manifest): boolean {
  return costOf(object) !== undefined || WHOLES.includes(object.groupKind);
}

function costOf(object: Manifest): string | undefined {
  const isUnknown = kinds.isCustomKind(object._type) && !kinds.namesOf(object.groupKind) && !isDeliveryObject(object);
  return isUnknown ? 'Deletes the resource, and its controller may delete what it stands for.' : lossOf(object);
}

/** Whether an old object leaves its cluster: unguarded, or with its Namespace or its Cluster. */
export function isDeleted(comparison: Comparison, object: Manifest): boolean {
  const { before, pairs } = comparison;
  const namespace = before.find(object.target, kinds.NAMESPACE, object.namespace ?? '');
  return [object, namespace, clusterOf(before, object)?.object].some(
    (each) =>
      each && !each.provided && !pairs.otherOf(each) && !comparison.isKept(each) && !livesOutsideGit(comparison, each),
  );
}

/** Whether an object is another program's, or one that the new side uses without writing it, like a Secret. */
function livesOutsideGit(comparison: Comparison, object: Manifest): boolean {
  if (belongsToOpenShift(object) && !comparison.appliers.before.of(object)) return true;
  const { before, after } = comparison;
  const isToTree = after.objects[0]?._source.tree !== undefined;
  if (!isLive(object)) {
    // A tree's delivery deletes nothing that it did not apply. Between two bundles, the tool is not known.
    const isBundledSecret = object.groupKind === kinds.SECRET && !object._source.tree;
    return isBundledSecret && isToTree && userOf(after, object) !== undefined;
  }
  // A new side that is no tree of ours may be that program's own output.
  if (isToTree && (otherOwnerOf(before, object) || isLeftToNkp(comparison, object))) return true;
  const { target, groupKind, name, namespace } = object;
  if (after.find(target, groupKind, name, namespace)) return true;
  if (groupKind === kinds.NAMESPACE) return after.objects.some((each) => each.namespace === name);
  return userOf(after, object) !== undefined;
}

function belongsToOpenShift({ groupKind, name, target }: Manifest): boolean {
  return groupKind === kinds.NAMESPACE && isOpenShiftNamespace(name, target.olm);
}

/** Whether a dump's object is of the vendor's addons, on a cluster that the tree has, and no tree wrote it. */
function isLeftToNkp({ before, after }: Comparison, object: Manifest): boolean {
  const name = vendorAddons(before).get(object);
  return name !== undefined && !isGuarded(object) && clustersByName(after).get(name)?.valueAt(NKP_FIELD) !== undefined;
}

/** An object that only the old side has. */
export function judgeRemoval(comparison: Comparison, object: Manifest): Judgement {
  if (livesOutsideGit(comparison, object)) return TOLD_ELSEWHERE;
  const shared = object.groupKind === kinds.CLUSTER_RESOURCE_SET ? sharedBehind(comparison, object) : [];
  if (shared.length > 0 && !isDeleted(comparison, object)) {
    const unseen = `It goes on applying ${listed(shared.map(describeObject))}, and no later plan shows that.`;
    const risks = risk('left-running', `${unseen} Run: ${deletionOf(object)}`);
    return { impact: Impact.NO_EFFECT, summary: GUARDED, risks };
  }
  if (goesWithItsWhole(comparison, object) || isSuperseded(comparison, object)) return TOLD_ELSEWHERE;
  if (belongsToOpenShift(object)) return comparison.isKept(object) ? PLATFORM_KEPT : PLATFORM_PRUNED;
  const { before } = comparison;
  const view = object.groupKind === kinds.CLUSTER ? clusterOf(before, object) : undefined;
  const groups = view?.groups ?? groupsUsing(before, object);
  if (!isDeleted(comparison, object)) return judgeKept(comparison, groups, GUARDED);
  if (isLeftBehind(comparison, object)) {
    if (!isLostOnReturn(comparison, object)) return judgeKept(comparison, groups, LEFT_BEHIND);
    const summary = sentences(LEFT_BEHIND, 'No later plan can show that, so let its guard reach the cluster first.');
    return { impact: Impact.DESTRUCTIVE, summary };
  }
  if (view || groupOf(before, object)) return judgeTeardown(comparison, groups, view ? 'cluster' : undefined);
  if (object.groupKind === kinds.CLUSTER_EXTENSION) return judgeUninstall(comparison, object);
  if (object.groupKind === kinds.PREPROVISIONED_INVENTORY)
    return judgeLostHosts(comparison, object, hostsOnlyIn(object));
  if (object.groupKind === kinds.CLUSTER_RESOURCE_SET) {
    return { impact: Impact.NO_EFFECT, summary: 'Deletes the set. What it applied keeps running.' };
  }
  const loss = costOf(object);
  if (loss) return { impact: Impact.DESTRUCTIVE, summary: loss };
  return judgeLossless(comparison, object);
}

/** Judges the removal of an object that holds no data. */
function judgeLossless(comparison: Comparison, object: Manifest): Verdict {
  const { after, appliers } = comparison;
  const home = clustersByName(comparison.before).get(object.target.name);
  if (home && isDeleted(comparison, home)) return { impact: Impact.SAFE, summary: 'Goes with its cluster.' };
  const user = userOf(after, object);
  if (!appliers.before.of(object)) {
    if (after.find(object.target, object.groupKind, object.name, object.namespace)) {
      return { impact: Impact.SAFE, summary: 'Is no longer written, and is expected from elsewhere.' };
    }
    // Secrets usually live outside git.
    if (user && object.groupKind === kinds.SECRET) {
      const summary = `Is left out, but must stay on the cluster: ${describeObject(user)} needs it.`;
      return { impact: Impact.SAFE, summary };
    }
  }
  // The table has all that a pod spec needs, so any other name there is optional.
  const namer = user ? undefined : namersOf(after, object).find(({ groupKind }) => !POD_PLACES.has(groupKind));
  const {
    impact,
    risks,
    summary = 'Is deleted.',
  } = joined([
    risky(
      'still-needed',
      user && `${describeObject(user)} needs it. Guard it against pruning first, or create it again.`,
    ),
    risky('still-needed', namer && `${describeObject(namer)} names it, and may need it.`),
    isClusterKind(object) ? undefined : decideObject(comparison, object, 'removed'),
    judgeLostCni(comparison, object),
  ]);
  return { impact, risks, summary };
}

/** Whether the pool or cluster that an object is part of is removed too, and shares its fate. */
function goesWithItsWhole(comparison: Comparison, object: Manifest): boolean {
  const { before, pairs } = comparison;
  const wholes = [clusterOf(before, object)?.object, ...groupsUsing(before, object).map((group) => group.object)];
  return wholes.some(
    (whole) =>
      whole &&
      whole !== object &&
      !pairs.otherOf(whole) &&
      (isDeleted(comparison, whole) || !isDeleted(comparison, object)),
  );
}

/** Whether nothing prunes an object, and it is neither part of a deleted cluster nor runs on one. */
function isLeftBehind(comparison: Comparison, object: Manifest): boolean {
  const { appliers, before } = comparison;
  if (appliers.before.prunes(object, appliers.after)) return false;
  const clusters = [clusterOf(before, object)?.object, clustersByName(before).get(object.target.name)];
  return !clusters.some((cluster) => cluster && isDeleted(comparison, cluster));
}

/** Whether an object that nobody freed would be lost with the next commit that fills its emptied workload again. */
function isLostOnReturn({ before, pairs }: Comparison, object: Manifest): boolean {
  if (!isCostlyToDelete(object) || pruneMarkOf(object) === 'enabled' || clusterOf(before, object)) return false;
  const cluster = clustersByName(before).get(object.target.name);
  return !cluster || pairs.otherOf(cluster) !== undefined;
}

const clustersByName = derived(
  (side: ManifestSet) => new Map(side.ofKind(kinds.CLUSTER).map((cluster) => [cluster.name, cluster])),
);

function judgeKept(comparison: Comparison, groups: readonly MachineGroup[], summary: string): Verdict {
  const moves = groups.flatMap(
    ({ inventory }) => (inventory && judgeMoves(comparison, inventory, hostsOnlyIn(inventory))) ?? [],
  );
  if (moves.length === 0) {
    return { impact: Impact.NO_EFFECT, summary, hosts: groups.flatMap((group) => comparison.hostsInUse(group)) };
  }
  return {
    impact: Impact.DESTRUCTIVE,
    summary: sentences(summary, ...moves.map((move) => move.summary)),
    hosts: moves.flatMap(({ hosts }) => hosts ?? []),
  };
}

function judgeTeardown(comparison: Comparison, groups: readonly MachineGroup[], whole?: 'cluster'): Verdict {
  const what = whole ?? (groups[0].isControlPlane ? 'control plane' : 'pool');
  const leftovers = what === 'pool' ? leftoversOf(comparison, groups[0]) : undefined;
  if (what === 'pool' && comparison.machineCount(groups[0]) === 0) {
    return { impact: Impact.SAFE, summary: 'Deletes the pool, which has no machine.', detail: leftovers };
  }
  const count = groups.reduce((sum, group) => sum + comparison.machineCount(group), 0);
  return {
    impact: Impact.DESTRUCTIVE,
    summary: `Deletes the ${what} and wipes its hosts.`,
    detail: sentences(`It has ${counted(count, 'machine')}.`, leftovers),
    hosts: groups.flatMap((group) => comparison.hostsInUse(group)),
  };
}

/** No later plan can name the guarded parts of a deleted pool. */
function leftoversOf(comparison: Comparison, pool: MachineGroup): string | undefined {
  const [first, ...others] = partsOf(pool).flatMap((part) =>
    part && !part.provided && !comparison.pairs.otherOf(part) && !isDeleted(comparison, part) ? [part] : [],
  );
  return first && `Its guarded parts stay. Once it is gone, run: ${deletionOf(first, ...others)}`;
}
