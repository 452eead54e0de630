import { textAt, valueAt } from '../../support/fields';
import type { JsonObject } from '../../support/json';

/** How many machines a rollout adds before it removes one, and how many may be missing meanwhile. */
export interface Rollout {
  readonly maxSurge: number;
  readonly maxUnavailable: number;
}

export const CONTROL_PLANE_SURGE = 'spec.rolloutStrategy.rollingUpdate.maxSurge';
export const POOL_SURGE = 'spec.strategy.rollingUpdate.maxSurge';
export const POOL_UNAVAILABLE = 'spec.strategy.rollingUpdate.maxUnavailable';

/** Returns a count, or a percentage of `total` before rounding. Any other value gives undefined. */
export function shareOf(value: unknown, total: number): number | undefined {
  if (typeof value === 'number') return Number.isInteger(value) && value >= 0 ? value : undefined;
  return typeof value === 'string' && /^\d+%$/.test(value) ? (parseInt(value, 10) * total) / 100 : undefined;
}

/** Returns the rollout of a canonical KubeadmControlPlane. Its webhook also takes the number as text. */
export function controlPlaneRollout(canonical: JsonObject): Rollout | undefined {
  const surge = valueAt(canonical, CONTROL_PLANE_SURGE) ?? 1;
  if (surge === 0 || surge === '0') return { maxSurge: 0, maxUnavailable: 1 };
  return surge === 1 || surge === '1' ? { maxSurge: 1, maxUnavailable: 0 } : undefined;
}

/** Of a MachineDeployment in canonical form. */
export function poolRollout(canonical: JsonObject, replicas: number): Rollout | undefined {
  if (textAt(canonical, 'spec.strategy.type') === 'OnDelete') return undefined;
  const surge = shareOf(valueAt(canonical, POOL_SURGE) ?? 1, replicas);
  const unavailable = shareOf(valueAt(canonical, POOL_UNAVAILABLE) ?? 0, replicas);
  if (surge === undefined || unavailable === undefined) return undefined;
  const maxSurge = Math.ceil(surge);
  return { maxSurge, maxUnavailable: Math.floor(unavailable) || (maxSurge === 0 ? 1 : 0) };
}
