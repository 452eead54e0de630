import { installerNeeds, type Need, ownerNeeds } from '../../../inputs/olm/installer-needs';
import { describePermission, PermissionSet, permissionsIn } from '../../../inputs/olm/permissions';
import { CLUSTER_ROLE, ROLE } from '../../../kubernetes/kinds';
import type { Manifest } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { textAt } from '../../../support/fields';
import { listed } from '../../../support/wording';
import { bindingsOf } from '../../../views/bindings';
import { type Installation, installationsIn } from '../../../views/operators/installations';
import { type IRule, Severity } from '../../rule';

export const installerLacksPermission: IRule = {
  id: 'installer-lacks-permission',
  severity: Severity.WARNING,
  summary: 'Installer RBAC that you write yourself is enough for the bundle.',
  check: (manifests) =>
    installationsIn(manifests)
      .filter(({ permissions }) => permissions === 'rules' || permissions === 'account')
      .flatMap((installation) => {
        const lacking = [...new Set(unmetNeeds(manifests, installation).map(describePermission))];
        if (lacking.length === 0) return [];
        return {
          object: installation.object,
          field: 'spec.serviceAccount.name',
          message: `To install ${installation.bundle.name}, the account also needs to ${listed(lacking, 5)}.`,
          fix: 'Leave permissions out to have them derived from the bundle, or add these.',
        };
      }),
};

/** Returns the needs that the account lacks, or none if the set lacks its bindings or one of their roles. */
function unmetNeeds(manifests: ManifestSet, installation: Installation): Need[] {
  const { object, namespace, accountName, bundle, upgradesFrom, release } = installation;
  const bindings = bindingsOf(manifests, { target: object.target, namespace, name: accountName ?? '' });
  const rules = bindings.map((binding) => roleOf(manifests, binding)?.json.rules);
  if (bindings.length === 0 || !rules.every(Array.isArray)) return [];
  const held = new PermissionSet(bindings.flatMap((binding, index) => permissionsIn(rules[index], binding.namespace)));
  // With these two verbs, an account can grant what it does not hold.
  const grantsFreely = ['escalate', 'bind'].every((verb) =>
    held.widest({ verb, group: 'rbac.authorization.k8s.io', resource: 'clusterroles' }),
  );
  const needs = [...installerNeeds(bundle, upgradesFrom, installation), ...ownerNeeds(object.name, release)];
  return needs.filter((need) => !(need.inherited && grantsFreely) && !held.widest(need));
}

function roleOf(manifests: ManifestSet, { target, json, namespace }: Manifest): Manifest | undefined {
  const name = textAt(json, 'roleRef.name') ?? '';
  return textAt(json, 'roleRef.kind') === 'Role'
    ? manifests.find(target, ROLE, name, namespace)
    : manifests.find(target, CLUSTER_ROLE, name);
}
