import { DRA_VERSIONS } from '../../../kubernetes/dra-releases';
import type { Manifest } from '../../../manifests/manifest';
import { type PodClaim, workloads } from '../../../views/workloads';
import { draVersionIn, minorOf } from '../../devices/claims';
import { isServed } from '../../devices/features';
import { type IRule, Severity } from '../../rule';

export const podClaimForm: IRule = {
  id: 'pod-claim-form',
  severity: Severity.ERROR,
  summary: 'Up to Kubernetes 1.30 a Pod names its claims under `source` and takes them whole, and later it does not.',
  check: (manifests) =>
    workloads(manifests).flatMap(({ object, entries, containers }) => [
      ...entries
        .filter((entry) => entry.isNested !== needsOldForm(object, entry) && (entry.claimName ?? entry.templateName))
        .map(({ field, isNested }) => ({
          object,
          field,
          message: `The server refuses the reference in this form, or drops it and runs the Pod with no device.`,
          fix: isNested
            ? 'From Kubernetes 1.31, write it beside the name.'
            : 'Up to Kubernetes 1.30, put it under source.',
        })),
      ...containers
        .flat()
        .filter(({ request, entry }) => request && entry && needsOldForm(object, entry))
        .map(({ field }) => ({
          object,
          field: `${field}.request`,
          message: "Taking one of a claim's requests needs Kubernetes 1.31 or later.",
          fix: 'Take the whole claim.',
        })),
    ]),
};

/**
 * Whether the reference must be under `source`. The cluster's version decides, or else the claim's. A claim in a
 * version that is not served passes here, because another rule reports it.
 */
function needsOldForm(workload: Manifest, { claim, isNested }: PodClaim): boolean {
  const minor = minorOf(workload);
  if (claim && !isServed(claim)) return isNested;
  if (minor !== undefined) return minor < DRA_VERSIONS.v1alpha3.first;
  return claim ? draVersionIn(claim) === 'v1alpha2' : isNested;
}
