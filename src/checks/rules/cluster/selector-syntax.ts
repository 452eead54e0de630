import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import { objectAt } from '../../../support/fields';
import { requirementsOf } from '../../../views/clusters';
import { requirementFaults } from '../../schema/syntax';

/** Why the label selector at a field would not parse. */
export function selectorFaults({ json }: Manifest, field: string): Fault[] {
  return requirementsOf(objectAt(json, field)).flatMap((each) =>
    requirementFaults(each, () => `${field}.${each.field}`).slice(0, 1),
  );
}
