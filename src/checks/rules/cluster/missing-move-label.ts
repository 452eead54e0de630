import { CLUSTER_RESOURCE_SET, PREPROVISIONED_INVENTORY } from '../../../kubernetes/kinds';
import { MOVE_LABEL } from '../../../kubernetes/labels';
import type { Manifest } from '../../../manifests/manifest';
import { resolveReference, secretReferences } from '../../../manifests/references';
import { childField, listAt } from '../../../support/fields';
import { labelsOf } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';

const MOVE_HIERARCHY_LABEL = `${MOVE_LABEL}-hierarchy`;
const MACHINE_GROUPS = /\.(cluster\.x-k8s\.io|cluster\.konvoy\.d2iq\.io)$/;

export const missingMoveLabel: IRule = {
  id: 'missing-move-label',
  severity: Severity.WARNING,
  summary: 'Inventories, and the Secrets that machines read, have the label that makes clusterctl move take them.',
  check: (manifests) => {
    const secrets = secretReferences(manifests)
      .filter(({ from }) => from.groupKind !== CLUSTER_RESOURCE_SET && MACHINE_GROUPS.test(from.groupKind))
      .flatMap((reference) => resolveReference(manifests, reference) ?? []);
    return [...manifests.ofKind(PREPROVISIONED_INVENTORY), ...new Set(secrets)].filter(isLeftBehind).map((object) => ({
      object,
      field: childField('metadata.labels', MOVE_LABEL),
      message: 'clusterctl move would leave this behind, and the moved cluster could create no machine.',
      fix: `Add the label ${MOVE_LABEL}: "".`,
    }));
  },
};

function isLeftBehind(object: Manifest): boolean {
  const labels = labelsOf(object);
  const isOwned = listAt(object.json, 'metadata.ownerReferences').length > 0;
  return !object.provided && !isOwned && !(MOVE_LABEL in labels) && !(MOVE_HIERARCHY_LABEL in labels);
}
