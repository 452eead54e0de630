import { clusterApiShape } from '../kubernetes/cluster-api-shapes';
import { traitsOf } from '../kubernetes/kind-traits';
import * as kinds from '../kubernetes/kinds';
import type { Manifest } from '../manifests/manifest';

/** The condition that is true once an object can be relied on, where its kind has one. */
export function readyCondition({ groupKind, json }: Manifest): string | undefined {
  return groupKind === kinds.CLUSTER ? clusterApiShape(json).clusterConditions.ready : traitsOf(groupKind).ready;
}
