import * as kinds from '../../manifests/kinds';
import type { Manifest } from '../../manifests/manifest';
import { readyCondition } from '../readiness';

/** An entry of a Kustomization's `healthCheckExprs`. */
export interface HealthExpression {
  readonly apiVersion: string;
  readonly kind: string;
  readonly current: string;
  readonly failed?: string;
}

/** The kinds that Flux would take for healthy at once, or by the wrong condition. */
const MISJUDGED: ReadonlySet<kinds.GroupKind> = new Set([
  kinds.CLUSTER,
  kinds.CLUSTER_CATALOG,
  kinds.CLUSTER_CATALOG_V1ALPHA1,
  kinds.CLUSTER_EXTENSION,
]);

/** False, and so still waiting, while the condition is absent. */
function condition(type: string, test: string): string {
  return `status.conditions.exists(c, c.type == '${type}' && ${test})`;
}

export function healthExpressions(objects: readonly Manifest[]): HealthExpression[] {
  const byKind = new Map(objects.filter(({ groupKind }) => MISJUDGED.has(groupKind)).map((o) => [o.groupKind, o]));
  return [...byKind.values()].map(expressionOf);
}

function expressionOf(manifest: Manifest): HealthExpression {
  const { apiVersion, kind, groupKind } = manifest;
  const ready = condition(readyCondition(manifest) as string, "c.status == 'True'");
  if (groupKind === kinds.CLUSTER_EXTENSION && !apiVersion.endsWith('/v1alpha1')) {
    // After a failed upgrade the earlier bundle is still Installed.
    const failed = condition('Progressing', "c.reason == 'Blocked'");
    return { apiVersion, kind, current: `${ready} && ${condition('Progressing', "c.reason == 'Succeeded'")}`, failed };
  }
  if (groupKind === kinds.CLUSTER_EXTENSION) {
    return { apiVersion, kind, current: `${ready} && !${condition('Resolved', "c.status == 'False'")}` };
  }
  if (groupKind === kinds.CLUSTER && !apiVersion.endsWith('/v1beta1')) {
    // A cluster stays Available on its old machines while a rollout is stuck.
    return { apiVersion, kind, current: `${ready} && !${condition('RollingOut', "c.status == 'True'")}` };
  }
  return { apiVersion, kind, current: ready };
}
