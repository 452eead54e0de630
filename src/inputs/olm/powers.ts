import { derived } from '../../support/on-first-use';
import type { InstallerGrant } from './installer-grants';
import type { Need } from './installer-needs';
import { PermissionSet, permissionsIn } from './permissions';
import { RBAC_GROUP } from './render';

/** The far-reaching things that an account may be able to do. Each completes "it can …". */
export const POWERS = {
  admin: 'act as cluster-admin',
  escalate: 'give itself any permission',
  secrets: 'read all Secrets',
} as const;

export type Power = keyof typeof POWERS;

/** The need that causes each power. `admin` implies the others, so it comes alone. */
export type Powers = Partial<Record<Power, Need>>;

export const powersIn = derived((needs: readonly Need[]): Powers => {
  const all = new PermissionSet(needs);
  const own = new PermissionSet(needs.filter(({ inherited }) => inherited));
  const roles = { group: RBAC_GROUP, resource: 'clusterroles' };
  const rewritesRoles = own.widest({ ...roles, verb: 'update' }) ?? own.widest({ ...roles, verb: 'patch' });
  const binds = own.widest({ group: RBAC_GROUP, resource: 'clusterrolebindings', verb: 'create' });
  const admin =
    (binds && own.widest({ ...roles, verb: 'bind', name: 'cluster-admin' })) ??
    (rewritesRoles && own.widest({ ...roles, verb: 'escalate' })) ??
    own.widest({ group: '', resource: 'users', verb: 'impersonate' }) ??
    needs.find(
      ({ verb, name, namespace, inherited }) => !inherited && verb === 'bind' && name === 'cluster-admin' && !namespace,
    );
  if (admin) return { admin };
  const secrets = { group: '', resource: 'secrets' };
  return {
    escalate: all.widest({ ...roles, verb: 'escalate' }),
    secrets: ['list', 'watch', 'get'].map((verb) => all.widest({ ...secrets, verb })).find(Boolean),
  };
});

/** The grants, each with the power that it gives, if any. */
export function withPowers(grants: readonly InstallerGrant[], needs: readonly Need[]): InstallerGrant[] {
  const causes = Object.entries(powersIn(needs)) as [Power, Need | undefined][];
  return grants.map((grant) => {
    const held = new PermissionSet(permissionsIn([grant.rule], grant.namespace));
    const [power] = causes.find(([, need]) => need && held.widest(need)) ?? [];
    return power ? { ...grant, power: POWERS[power] } : grant;
  });
}
