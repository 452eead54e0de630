import { distinctOfKind, type InventoryHost, networkOf } from '.';
import { dottedIpv4, hostKey, parseIp } from '../../kubernetes/address';
import { PREPROVISIONED_INVENTORY } from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { hostsOf } from './inventory';

/** The same for every spelling of an address: the value of an IPv4 address, and text for any other. */
export type HostKey = number | string;

/** A host whose address has been read. */
export interface ReadHost extends InventoryHost {
  readonly key: HostKey;
}

export function keyOfHost(address: string): HostKey {
  const ip = parseIp(address);
  return ip?.family === 4 ? Number(ip.value) : hostKey(address);
}

export const readHosts = derived((inventory: Manifest): readonly ReadHost[] =>
  hostsOf(inventory).map(({ index, address }) => ({
    inventory,
    index,
    address,
    key: dottedIpv4(address) ?? keyOfHost(address),
  })),
);

export const allHosts = derived((manifests: ManifestSet): readonly ReadHost[] =>
  distinctOfKind(manifests, PREPROVISIONED_INVENTORY).flatMap(readHosts),
);

/** The first mention of each host, by network. Provided inventories come first, since their hosts are already in use. */
const firstMentions = derived((manifests: ManifestSet): ReadonlyMap<string, ReadonlyMap<HostKey, ReadHost>> => {
  const provided = manifests.provided.filter(
    (each) =>
      each.groupKind === PREPROVISIONED_INVENTORY &&
      manifests.find(each.target, each.groupKind, each.name, each.namespace) === each,
  );
  const inventories = provided.concat(distinctOfKind(manifests, PREPROVISIONED_INVENTORY));
  const byNetwork = [...groupBy(inventories, (each) => networkOf(manifests, each))];
  return new Map(byNetwork.map(([network, members]) => [network, firstByKey(members.flatMap(readHosts))]));
});

function firstByKey(hosts: readonly ReadHost[]): Map<HostKey, ReadHost> {
  const firsts = new Map<HostKey, ReadHost>();
  for (const host of hosts) if (host.key !== '' && !firsts.has(host.key)) firsts.set(host.key, host);
  return firsts;
}

/** The first mention of each host in the network of an inventory, or of any other part of a cluster. */
export function hostsAround(manifests: ManifestSet, part: Manifest): ReadonlyMap<HostKey, ReadHost> {
  return firstMentions(manifests).get(networkOf(manifests, part)) ?? new Map();
}

/** `prod-general (hosts.ini:14)` */
export function placeOfHost({ inventory, index }: InventoryHost): string {
  return `${inventory.name} (${inventory.originOf(`spec.hosts[${index}].address`)})`;
}
