import { CLUSTER_RESOURCE_SET, MACHINE_DEPLOYMENT, MACHINE_HEALTH_CHECK } from '../../../kubernetes/kinds';
import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import { objectAt } from '../../../support/fields';
import { requirementsOf } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';
import { faultsIn } from '../../schema/faults';
import { selectorFaults } from './selector-syntax';

export const invalidSelector: IRule = {
  id: 'invalid-selector',
  severity: Severity.ERROR,
  summary: 'A selector parses, and that of a ClusterResourceSet or a MachineHealthCheck is not empty.',
  check: (manifests) => [
    ...faultsIn(manifests.ofKind(MACHINE_DEPLOYMENT), (object) => selectorFaults(object, 'spec.selector')),
    ...faultsIn(manifests.ofKind(MACHINE_HEALTH_CHECK), (object) => demandingFaults(object, 'spec.selector')),
    ...faultsIn(manifests.ofKind(CLUSTER_RESOURCE_SET), (object) => demandingFaults(object, 'spec.clusterSelector')),
  ],
};

function demandingFaults(object: Manifest, field: string): Fault[] {
  const selector = objectAt(object.json, field);
  if (!selector || requirementsOf(selector).length > 0) return selectorFaults(object, field);
  return [
    { field, message: 'The selector is empty, and Cluster API refuses that.', fix: 'Select at least one label.' },
  ];
}
