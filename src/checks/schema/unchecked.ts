import type { ManifestSet } from '../../manifests/manifest-set';
import { unevaluatedSelectors } from '../devices/supply';
import { conformityOf } from './conformity';

/** Returns what was not checked: the kinds without a schema, with their object counts, and CEL rules. */
export function uncheckedIn(manifests: ManifestSet): { kinds: ReadonlyMap<string, number>; celRules: number } {
  const { withoutSchema, unevaluatedRules } = conformityOf(manifests);
  const kinds = new Map<string, number>();
  for (const { groupKind, kind, apiVersion } of withoutSchema) {
    if (kind && apiVersion) kinds.set(groupKind, (kinds.get(groupKind) ?? 0) + 1);
  }
  return { kinds, celRules: unevaluatedRules.size + unevaluatedSelectors(manifests).size };
}
