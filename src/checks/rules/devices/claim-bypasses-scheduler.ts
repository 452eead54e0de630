import { RESOURCE_CLASS } from '../../../kubernetes/device-kinds';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { follow } from '../../../manifests/references';
import { textAt } from '../../../support/fields';
import { type PodClaim, workloads } from '../../../views/workloads';
import { type IRule, Severity } from '../../rule';

export const claimBypassesScheduler: IRule = {
  id: 'claim-bypasses-scheduler',
  severity: Severity.ERROR,
  summary: 'A Pod with claims has no `nodeName`, since only the scheduler allocates devices.',
  check: (manifests) =>
    workloads(manifests).flatMap(({ object, pod, entries }) => {
      const node = textAt(pod.value, 'nodeName');
      const waiting = entries.filter((entry) => isForTheScheduler(manifests, entry));
      if (!node || waiting.length === 0) return [];
      return {
        object,
        field: `${pod.field}.nodeName`,
        message: 'A Pod that names its node skips the scheduler, so nothing allocates its devices.',
        fix: `Use a nodeSelector for kubernetes.io/hostname: ${node}.`,
        // Another Pod may have had a shared claim allocated.
        severity: waiting.some(({ templateName }) => templateName) ? Severity.ERROR : Severity.WARNING,
      };
    }),
};

/** Whether the scheduler allocates the claim. Up to Kubernetes 1.30, the driver's controller usually did. */
function isForTheScheduler(manifests: ManifestSet, { isNested, claim }: PodClaim): boolean {
  return (
    !isNested || (claim !== undefined && follow(manifests, claim, RESOURCE_CLASS)?.json.structuredParameters === true)
  );
}
