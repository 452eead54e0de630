import type { Fault } from '../../../manifests/fault';
import { objectAt, textAt, valueAt, valuesAt } from '../../../support/fields';
import type { JsonObject } from '../../../support/json';
import {
  CONTROL_PLANE_SURGE,
  controlPlanes,
  POOL_SURGE,
  POOL_UNAVAILABLE,
  shareOf,
  workerPools,
} from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';
import { settingsFaults } from './canonical-faults';

const CONTROL_PLANE_TYPE = 'spec.rolloutStrategy.type';
const SHARES = [POOL_SURGE, POOL_UNAVAILABLE, 'spec.strategy.remediation.maxInFlight'];

export const invalidRollout: IRule = {
  id: 'invalid-rollout',
  severity: Severity.ERROR,
  summary: "Rollout settings are ones that Cluster API's webhooks take.",
  check: (manifests) => [
    ...settingsFaults(controlPlanes(manifests), controlPlaneFaults),
    ...settingsFaults(workerPools(manifests), poolFaults),
  ],
};

function controlPlaneFaults(canonical: JsonObject): Fault[] {
  if (textAt(canonical, CONTROL_PLANE_TYPE) !== undefined) {
    return [
      { field: CONTROL_PLANE_TYPE, message: 'A control plane has only one strategy.', fix: 'Use RollingUpdate.' },
    ];
  }
  const field = CONTROL_PLANE_SURGE;
  const surge = JSON.stringify(valueAt(canonical, field) ?? 1).replaceAll('"', '');
  if (surge === '1') return [];
  if (surge !== '0') return [{ field, message: `A control plane cannot surge by ${surge}.`, fix: 'Use 0 or 1.' }];
  // Any other count below three is refused for itself.
  if ((valueAt(canonical, 'spec.replicas') ?? 1) !== 1 && !isExternalPair(canonical)) return [];
  const message = 'With fewer than three machines, removing one before adding one would take the control plane down.';
  return [{ field, message, fix: 'Use maxSurge 1 with a spare host, or three replicas.' }];
}

function isExternalPair(canonical: JsonObject): boolean {
  const external = objectAt(canonical, 'spec.kubeadmConfigSpec.clusterConfiguration.etcd.external');
  return external !== undefined && valueAt(canonical, 'spec.replicas') === 2;
}

function poolFaults(canonical: JsonObject): Fault[] {
  const faults = SHARES.flatMap((field) => valuesAt(canonical, field))
    .filter(({ value }) => shareOf(value, 100) === undefined)
    .map(({ field, value }) => ({
      field,
      message: `${JSON.stringify(value)} is neither a count nor a percentage.`,
      fix: 'Use a whole number without quotes, or text such as 25%.',
    }));
  if (
    shareOf(valueAt(canonical, POOL_SURGE), 100) === 0 &&
    shareOf(valueAt(canonical, POOL_UNAVAILABLE) ?? 0, 100) === 0
  ) {
    const message = 'With maxSurge and maxUnavailable both 0, a rollout may neither add a machine nor remove one.';
    faults.push({ field: POOL_UNAVAILABLE, message, fix: 'Set maxUnavailable to 1.' });
  }
  return faults;
}
