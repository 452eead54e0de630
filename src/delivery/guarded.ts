import type { IConstruct } from 'constructs';
import { pruneAllowed } from '../core/notes';
import * as kinds from '../kubernetes/kinds';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { isClusterPart, referent, writerOf } from '../manifests/order/needs';
import { referencesOf } from '../manifests/references';
import { placement } from '../manifests/target';
import { bindingsOf } from '../views/bindings';

/**
 * The objects that GitOps must not delete when they leave the tree: clusters, their parts and operators, with all that
 * they refer to, the namespaces that they live in and the roles of their service accounts.
 */
export function guardedObjects(manifests: ManifestSet): ReadonlySet<Manifest> {
  const roots = manifests.objects.filter((each) => isClusterPart(each) || each.groupKind === kinds.CLUSTER_EXTENSION);
  const released = new Set(roots.filter(isReleased));
  const guarded = new Set(roots.filter((root) => !released.has(root)));
  const keep = (found: Manifest | undefined): void => {
    const manifest = writerOf(found);
    if (manifest && !released.has(manifest)) guarded.add(manifest);
  };
  // A Set's iteration reaches what is added along the way.
  for (const manifest of guarded) {
    for (const reference of referencesOf(manifest)) keep(referent(manifests, reference));
    if (manifest.namespace) keep(manifests.find(manifest.target, kinds.NAMESPACE, manifest.namespace));
    if (manifest.groupKind === kinds.SERVICE_ACCOUNT) bindingsOf(manifests, manifest).forEach(keep);
  }
  return guarded;
}

/**
 * `allowPrune` frees the one object whose deletion starts an orderly teardown. Its parts stay, because Cluster API
 * needs them to drain and reset the hosts.
 */
function isReleased({ groupKind, _source: { construct } }: Manifest): boolean {
  if (groupKind === kinds.CLUSTER) return pruneAllowed.of(construct) ?? false;
  const whole = [kinds.MACHINE_DEPLOYMENT, kinds.MACHINE_HEALTH_CHECK, kinds.CLUSTER_EXTENSION].includes(groupKind);
  return whole && allowedBelowCluster(construct);
}

function allowedBelowCluster(construct: IConstruct | undefined): boolean {
  if (!construct || placement.on(construct)) return false;
  return pruneAllowed.on(construct) ?? allowedBelowCluster(construct.node.scope);
}
