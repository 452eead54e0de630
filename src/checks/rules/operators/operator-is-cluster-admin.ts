import { describePermission } from '../../../inputs/olm/permissions';
import { installationsIn, powersOf } from '../../../views/operators/installations';
import { type IRule, Severity } from '../../rule';

export const operatorIsClusterAdmin: IRule = {
  id: 'operator-is-cluster-admin',
  severity: Severity.WARNING,
  summary: "An operator's own roles do not amount to cluster-admin.",
  check: (manifests) =>
    installationsIn(manifests).flatMap((installation) => {
      const { object, fieldOf, bundle } = installation;
      const { admin } = powersOf(installation);
      if (!admin) return [];
      return {
        object,
        field: fieldOf('packageName'),
        message: `The roles of ${bundle.name} amount to cluster-admin through "${describePermission(admin)}", so no installer RBAC can contain it. ${admin.reason}`,
        fix: 'Restrict who may run pods in the install namespace, then suppress this rule.',
      };
    }),
};
