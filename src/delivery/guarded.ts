import type { IConstruct } from 'constructs';
import { pruneAllowed, sharers } from '../core/notes';
import * as kinds from '../kubernetes/kinds';
import { holdsState, pruneMarkOf } from '../manifests/guards';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { isClusterPart, referent, writerOf } from '../manifests/order/needs';
import { referencesOf } from '../manifests/references';
import { placement } from '../manifests/target';
import { textAt } from '../support/fields';
import { bindingsOf } from '../views/bindings';

const POOL_KINDS = [kinds.MACHINE_DEPLOYMENT, kinds.MACHINE_HEALTH_CHECK];

/**
 * The objects that GitOps must not delete: whatever may hold data or hosts and was not freed, what clusters and
 * operators need to run, and the Namespaces and CRDs whose deletion would take any of those along.
 */
export function guardedObjects(manifests: ManifestSet): ReadonlySet<Manifest> {
  const held = manifests.objects.filter(
    (each) => pruneMarkOf(each) === 'disabled' || (holdsState(each) && !isFreed(each)),
  );
  const guarded = new Set([...held, ...neededBy(manifests, held.filter(isClusterPartOrOperator))]);
  const kindsInUse = new Set<string>();
  for (const { target, namespace, groupKind } of guarded) {
    const home = namespace === undefined ? undefined : manifests.find(target, kinds.NAMESPACE, namespace);
    if (home && !home.provided) guarded.add(home);
    kindsInUse.add(`${target.name} ${groupKind}`);
  }
  for (const crd of manifests.ofKind(kinds.CRD)) {
    const defined = `${textAt(crd.json, 'spec.names.kind')}.${textAt(crd.json, 'spec.group')}`;
    if (kindsInUse.has(`${crd.target.name} ${defined}`)) guarded.add(crd);
  }
  return guarded;
}

function isClusterPartOrOperator(manifest: Manifest): boolean {
  return isClusterPart(manifest) || manifest.groupKind === kinds.CLUSTER_EXTENSION;
}

/** All that some objects refer to, directly or not, with the roles of the service accounts among it. */
function neededBy(manifests: ManifestSet, users: readonly Manifest[]): Set<Manifest> {
  const needed = new Set(users);
  const keep = (found: Manifest | undefined): void => {
    const manifest = writerOf(found);
    if (!manifest || isFreedByName(manifest) || (isClusterPartOrOperator(manifest) && isFreed(manifest))) return;
    needed.add(manifest);
  };
  // A Set's iteration reaches what is added along the way.
  for (const manifest of needed) {
    for (const reference of referencesOf(manifest)) keep(referent(manifests, reference));
    if (manifest.groupKind === kinds.SERVICE_ACCOUNT) bindingsOf(manifests, manifest).forEach(keep);
  }
  return needed;
}

function isFreedByName(manifest: Manifest): boolean {
  return pruneMarkOf(manifest) === 'enabled' || pruneAllowed.on(manifest._source.construct) === true;
}

/**
 * Of a cluster or a pool, a scope frees the one object whose deletion starts an orderly teardown. Its parts stay,
 * because Cluster API needs them to drain and reset the hosts.
 */
function isFreed(manifest: Manifest): boolean {
  const { construct } = manifest._source;
  if (isFreedByName(manifest)) return true;
  if (manifest.groupKind === kinds.CLUSTER) return pruneAllowed.of(construct) ?? false;
  if (isClusterPart(manifest) && !POOL_KINDS.includes(manifest.groupKind)) return false;
  // The Namespace that a stack or an operator writes can hold what others have left there.
  return construct !== undefined && !sharers.on(construct) && isAllowedBelowStack(construct);
}

function isAllowedBelowStack(construct: IConstruct | undefined): boolean {
  if (!construct || placement.on(construct)?.creates !== undefined) return false;
  return pruneAllowed.on(construct) ?? isAllowedBelowStack(construct.node.scope);
}
