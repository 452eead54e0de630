import type { GroupKind } from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { derived, remembered } from '../../support/on-first-use';

/** The written objects of a kind, less those that repeat an earlier one's identity, which is a finding of its own. */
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
