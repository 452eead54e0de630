import { type IRule, Severity } from '../../rule';
import { avoidable } from './avoidable-power';

export const installerCanEscalate: IRule = {
  id: 'installer-can-escalate',
  severity: Severity.WARNING,
  summary:
    'An operator or installer with `escalate` has a namespace of its own, and cannot do without that by watching one namespace.',
  check: (manifests) => avoidable(manifests, 'escalate'),
};
