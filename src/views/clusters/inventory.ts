import type { Manifest } from '../../manifests/manifest';
import { listAt, textAt } from '../../support/fields';

/** One entry of a PreprovisionedInventory. */
export interface InventoryHost {
  readonly inventory: Manifest;
  readonly index: number;
  /** As written, or empty where the entry has none. Compare addresses with `hostKey`. */
  readonly address: string;
}

export function hostsOf(inventory: Manifest | undefined): InventoryHost[] {
  if (!inventory) return [];
  return listAt(inventory.json, 'spec.hosts').map((host, index) => ({
    inventory,
    index,
    address: textAt(host, 'address') ?? '',
  }));
}

export function addressField({ index }: InventoryHost): string {
  return `spec.hosts[${index}].address`;
}
