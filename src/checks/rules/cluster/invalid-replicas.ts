import { machineGroups } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';

export const invalidReplicas: IRule = {
  id: 'invalid-replicas',
  severity: Severity.ERROR,
  summary: 'A control plane has at least one machine.',
  check: (manifests) =>
    machineGroups(manifests)
      .filter(({ replicas, isControlPlane }) => isControlPlane && replicas === 0)
      .map(({ object }) => ({
        object,
        field: 'spec.replicas',
        message: 'A control plane cannot have 0 machines.',
        fix: 'Use 1, or 3 to survive a failure.',
      })),
};
