import { stepsOf } from '../../support/fields';
import type { Edit } from '../diff/edits';
import { isSameQuantity } from '../diff/quantity';

/** What the server fills in for a field of a built-in kind, by the field's own name. */
const DEFAULTS = new Map<unknown, unknown>(
  Object.entries({
    apiVersion: 'v1',
    attachRequired: true,
    completionMode: 'NonIndexed',
    defaultMode: 0o644,
    dnsPolicy: 'ClusterFirst',
    enableServiceLinks: true,
    hostIPC: false,
    hostNetwork: false,
    hostPID: false,
    kind: 'PersistentVolumeClaim',
    podManagementPolicy: 'OrderedReady',
    preemptionPolicy: 'PreemptLowerPriority',
    protocol: 'TCP',
    readOnly: false,
    reclaimPolicy: 'Delete',
    restartPolicy: 'Always',
    schedulerName: 'default-scheduler',
    terminationGracePeriodSeconds: 30,
    terminationMessagePath: '/dev/termination-log',
    terminationMessagePolicy: 'File',
    type: 'ClusterIP',
    volumeBindingMode: 'Immediate',
    volumeMode: 'Filesystem',
  }),
);

/** Where a field of one of these names means something else. */
const NO_DEFAULT =
  /^(metadata|data|binaryData|parameters)\b|[lL]abels\b|[sS]elector\b|ontainers\[\d+\]\.restartPolicy$/;

/** Whether the server stores the same for both sides of an edit: a default that is spelt out, or an equal amount. */
export function isRespelling({ field, before, after }: Edit): boolean {
  if (before !== undefined && after !== undefined) {
    return /\.(resources|hard|capacity)\b/.test(field) && isSameQuantity(before, after);
  }
  return !NO_DEFAULT.test(field) && DEFAULTS.get(stepsOf(field).at(-1)) === (before ?? after);
}
