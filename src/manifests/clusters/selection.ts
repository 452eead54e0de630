import { CLUSTER_NAME_LABEL, CONTROL_PLANE_LABEL, DEPLOYMENT_NAME_LABEL } from '../labels';
import { objectAt, textAt } from '../fields';
import type { JsonObject } from '../json';
import { CLUSTER } from '../kinds';
import type { Manifest } from '../manifest';
import type { ManifestSet } from '../manifest-set';
import { entryOf, groupBy } from '../maps';
import { derived } from '../on-first-use';
import type { MachineGroup } from './machine-group';
import { isMet, requirementsOf } from './selector';

const placeOf = ({ target, namespace }: Manifest): string => `${target.name}/${namespace}`;

export function labelsOf(object: Manifest): JsonObject {
  return objectAt(object.json, 'metadata.labels') ?? {};
}

const clusterIndex = derived((manifests: ManifestSet) => {
  const all = [...manifests.ofKind(CLUSTER), ...manifests.provided.filter(({ groupKind }) => groupKind === CLUSTER)];
  const byLabel = new Map<string, Manifest[]>();
  for (const cluster of all) {
    for (const label of Object.entries(labelsOf(cluster))) {
      entryOf(byLabel, placeOf(cluster) + JSON.stringify(label), () => []).push(cluster);
    }
  }
  return { byPlace: groupBy(all, placeOf), byLabel };
});

/** The written and provided Clusters in an object's namespace. */
export function clustersBeside(manifests: ManifestSet, object: Manifest): readonly Manifest[] {
  return clusterIndex(manifests).byPlace.get(placeOf(object)) ?? [];
}

/** The Clusters that a ClusterResourceSet applies its resources to. */
export function clustersSelectedBy(manifests: ManifestSet, resourceSet: Manifest): Manifest[] {
  const requirements = requirementsOf(objectAt(resourceSet.json, 'spec.clusterSelector'));
  if (requirements.length === 0) return [];
  // Starting from the rarest label keeps a fleet in one namespace linear.
  let candidates = clustersBeside(manifests, resourceSet);
  for (const { key, operator, values } of requirements) {
    if (operator !== 'In' || values.length !== 1) continue;
    const labelled = clusterIndex(manifests).byLabel.get(placeOf(resourceSet) + JSON.stringify([key, values[0]])) ?? [];
    if (labelled.length < candidates.length) candidates = labelled;
  }
  return candidates.filter((cluster) => requirements.every((each) => isMet(each, labelsOf(cluster))));
}

/** The field that holds the labels and annotations of a group's machines. */
export function machineMetadataField({ isControlPlane }: MachineGroup): string {
  return isControlPlane ? 'spec.machineTemplate.metadata' : 'spec.template.metadata';
}

/** The labels that a group's Machines get, with those that Cluster API adds. */
export function machineLabels(
  group: MachineGroup,
  clusterName = textAt(group.object.json, 'spec.clusterName'),
): JsonObject {
  const { object, isControlPlane } = group;
  return {
    ...objectAt(object.json, `${machineMetadataField(group)}.labels`),
    [CLUSTER_NAME_LABEL]: clusterName,
    ...(isControlPlane
      ? { [CONTROL_PLANE_LABEL]: '', 'cluster.x-k8s.io/control-plane-name': object.name }
      : { [DEPLOYMENT_NAME_LABEL]: object.name }),
  };
}
