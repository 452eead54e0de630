import * as kinds from '../kubernetes/kinds';
import { CLUSTER_NAME_LABEL } from '../kubernetes/labels';
import { identityOf, type Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { allReferences, type Reference, resolveReference } from '../manifests/references';
import { secretProducer } from '../manifests/secret-producers';
import { textAt } from '../support/fields';
import { entryOf, groupBy } from '../support/maps';
import { derived } from '../support/on-first-use';
import { recordKey } from '../trees/record';
import { clusterOf, clustersSelectedBy, labelsOf, type MachineGroup, machineGroups } from '../views/clusters';

/** A group's bootstrap and machine template, in that order. A control plane holds its own bootstrap settings. */
export function templatesOf({ isControlPlane, kubeadm, machineTemplate }: MachineGroup): (Manifest | undefined)[] {
  return [isControlPlane ? undefined : kubeadm?.object, machineTemplate];
}

/** A group's templates, then its inventory. */
export function partsOf(group: MachineGroup): (Manifest | undefined)[] {
  return [...templatesOf(group), group.inventory];
}

const groupsByPart = derived((manifests: ManifestSet) => {
  const byPart = new Map<Manifest, MachineGroup[]>();
  for (const group of machineGroups(manifests)) {
    for (const part of [group.object, ...partsOf(group)]) if (part) entryOf(byPart, part, () => []).push(group);
  }
  return byPart;
});

/** Returns the control planes and pools that have this object as their root, template or inventory. */
export function groupsUsing(manifests: ManifestSet, part: Manifest | undefined): readonly MachineGroup[] {
  return (part && groupsByPart(manifests).get(part)) ?? [];
}

/** The view of a KubeadmControlPlane or MachineDeployment. */
export function groupOf(manifests: ManifestSet, object: Manifest | undefined): MachineGroup | undefined {
  return groupsUsing(manifests, object).find((group) => group.object === object);
}

const referencesByTarget = derived((manifests: ManifestSet) =>
  groupBy(allReferences(manifests), (each) => resolveReference(manifests, each) ?? secretProducer(manifests, each)),
);

/** The references that lead to an object, or to the Secret that it brings about. */
export function referencesTo(manifests: ManifestSet, object: Manifest): readonly Reference[] {
  return referencesByTarget(manifests).get(object) ?? [];
}

const usersByKey = derived(
  (manifests: ManifestSet) => new Map(allReferences(manifests).map((each) => [keyOf(each), each.from])),
);

/** The key of what a reference names, as `recordKey` gives an object's. */
export function keyOf({ from, groupKind, namespace, name }: Reference): string {
  return `${from.target.name} ${identityOf(groupKind, namespace, name)}`;
}

/** Returns an object of the set that refers to `object`, which need not be in the set itself. */
export function userOf(manifests: ManifestSet, object: Manifest): Manifest | undefined {
  return usersByKey(manifests).get(recordKey(object));
}

/** The name of the one Cluster API cluster that an object is part of. */
export function clusterNameOf(manifests: ManifestSet, object: Manifest): string | undefined {
  const users = (): (string | undefined)[] =>
    referencesTo(manifests, object).map(({ from }) => statedCluster(manifests, from));
  return statedCluster(manifests, object) ?? theOnly(users());
}

/** The one pool that an object is part of, by the name that `addWorkerPool` got. */
export function poolNameOf(manifests: ManifestSet, object: Manifest): string | undefined {
  const group = theOnly(groupsUsing(manifests, object));
  if (!group) return undefined;
  if (group.isControlPlane) return 'control-plane';
  const { name } = group.object;
  const prefix = `${statedCluster(manifests, group.object)}-`;
  return name.startsWith(prefix) ? name.slice(prefix.length) : name;
}

function statedCluster(manifests: ManifestSet, object: Manifest): string | undefined {
  if (object.groupKind === kinds.CLUSTER_RESOURCE_SET) return theOnly(clustersSelectedBy(manifests, object))?.name;
  const groups = groupsUsing(manifests, object);
  const nameOf = (part: Manifest): string | undefined => {
    const label = labelsOf(part)[CLUSTER_NAME_LABEL];
    const stated = textAt(part.json, 'spec.clusterName') ?? (typeof label === 'string' ? label : undefined);
    return clusterOf(manifests, part)?.object.name ?? stated;
  };
  // A template that two clusters share belongs to neither.
  return groups.length > 0 ? theOnly(groups.map((group) => nameOf(group.object))) : nameOf(object);
}

function theOnly<T>(values: readonly T[]): T | undefined {
  return new Set(values).size === 1 ? values[0] : undefined;
}
