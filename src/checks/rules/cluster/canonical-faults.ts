import { canonicalOf, wireField } from '../../../manifests/canonical';
import { distinctOfKind } from '../../../manifests/clusters';
import type { JsonObject } from '../../../manifests/json';
import type { GroupKind } from '../../../manifests/kinds';
import type { ManifestSet } from '../../../manifests/manifest-set';
import type { Violation } from '../../rule';
import type { Fault } from '../../schema/problem';

/** Runs a check on the canonical form of each object of a kind, and reports at the fields as they are written. */
export function canonicalFaults(
  manifests: ManifestSet,
  kind: GroupKind,
  check: (canonical: JsonObject) => readonly Fault[],
): Violation[] {
  return distinctOfKind(manifests, kind).flatMap((object) =>
    check(canonicalOf(object)).map((fault) => ({ ...fault, object, field: wireField(object, fault.field) })),
  );
}
