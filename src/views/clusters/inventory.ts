import type { Manifest } from '../../manifests/manifest';
import { listAt } from '../../support/fields';
import { isObject } from '../../support/json';

/** One entry of a PreprovisionedInventory. */
export interface InventoryHost {
  readonly inventory: Manifest;
  readonly index: number;
  /** As written, or empty where the entry has none. Compare addresses with `hostKey`. */
  readonly address: string;
}

export function hostsOf(inventory: Manifest | undefined): InventoryHost[] {
  return inventory ? addressesOf(inventory).map((address, index) => ({ inventory, index, address })) : [];
}

/** The address of each entry, or an empty one where it has none. */
export function addressesOf(inventory: Manifest): string[] {
  return listAt(inventory.json, 'spec.hosts').map((host) =>
    isObject(host) && typeof host.address === 'string' ? host.address : '',
  );
}

export function addressField({ index }: InventoryHost): string {
  return `spec.hosts[${index}].address`;
}
