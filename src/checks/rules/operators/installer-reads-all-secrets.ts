import { hasDerivedRbac, installationsIn, powersOf } from '../../../views/operators/installations';
import { type IRule, Severity } from '../../rule';

export const installerReadsAllSecrets: IRule = {
  id: 'installer-reads-all-secrets',
  severity: Severity.WARNING,
  summary: 'Derived RBAC does not need to read every Secret of the cluster.',
  check: (manifests) =>
    installationsIn(manifests)
      .filter(hasDerivedRbac)
      .flatMap((installation) => {
        const { admin, readSecrets } = powersOf(installation);
        if (admin || !readSecrets) return [];
        return {
          object: installation.object,
          field: installation.fieldOf('packageName'),
          message: `The installer needs to read the Secrets of every namespace. ${readSecrets.reason}`,
          fix: 'Restrict who may run pods in the install namespace, then suppress this rule.',
        };
      }),
};
