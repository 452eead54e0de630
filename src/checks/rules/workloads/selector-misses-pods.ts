import { USUAL_POD_SPEC } from '../../../kubernetes/pod-places';
import type { PodSpec } from '../../../kubernetes/pods';
import type { Fault } from '../../../manifests/fault';
import { objectAt, valueAt } from '../../../support/fields';
import type { HeldObject } from '../../../views/addons/payloads';
import { isMet, requirementsOf } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';
import { labelFaults, requirementFaults } from '../../schema/syntax';
import { eachPod, labelsField } from './each-pod';

const SELECTOR = 'spec.selector';

function selectorFaults(pod: PodSpec, { json, groupKind }: HeldObject): Fault[] {
  const labels = objectAt(json, labelsField(pod)) ?? {};
  const malformed = labelFaults(labels, labelsField(pod));
  // The server writes a Job's selector, unless it is told not to.
  const isGenerated = groupKind === 'Job.batch' && valueAt(json, 'spec.manualSelector') !== true;
  if (malformed.length > 0 || pod.field !== USUAL_POD_SPEC || isGenerated) return malformed;

  // A ReplicationController's selector is a map of labels, and by default that of its template.
  const isMap = groupKind === 'ReplicationController';
  const selector = objectAt(json, SELECTOR);
  const requirements = requirementsOf(isMap ? { matchLabels: selector } : selector);
  if (requirements.length === 0) {
    const isNeeded = isMap ? Object.keys(labels).length === 0 : groupKind.endsWith('.apps');
    const fix = `Give the Pods a label in ${labelsField(pod)}, and select it here.`;
    return isNeeded ? [{ field: SELECTOR, message: 'The selector names no label.', fix }] : [];
  }
  return requirements.flatMap((each): Fault[] => {
    const field = isMap ? each.field.replace('matchLabels', SELECTOR) : `${SELECTOR}.${each.field}`;
    const [fault] = requirementFaults(each, () => field);
    if (fault || isMet(each, labels)) return fault ? [fault] : [];
    const message = `The labels of its own Pods do not meet what the selector demands of ${each.key}.`;
    return [{ field, message, fix: `Make the selector and ${labelsField(pod)} agree.` }];
  });
}

export const selectorMissesPods: IRule = {
  id: 'selector-misses-pods',
  severity: Severity.ERROR,
  summary: "A workload's selector and the labels of its Pods are valid, and match.",
  check: eachPod(selectorFaults),
};
