// A pool that leaves the program can keep running. The record remembers its hosts, so that no other pool takes them.
import { hostKey } from '../kubernetes/address';
import { PREPROVISIONED_INVENTORY } from '../kubernetes/kinds';
import { pruneMarkOf } from '../manifests/guards';
import type { Manifest } from '../manifests/manifest';
import { groupBy } from '../support/maps';
import { derived } from '../support/on-first-use';
import { recordKey, type Reservation } from '../trees/record';
import { clusterOf, machineGroups, networkOf, statedNetwork } from '../views/clusters';
import type { Comparison } from './comparison';
import { hostsOnlyIn } from './diff/hosts';
import { clusterNameOf, poolNameOf } from './membership';

const reservationsByHost = derived((reserved: readonly Reservation[]) =>
  groupBy(
    reserved.flatMap((reservation) => reservation.hosts.map((host) => ({ host, reservation }))),
    ({ host }) => hostKey(host),
  ),
);

/** The reservations on a host that a new inventory lists. One that names no network may be in any. */
export function reservationsOn({ after, reserved }: Comparison, inventory: Manifest, host: string): Reservation[] {
  return (reservationsByHost(reserved).get(hostKey(host)) ?? [])
    .map(({ reservation }) => reservation)
    .filter(({ network }) => !network || network === networkOf(after, inventory));
}

/** Whether an object leaves the tree after `allowPrune` has freed it. */
export function isFreedAndGone({ pairs }: Comparison, object: Manifest | undefined): boolean {
  return object !== undefined && pruneMarkOf(object) === 'enabled' && !pairs.otherOf(object);
}

/** What the next record remembers: the earlier reservations and the pools that leave now, less hosts that a pool gets. */
export function reservationsAfter(comparison: Comparison): Reservation[] {
  const { after, pairs, reserved } = comparison;
  const arrivals = groupBy(
    after
      .ofKind(PREPROVISIONED_INVENTORY)
      .flatMap((inventory) => hostsOnlyIn(inventory, pairs.otherOf(inventory)).map((host) => ({ inventory, host }))),
    ({ host }) => hostKey(host),
  );
  return [...reserved, ...leavingPools(comparison)]
    .map((reservation) => {
      const isTaker = ({ inventory }: { inventory: Manifest }): boolean =>
        !reservation.network || reservation.network === networkOf(after, inventory);
      return { ...reservation, hosts: reservation.hosts.filter((host) => !arrivals.get(hostKey(host))?.some(isTaker)) };
    })
    .filter(({ hosts }) => hosts.length > 0);
}

/** The pools and control planes that leave with machines, and that nobody has asked to delete. */
function leavingPools(comparison: Comparison): Reservation[] {
  const { before, after, pairs } = comparison;
  return machineGroups(before).flatMap(({ object, inventory, replicas }) => {
    if (!inventory || replicas === 0 || pairs.otherOf(object)) return [];
    if ([object, clusterOf(before, object)?.object].some((each) => isFreedAndGone(comparison, each))) return [];
    return {
      cluster: clusterNameOf(before, object) ?? object.target.name,
      pool: poolNameOf(before, object) ?? object.name,
      network: statedNetwork(after, object, before) || networkOf(before, object) || undefined,
      hosts: hostsOnlyIn(inventory, pairs.otherOf(inventory)),
      inventory: recordKey(inventory),
    };
  });
}
