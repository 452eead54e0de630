import type { GroupKind } from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { derived, remembered } from '../../support/on-first-use';

/** Returns the written objects of a kind without duplicates. Another rule reports those. */
export function distinctOfKind(manifests: ManifestSet, kind: GroupKind): readonly Manifest[] {
  return distinctIn(manifests)(kind);
}

const distinctIn = derived((manifests: ManifestSet) =>
  remembered((kind) =>
    manifests
      .ofKind(kind)
      .filter((object) => manifests.find(object.target, kind, object.name, object.namespace) === object),
  ),
);
