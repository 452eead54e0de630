import { hostKey } from '../../kubernetes/address';
import type { ManifestSet } from '../../manifests/manifest-set';
import { groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { listed } from '../../support/wording';
import { recordKey } from '../../trees/record';
import { hostsOf, type MachineGroup, machineGroups, networkOf } from '../../views/clusters';
import { Impact } from '../change';
import type { Comparison } from '../comparison';
import { hostsOnlyIn } from '../diff/hosts';
import { clusterNameOf } from '../membership';
import { reservationsOn } from '../reservations';
import type { Verdict } from './verdict';

const listingsByHost = derived((side: ManifestSet) =>
  groupBy(
    machineGroups(side).flatMap(({ inventory }) => hostsOf(inventory)),
    ({ address }) => hostKey(address),
  ),
);

/** Judges new hosts that another pool still has. If that pool gives a host up, its own change reports it. */
export function judgeSeizure(comparison: Comparison, groups: readonly MachineGroup[]): Verdict | undefined {
  const seized = groups.flatMap((group) => {
    const { inventory } = group;
    const added = inventory ? hostsOnlyIn(inventory, comparison.pairs.otherOf(inventory)) : [];
    return added.flatMap((host) =>
      [...holdersOf(comparison, group, host), ...formerHoldersOf(comparison, group, host)].map((holder) => ({
        host,
        holder,
      })),
    );
  });
  if (seized.length === 0) return undefined;
  return {
    impact: Impact.DESTRUCTIVE,
    summary: 'Takes hosts that another pool still has, so two machines can bootstrap the same one.',
    detail: `They belong to ${listed([...new Set(seized.map(({ holder }) => holder))])}.`,
    hosts: seized.map(({ host }) => host),
  };
}

/** The pools that left the program with a host. The same pool may come back to it. */
function formerHoldersOf(comparison: Comparison, { inventory }: MachineGroup, host: string): string[] {
  if (!inventory) return [];
  return reservationsOn(comparison, inventory, host)
    .filter((reservation) => reservation.inventory !== recordKey(inventory))
    .map(({ cluster, pool }) => `${cluster}/${pool} (which left the program, and may still run)`);
}

/** The other inventories that go on listing a host or, where none listed it, the live machines that hold it. */
function holdersOf(comparison: Comparison, group: MachineGroup, host: string): string[] {
  const { before, after, machines, pairs } = comparison;
  const network = networkOf(after, group.object);
  const listings = listingsByHost(before).get(hostKey(host)) ?? [];
  const formers = listings.filter(({ inventory }) => comparison.mayBeIn(network, inventory));
  if (formers.length === 0) {
    const own = machines.labelledFor(group, clusterNameOf(after, group.object));
    return comparison
      .machinesOn(network, host)
      .flatMap((machine) => (own.includes(machine) ? [] : machine.object.name));
  }
  return (listingsByHost(after).get(hostKey(host)) ?? [])
    .filter(({ inventory }) => inventory !== group.inventory && inventory.target.name === group.object.target.name)
    .filter(({ inventory }) => formers.some((former) => former.inventory === pairs.otherOf(inventory)))
    .map(({ inventory }) => inventory.name);
}
