import { hasDerivedRbac, installationsIn, powersOf } from '../../../views/operators/installations';
import { type IRule, Severity } from '../../rule';

export const installerCanEscalate: IRule = {
  id: 'installer-can-escalate',
  severity: Severity.WARNING,
  summary: 'Derived RBAC does not need `escalate`.',
  check: (manifests) =>
    installationsIn(manifests)
      .filter(hasDerivedRbac)
      .flatMap((installation) => {
        const { admin, escalate } = powersOf(installation);
        if (admin || !escalate) return [];
        return {
          object: installation.object,
          field: installation.fieldOf('packageName'),
          message: `The installer needs escalate on all ClusterRoles, with which it can give itself any permission. ${escalate.reason}`,
          fix: 'Treat the installer account as cluster-admin, then suppress this rule.',
        };
      }),
};
