import { clusterApiShape } from '../../../kubernetes/cluster-api-shapes';
import { CLUSTER } from '../../../kubernetes/kinds';
import { valueAt } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';

export const emptyCluster: IRule = {
  id: 'empty-cluster',
  severity: Severity.ERROR,
  summary: 'A v1beta2 Cluster has a control plane, an infrastructure or a topology.',
  check: (manifests) =>
    manifests
      .ofKind(CLUSTER)
      .filter(({ json }) => clusterApiShape(json).clusterNeedsOneOf?.every((part) => !valueAt(json, part)))
      .map((object) => ({
        object,
        field: 'spec',
        message: 'The Cluster refers to nothing that could build it, and its webhook refuses that.',
        fix: 'Set controlPlaneRef and infrastructureRef.',
      })),
};
