import { CLUSTER } from '../../kubernetes/kinds';
import { CLUSTER_NAME_LABEL, NETWORK_ANNOTATION } from '../../kubernetes/labels';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { childField, textAt } from '../../support/fields';
import { groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { clusterOf } from './cluster';

export const NETWORK_FIELD = childField('metadata.annotations', NETWORK_ANNOTATION);
const CLUSTER_NAME_FIELD = childField('metadata.labels', CLUSTER_NAME_LABEL);

const clustersByName = derived((manifests: ManifestSet) =>
  groupBy(
    manifests.ofKind(CLUSTER).concat(manifests.provided.filter(({ groupKind }) => groupKind === CLUSTER)),
    ({ namespace, name }) => `${namespace}/${name}`,
  ),
);

/**
 * Returns the network that a set states for the cluster of an object. It is empty where the Cluster names none, and
 * undefined where the set lacks the Cluster.
 *
 * @param home the set that holds the object, if that is another one
 */
export function statedNetwork(manifests: ManifestSet, part: Manifest, home = manifests): string | undefined {
  const name = clusterOf(home, part)?.object.name ?? textAt(part.json, CLUSTER_NAME_FIELD) ?? part.name;
  const named = clustersByName(manifests).get(`${part.namespace}/${name}`) ?? [];
  const cluster = named.find(({ target }) => target.name === part.target.name) ?? named.at(0);
  return cluster && (textAt(cluster.json, NETWORK_FIELD) ?? '');
}

/** The address space of an object's cluster. All clusters that name none share the empty one. */
export function networkOf(manifests: ManifestSet, part: Manifest): string {
  return statedNetwork(manifests, part) ?? '';
}
