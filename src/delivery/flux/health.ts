import { CLUSTER_CONDITIONS } from '../../kubernetes/cluster-api-shapes';
import * as kinds from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import { readyCondition } from '../readiness';

/** An entry of a Kustomization's `healthCheckExprs`. */
export interface HealthExpression {
  readonly apiVersion: string;
  readonly kind: string;
  readonly current: string;
  readonly failed?: string;
}

/** The kinds that need an expression. Flux would call them healthy at once, or read the wrong condition. */
const MISJUDGED: ReadonlySet<kinds.GroupKind> = new Set([
  kinds.CLUSTER,
  kinds.CLUSTER_CATALOG,
  kinds.CLUSTER_CATALOG_V1ALPHA1,
  kinds.CLUSTER_EXTENSION,
]);

const POOLS: ReadonlySet<kinds.GroupKind> = new Set([kinds.KUBEADM_CONTROL_PLANE, kinds.MACHINE_DEPLOYMENT]);

const count = (field: string): string => `(has(status.${field}) ? status.${field} : 0) == spec.replicas`;

/**
 * Whether a pool has just its replicas, all ready and of its present spec. Just after a change, its Cluster and its
 * `upToDateReplicas` still speak of the spec before. `updatedReplicas` does not, and v1beta2 keeps it as deprecated.
 */
const ROLLED_OUT = [
  count('replicas'),
  count('readyReplicas'),
  `(has(status.deprecated) ? ${count('deprecated.v1beta1.updatedReplicas')} : ` +
    `has(status.upToDateReplicas) ? status.upToDateReplicas == spec.replicas : ${count('updatedReplicas')})`,
].join(' && ');

/** An extension's conditions outlive a change to its spec, and it has no `status.observedGeneration` for Flux to read. */
const UP_TO_DATE = '(!has(c.observedGeneration) || c.observedGeneration == metadata.generation)';

/** False, and so still waiting, while the condition is absent. */
function condition(type: string, test = "c.status == 'True'"): string {
  return `status.conditions.exists(c, c.type == '${type}' && ${test})`;
}

/** @param isAwaited whether other clusters take a commit once these objects are healthy on it */
export function healthExpressions(objects: readonly Manifest[], isAwaited = false): HealthExpression[] {
  const misjudged = objects.filter(({ groupKind }) => MISJUDGED.has(groupKind) || (isAwaited && POOLS.has(groupKind)));
  return [...new Map(misjudged.map((manifest) => [manifest.groupKind, manifest])).values()].map(expressionOf);
}

function expressionOf(manifest: Manifest): HealthExpression {
  const { apiVersion, kind, groupKind } = manifest;
  if (groupKind === kinds.CLUSTER) return { apiVersion, kind, ...clusterHealth() };
  if (POOLS.has(groupKind)) return { apiVersion, kind, current: ROLLED_OUT, failed: `!(${ROLLED_OUT})` };
  const ready = condition(readyCondition(manifest) as string);
  const also = (...tests: string[]): HealthExpression => ({
    apiVersion,
    kind,
    current: [ready, ...tests].join(' && '),
  });
  if (groupKind === kinds.CLUSTER_EXTENSION) {
    // After a failed upgrade the earlier bundle is still Installed.
    if (apiVersion.endsWith('/v1alpha1')) return also(condition('Resolved'), condition('Unpacked'));
    const failed = condition('Progressing', `c.status == 'False' && c.reason != 'Succeeded' && ${UP_TO_DATE}`);
    return { ...also(condition('Progressing', `c.reason == 'Succeeded' && ${UP_TO_DATE}`)), failed };
  }
  return also();
}

/** Flux reads a Cluster in the version that the server prefers, whichever was written. So this fits each version. */
function clusterHealth(): Pick<HealthExpression, 'current' | 'failed'> {
  const current = CLUSTER_CONDITIONS.map(({ ready, rollingOut }) =>
    // A cluster stays Available on its old machines while a rollout is stuck.
    rollingOut ? `${condition(ready)} && !${condition(rollingOut)}` : condition(ready),
  ).join(' || ');
  // A cluster can take hours, and a waiting check holds a worker of Flux. One that fails is tried again in a minute.
  return { current, failed: `!has(status.conditions) || !(${current})` };
}
