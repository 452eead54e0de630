import * as kinds from '../kubernetes/kinds';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { derived } from '../support/on-first-use';
import { clusterOf, machineGroups } from '../views/clusters';
import { extensionsIn } from '../views/operators/extensions';
import { Impact, type PlannedChange } from './change';
import { type Entry, entryOf, outcomeOf } from './compare';
import type { Comparison } from './comparison';
import { hostsOnlyIn } from './diff/hosts';
import { judgeMoves } from './impacts/inventories';
import { judgeSeizure } from './impacts/seizures';
import { judgeStranded } from './impacts/stranded';
import type { Verdict } from './impacts/verdict';
import { groupsUsing } from './membership';
import { isFreedAndGone } from './reservations';

export const REFUSED_IMPACTS = [Impact.DESTRUCTIVE, Impact.REJECTED];

/** The changes that a synthesis refuses unless they are allowed. */
export function refusableChanges(comparison: Comparison): Entry[] {
  const { before, after } = comparison;
  const planned = outcomeOf(comparison).entries.filter(
    ({ change }) =>
      REFUSED_IMPACTS.includes(change.impact) && !isAskedFor(comparison, change) && !isRetirement(comparison, change),
  );
  const told = new Set(planned.flatMap(({ change }) => change.hosts));
  const untold = (side: ManifestSet, object: Manifest, verdict: Verdict | undefined): Entry[] =>
    verdict && !verdict.hosts?.every((host) => told.has(host)) ? [entryOf(side, object, verdict)] : [];
  return [
    ...planned,
    // A host that passes to another pool needs an allowance, even as part of a change that needs none.
    ...machineGroups(before).flatMap(({ inventory, replicas }) => {
      if (!inventory || replicas === 0) return [];
      const lost = hostsOnlyIn(inventory, comparison.pairs.otherOf(inventory));
      return untold(before, inventory, judgeMoves(comparison, inventory, lost));
    }),
    ...machineGroups(after).flatMap((group) => untold(after, group.object, judgeSeizure(comparison, [group]))),
    ...extensionsIn(after).flatMap((each) => untold(after, each.object, judgeStranded(comparison, each))),
  ];
}

function objectOf(side: ManifestSet, { target, object }: PlannedChange): Manifest | undefined {
  const { groupKind } = kinds.typeOf(object.apiVersion, object.kind);
  const found = side.find({ name: target }, groupKind, object.name, object.namespace);
  return found?.provided ? undefined : found;
}

/** The clusters that leave after `allowPrune`, and the namespaces that their constructs and those of operators wrote. */
const freedWholes = derived((comparison: Comparison) => {
  const clusters = comparison.before.ofKind(kinds.CLUSTER).filter((each) => isFreedAndGone(comparison, each));
  const operators = extensionsIn(comparison.before).filter(({ object }) => isFreedAndGone(comparison, object));
  return {
    clusters: new Set(clusters.map(({ name }) => name)),
    namespaces: new Set([
      ...clusters.map(({ target, namespace }) => `${target.name} ${namespace}`),
      ...operators.map(({ object, namespace }) => `${object.target.name} ${namespace}`),
    ]),
  };
});

/**
 * Whether a change removes what `allowPrune` freed, or what leaves the program with that: a cluster's parts and
 * workload, and a guarded Namespace, which no tool deletes.
 */
function isAskedFor(comparison: Comparison, change: PlannedChange): boolean {
  const { before, pairs, appliers } = comparison;
  const object = objectOf(before, change);
  if (!object || pairs.otherOf(object)) return false;
  const { clusters, namespaces } = freedWholes(comparison);
  const wholes = [clusterOf(before, object), ...groupsUsing(before, object)].map((whole) => whole?.object);
  if ([object, ...wholes].some((each) => isFreedAndGone(comparison, each)) || clusters.has(change.cluster)) return true;
  const isTheirNamespace = object.groupKind === kinds.NAMESPACE && namespaces.has(`${change.target} ${object.name}`);
  return isTheirNamespace && appliers.before.isGuarded(object, appliers.after);
}

/** Whether one host leaves a pool whose replicas stay, as a dead host does, or one whose machine was removed before. */
function isRetirement(comparison: Comparison, change: PlannedChange): boolean {
  const { after, pairs } = comparison;
  const inventory = objectOf(after, change);
  const former = pairs.otherOf(inventory);
  if (change.impact !== Impact.DESTRUCTIVE || !former || former.groupKind !== kinds.PREPROVISIONED_INVENTORY)
    return false;
  const groups = groupsUsing(after, inventory);
  const replicasStay = groups.every((group) => comparison.formerly(group)?.replicas === group.replicas);
  return hostsOnlyIn(former, inventory).length === 1 && groups.length > 0 && replicasStay;
}
