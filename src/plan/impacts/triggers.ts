import { isWithin } from '../../support/fields';
import type { MachineGroup } from '../../views/clusters';
import type { Comparison } from '../comparison';
import { type Edit, editsBetween, editsWithin } from '../diff/edits';
import { templatesOf } from '../membership';

const ROLLOUT_AFTER = 'spec.rolloutAfter';
const EXPIRY_DAYS = 'spec.rolloutBefore.certificatesExpiryDays';

/** The canonical fields by which Cluster API tells an outdated machine. Of a template it compares only the name. */
const CONTROL_PLANE_FIELDS = ['spec.version', 'spec.kubeadmConfigSpec', 'spec.machineTemplate.infrastructureRef'];
const POOL_FIELDS = ['version', 'failureDomain', 'bootstrap', 'infrastructureRef'].map(
  (name) => `spec.template.spec.${name}`,
);
const UPGRADED_IN_PLACE = 'spec.kubeadmConfigSpec.clusterConfiguration.dns';

/** Returns the end of the sentence "Replaces …", or undefined if the update makes no machine outdated. */
export function outdatedMachines(comparison: Comparison, group: MachineGroup): string | undefined {
  const edits = comparison.editsOf(group.object);
  const triggers = editsWithin(edits, group.isControlPlane ? CONTROL_PLANE_FIELDS : POOL_FIELDS);
  const machine = group.isControlPlane ? 'control plane machine' : 'machine of the pool';
  if (triggers.some(({ field }) => !isWithin(field, UPGRADED_IN_PLACE))) return `every ${machine}`;

  const deadline = raised(edits, ROLLOUT_AFTER, (value) => Date.parse(String(value)));
  if (deadline) return `every ${machine} that is older than ${deadline.after}, once that time has passed`;
  const days = raised(edits, EXPIRY_DAYS, Number);
  return days && `each ${machine} as soon as its certificates have less than ${days.after} days left`;
}

/** A group's own edits, and those between the templates that it used and uses, under whatever names. */
export function editsWithTemplates(comparison: Comparison, before: MachineGroup, after: MachineGroup): Edit[] {
  const formers = templatesOf(before);
  const inTemplates = templatesOf(after).flatMap((template, index) => {
    const former = formers[index];
    return former && template ? editsBetween(former, template) : [];
  });
  return [...inTemplates, ...comparison.editsOf(after.object)];
}

function raised(edits: readonly Edit[], field: string, amountOf: (value: unknown) => number): Edit | undefined {
  return editsWithin(edits, [field]).find(
    ({ before, after }) => after !== undefined && !(amountOf(after) <= amountOf(before)),
  );
}
