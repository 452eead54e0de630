import { type IRule, Severity } from '../../rule';
import { avoidable } from './avoidable-power';

export const operatorIsClusterAdmin: IRule = {
  id: 'operator-is-cluster-admin',
  severity: Severity.WARNING,
  summary:
    'An operator that can act as cluster-admin has a namespace of its own, and cannot do without that by watching one namespace.',
  check: (manifests) => avoidable(manifests, 'admin'),
};
