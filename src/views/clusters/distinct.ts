import type { GroupKind } from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';

/** Returns the written objects of a kind without duplicates. Another rule reports those. */
export function distinctOfKind(manifests: ManifestSet, kind: GroupKind): readonly Manifest[] {
  return manifests.ofKind(kind).filter((each) => manifests.find(each.target, kind, each.name, each.namespace) === each);
}
