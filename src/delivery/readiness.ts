import { clusterApiShape } from '../kubernetes/cluster-api-shapes';
import * as kinds from '../kubernetes/kinds';
import type { Manifest } from '../manifests/manifest';

const CONDITIONS: ReadonlyMap<kinds.GroupKind, string> = new Map([
  [kinds.CRD, 'Established'],
  [kinds.CLUSTER_CATALOG, 'Serving'],
  [kinds.CLUSTER_CATALOG_V1ALPHA1, 'Unpacked'],
  [kinds.CLUSTER_EXTENSION, 'Installed'],
  ['Deployment.apps', 'Available'],
  [kinds.EXTERNAL_SECRET, 'Ready'],
  ['Job.batch', 'Complete'],
]);

/** The condition that is true once an object can be relied on, where its kind has one. */
export function readyCondition({ groupKind, json }: Manifest): string | undefined {
  return groupKind === kinds.CLUSTER ? clusterApiShape(json).clusterConditions.ready : CONDITIONS.get(groupKind);
}
