import { CLUSTER } from '../../kubernetes/kinds';
import { CLUSTER_NAME_LABEL, CONTROL_PLANE_LABEL, DEPLOYMENT_NAME_LABEL } from '../../kubernetes/labels';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { objectAt, textAt } from '../../support/fields';
import type { JsonObject } from '../../support/json';
import { groupBy } from '../../support/maps';
import { derived, remembered } from '../../support/on-first-use';
import type { MachineGroup } from './machine-group';
import { isMet, requirementsOf } from './selector';

export function labelsOf(object: Manifest): JsonObject {
  return objectAt(object.json, 'metadata.labels') ?? {};
}

/** The written and provided Clusters, by target and namespace. */
const clustersByPlace = derived((manifests: ManifestSet) => {
  const all = manifests.ofKind(CLUSTER).concat(manifests.provided.filter(({ groupKind }) => groupKind === CLUSTER));
  const byTarget = [...groupBy(all, ({ target }) => target.name)];
  return new Map(byTarget.map(([target, clusters]) => [target, groupBy(clusters, ({ namespace }) => namespace)]));
});

/** Some clusters, by the key and then the value of a label. */
const byLabel = derived((clusters: readonly Manifest[]) =>
  remembered((key) => groupBy(clusters, (cluster) => labelsOf(cluster)[key])),
);

/** The written and provided Clusters in an object's namespace. */
export function clustersBeside(manifests: ManifestSet, { target, namespace }: Manifest): readonly Manifest[] {
  return clustersByPlace(manifests).get(target.name)?.get(namespace) ?? [];
}

/** The Clusters that a ClusterResourceSet applies its resources to. */
export function clustersSelectedBy(manifests: ManifestSet, resourceSet: Manifest): readonly Manifest[] {
  const clusters = clustersBeside(manifests, resourceSet);
  const requirements = requirementsOf(objectAt(resourceSet.json, 'spec.clusterSelector'));
  if (requirements.length === 0) return [];
  // Starting from the rarest label keeps a fleet in one namespace linear.
  let candidates = clusters;
  for (const { key, operator, values } of requirements) {
    if (candidates.length < 2 || operator !== 'In' || values.length !== 1) continue;
    const labelled = byLabel(clusters)(key).get(values[0]) ?? [];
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
