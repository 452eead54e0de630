import { type IRule, Severity } from '../../rule';
import { avoidable } from './avoidable-power';

export const installerReadsAllSecrets: IRule = {
  id: 'installer-reads-all-secrets',
  severity: Severity.WARNING,
  summary:
    'An operator or installer that reads all Secrets has a namespace of its own, and cannot do without that by watching one namespace.',
  check: (manifests) => avoidable(manifests, 'secrets'),
};
