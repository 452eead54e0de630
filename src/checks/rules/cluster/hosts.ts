import { hostKey, type Ip, parseIp } from '../../../inputs/address';
import { distinctOfKind, hostsOf, type InventoryHost } from '../../../manifests/clusters';
import { PREPROVISIONED_INVENTORY } from '../../../manifests/kinds';
import type { Manifest } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { groupBy } from '../../../manifests/maps';
import { derived } from '../../../manifests/on-first-use';

/** A host whose address has been read. */
export interface ReadHost extends InventoryHost {
  readonly ip?: Ip;
  readonly key: bigint | string;
}

/** The same for every spelling of an address. A fleet has many hosts, so an IP address is parsed only once. */
export function keyOfHost(address: string, ip = parseIp(address)): bigint | string {
  return ip?.family === 4 ? ip.value : hostKey(address);
}

export const readHosts = derived((inventory: Manifest): readonly ReadHost[] =>
  hostsOf(inventory).map(({ index, address }) => {
    const ip = parseIp(address);
    return { inventory, index, address, ip, key: keyOfHost(address, ip) };
  }),
);

export const allHosts = derived((manifests: ManifestSet): readonly ReadHost[] =>
  distinctOfKind(manifests, PREPROVISIONED_INVENTORY).flatMap(readHosts),
);

/** Every mention of each host. Provided inventories come first, since their hosts are the ones already in use. */
export const mentionsByHost = derived((manifests: ManifestSet): ReadonlyMap<ReadHost['key'], readonly ReadHost[]> => {
  const provided = manifests.provided.filter(
    (each) =>
      each.groupKind === PREPROVISIONED_INVENTORY &&
      manifests.find(each.target, each.groupKind, each.name, each.namespace) === each,
  );
  const addressed = [...provided.flatMap(readHosts), ...allHosts(manifests)].filter(({ key }) => key !== '');
  return groupBy(addressed, ({ key }) => key);
});

/** `prod-general (hosts.ini:14)` */
export function placeOfHost({ inventory, index }: InventoryHost): string {
  return `${inventory.name} (${inventory.originOf(`spec.hosts[${index}].address`)})`;
}
