import { POD_SCHEDULING_CONTEXT } from '../../../kubernetes/device-kinds';
import { DNS_SUBDOMAIN } from '../../../kubernetes/name-syntax';
import type { Manifest } from '../../../manifests/manifest';
import { listAt, textAt, valueAt } from '../../../support/fields';
import { itemsIn, malformed, repeated } from '../../devices/names';
import { type IRule, Severity, type Violation } from '../../rule';

export const invalidSchedulingContext: IRule = {
  id: 'invalid-scheduling-context',
  severity: Severity.ERROR,
  summary: 'A PodSchedulingContext is controlled by the Pod of its name, and lists each node once.',
  check: (manifests) =>
    manifests.ofKind(POD_SCHEDULING_CONTEXT).flatMap((object) => {
      const nodes = itemsIn({ field: 'spec', value: object.json.spec }, 'potentialNodes', '');
      return [
        ...ownership(object),
        ...malformed(object, nodes, DNS_SUBDOMAIN, 'node name'),
        ...repeated(object, nodes, 'node'),
      ];
    }),
};

function ownership(object: Manifest): Violation[] {
  const field = 'metadata.ownerReferences';
  const owner = listAt(object.json, field).find((each) => valueAt(each, 'controller') === true);
  if (textAt(owner, 'kind') === 'Pod' && textAt(owner, 'name') === object.name) return [];
  const message = `The Pod ${object.name} does not control it, so the scheduler will refuse that Pod.`;
  return [
    { object, field, message, fix: 'Leave the context to the scheduler, or make the Pod its owner, with its UID.' },
  ];
}
