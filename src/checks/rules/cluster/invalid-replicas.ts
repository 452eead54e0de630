import { machineGroups } from '../../../manifests/clusters';
import { type IRule, Severity } from '../../rule';

export const invalidReplicas: IRule = {
  id: 'invalid-replicas',
  severity: Severity.ERROR,
  summary: 'A control plane has at least one machine, and a pool at least none.',
  check: (manifests) =>
    machineGroups(manifests)
      .filter(({ replicas, isControlPlane }) => replicas !== undefined && replicas < (isControlPlane ? 1 : 0))
      .map(({ object, replicas, isControlPlane }) => ({
        object,
        field: 'spec.replicas',
        message: `A ${isControlPlane ? 'control plane' : 'pool'} cannot have ${replicas} machines.`,
        fix: isControlPlane ? 'Use 1, or 3 to survive a failure.' : 'Use 0 or more.',
      })),
};
