import { CLUSTER, MACHINE_HEALTH_CHECK, PREPROVISIONED_INVENTORY } from '../../../kubernetes/kinds';
import { CLUSTER_NAME_LABEL } from '../../../kubernetes/labels';
import type { Manifest } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { follow } from '../../../manifests/references';
import { childField, textAt } from '../../../support/fields';
import { clusterOf, workerPools } from '../../../views/clusters';
import { type IRule, Severity, type Violation } from '../../rule';

const MACHINES_CLUSTER = 'spec.template.spec.clusterName';
const LABEL_FIELD = childField('metadata.labels', CLUSTER_NAME_LABEL);

export const clusterNameMismatch: IRule = {
  id: 'cluster-name-mismatch',
  severity: Severity.ERROR,
  summary: 'An object names one cluster throughout. A label that names another cluster is a warning.',
  check: (manifests) => [
    ...workerPools(manifests).flatMap(({ object }) => splitPool(manifests, object)),
    ...manifests.ofKind(MACHINE_HEALTH_CHECK).flatMap((object) => splitHealthCheck(manifests, object)),
    ...manifests.ofKind(PREPROVISIONED_INVENTORY).flatMap((object) => strayInventory(manifests, object)),
  ],
};

/** Reports two cluster names that differ: at `spec.clusterName` if only the other exists, else at `field`. */
function mismatch(manifests: ManifestSet, object: Manifest, field: string, consequence: string): Violation[] {
  const [own, other] = [textAt(object.json, 'spec.clusterName'), textAt(object.json, field)];
  if (!own || !other || own === other) return [];
  const ownIsWrong =
    !follow(manifests, object, CLUSTER) && manifests.find(object.target, CLUSTER, other, object.namespace);
  const message = `This object names two clusters, ${own} and ${other}. ${consequence}`;
  return [
    {
      object,
      field: ownIsWrong ? 'spec.clusterName' : field,
      message,
      fix: `Use ${ownIsWrong ? other : own} in both places.`,
    },
  ];
}

function splitPool(manifests: ManifestSet, object: Manifest): Violation[] {
  return mismatch(manifests, object, MACHINES_CLUSTER, 'Cluster API refuses that from 1.11.');
}

function splitHealthCheck(manifests: ManifestSet, object: Manifest): Violation[] {
  return mismatch(
    manifests,
    object,
    childField('spec.selector.matchLabels', CLUSTER_NAME_LABEL),
    'Cluster API refuses that.',
  );
}

function strayInventory(manifests: ManifestSet, object: Manifest): Violation[] {
  const labelled = textAt(object.json, LABEL_FIELD);
  const user = clusterOf(manifests, object)?.object.name;
  if (!labelled || !user || labelled === user) return [];
  const message = `The inventory is labelled for ${labelled}, but ${user} takes its hosts. Tools that go by the label miss it.`;
  return [{ object, field: LABEL_FIELD, message, fix: `Use ${user}.`, severity: Severity.WARNING }];
}
