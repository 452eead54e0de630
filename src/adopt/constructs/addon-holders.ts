// Decides which ConfigMaps an addon writes, so that none belongs to one cluster while another's set applies it.
import { CLUSTER_WORD } from '../../inputs/addons/config-map-folder';
import { CONFIG_MAP } from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import { entryOf, groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { recordKey } from '../../trees/record';
import { holdersBySet } from '../../views/addons/payloads';
import type { Adoption } from '../adoption';
import { isStorable, safeName } from '../program/side-files';
import { entriesOf } from './addon-folders';

/** The ConfigMaps that the same ClusterResourceSets apply. */
export interface Holders {
  readonly holders: readonly Manifest[];
  readonly isShared: boolean;
}

const groupsByHolder = derived(({ wanted, input }: Adoption): ReadonlyMap<Manifest | undefined, Holders> => {
  const users = new Map<Manifest, Set<Manifest>>();
  for (const [set, holders] of holdersBySet(wanted)) {
    for (const holder of holders) if (holder) entryOf(users, holder, () => new Set()).add(set);
  }
  const usable = [...users.keys()].filter((each) => !input.omissions.has(recordKey(each)) && fitsFolder(each));
  const groups = groupBy(usable, (holder) => [...(users.get(holder) ?? [])].map(recordKey).join('\n'));
  return new Map(
    [...groups.values()].flatMap((holders) => {
      const [first, ...others] = users.get(holders[0]) ?? [];
      // A tree also shows what is shared while only one cluster has it: that lies outside the cluster's folder.
      const isShared = others.length > 0 || input.foldersOf(holders[0])[1] !== input.foldersOf(first)[1];
      return holders.map((holder) => [holder, { holders, isShared }] as const);
    }),
  );
});

/** The ConfigMaps of a set's addon. `sharedAs` covers all of them, so a set that has its own only names the others. */
export function holdersOf(adoption: Adoption, set: Manifest): Holders | undefined {
  const groups = (holdersBySet(adoption.wanted).get(set) ?? []).flatMap(
    (each) => groupsByHolder(adoption).get(each) ?? [],
  );
  return groups.find(({ isShared }) => !isShared) ?? groups.at(0);
}

function fitsFolder(holder: Manifest): boolean {
  const entries = entriesOf(holder);
  return (
    holder.groupKind === CONFIG_MAP &&
    entries.length > 0 &&
    !holder.name.includes(CLUSTER_WORD) &&
    new Set(entries.map(([key]) => key.toLowerCase())).size === entries.length &&
    [holder.name, ...entries.map(([key]) => key)].every((name) => safeName(name) === name) &&
    entries.every(([, text]) => isStorable(text) && !text.startsWith('\ufeff'))
  );
}
