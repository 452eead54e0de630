import { APIS } from '../../schemas';
import { BUILT_IN_KINDS, COMMON_CUSTOM_KINDS } from '../../schemas/well-known';
import { entryOf } from '../support/maps';
import { onFirstUse } from '../support/on-first-use';

/** Every kind that is known without its CRD, by group, with the versions that have a schema. */
export const kindCatalog = onFirstUse((): ReadonlyMap<string, ReadonlyMap<string, readonly string[]>> => {
  const groups = new Map<string, Map<string, string[]>>();
  const versionsOf = (group: string, kind: string): string[] =>
    entryOf(
      entryOf(groups, group, () => new Map()),
      kind,
      () => [],
    );
  for (const { group, version, kinds } of APIS) for (const { kind } of kinds) versionsOf(group, kind).push(version);
  for (const [group, kinds] of [...Object.entries(BUILT_IN_KINDS), ...Object.entries(COMMON_CUSTOM_KINDS)]) {
    for (const { kind } of kinds) versionsOf(group, kind);
  }
  return groups;
});

/** Whether kube-apiserver has served the group itself, in stable versions only, for many releases. */
export function isBuiltInGroup(group: string): boolean {
  return Object.hasOwn(BUILT_IN_KINDS, group);
}
