import { CLUSTER_ROLE_BINDING, ROLE_BINDING, SERVICE_ACCOUNT } from '../kubernetes/kinds';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { referencesOf } from '../manifests/references';
import { groupBy } from '../support/maps';
import { derived } from '../support/on-first-use';

type Account = Pick<Manifest, 'target' | 'namespace' | 'name'>;

const keyOf = ({ target, namespace, name }: Account): string => `${target.name} ${namespace}/${name}`;

const subjects = derived((manifests: ManifestSet) =>
  groupBy(
    [...manifests.ofKind(CLUSTER_ROLE_BINDING), ...manifests.ofKind(ROLE_BINDING)]
      .flatMap((binding) => referencesOf(binding))
      .filter(({ groupKind }) => groupKind === SERVICE_ACCOUNT),
    ({ from: { target }, namespace, name }) => keyOf({ target, namespace, name }),
  ),
);

/** Returns the written bindings that name a service account. The account itself need not be in the set. */
export function bindingsOf(manifests: ManifestSet, account: Account): Manifest[] {
  return (subjects(manifests).get(keyOf(account)) ?? []).map(({ from }) => from);
}
