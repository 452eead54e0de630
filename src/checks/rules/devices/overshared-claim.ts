import { DRA_SINCE } from '../../../kubernetes/dra-releases';
import { workloads } from '../../../views/workloads';
import { minorOf } from '../../devices/claims';
import { type IRule, Severity } from '../../rule';

export const oversharedClaim: IRule = {
  id: 'overshared-claim',
  severity: Severity.ERROR,
  summary: 'A named claim is not given to more Pods than can share one. On a DaemonSet, it is a warning.',
  check: (manifests) =>
    workloads(manifests).flatMap(({ object, entries, pod: { count: pods } }) => {
      const most = (minorOf(object) ?? Infinity) < DRA_SINCE.widerSharing ? 32 : 256;
      if (object.kind !== 'DaemonSet' && pods <= most) return [];
      const trouble =
        pods > most
          ? `at most ${most} of these ${pods} Pods can share it`
          : 'the Pods on nodes that cannot reach its devices stay Pending';
      return entries
        .filter(({ claimName }) => claimName)
        .map(({ field, claimName }) => ({
          object,
          field,
          message: `${claimName} is one allocation, so ${trouble}.`,
          fix: 'Use a ResourceClaimTemplate, which gives each Pod its own.',
          severity: pods > most ? Severity.ERROR : Severity.WARNING,
        }));
    }),
};
