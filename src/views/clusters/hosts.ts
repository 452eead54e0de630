import { distinctOfKind, type InventoryHost } from '.';
import { dottedIpv4, hostKey, parseIp } from '../../kubernetes/address';
import { PREPROVISIONED_INVENTORY } from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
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

/** The first mention of each host. Provided inventories come first, since their hosts are the ones already in use. */
export const firstMentions = derived((manifests: ManifestSet): ReadonlyMap<HostKey, ReadHost> => {
  const provided = manifests.provided.filter(
    (each) =>
      each.groupKind === PREPROVISIONED_INVENTORY &&
      manifests.find(each.target, each.groupKind, each.name, each.namespace) === each,
  );
  const firsts = new Map<HostKey, ReadHost>();
  provided
    .flatMap(readHosts)
    .concat(allHosts(manifests))
    .forEach((host) => {
      if (host.key !== '' && !firsts.has(host.key)) firsts.set(host.key, host);
    });
  return firsts;
});

/** `prod-general (hosts.ini:14)` */
export function placeOfHost({ inventory, index }: InventoryHost): string {
  return `${inventory.name} (${inventory.originOf(`spec.hosts[${index}].address`)})`;
}
