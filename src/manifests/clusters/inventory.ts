import { listAt, textAt } from '../fields';
import type { Manifest } from '../manifest';
import { derived } from '../on-first-use';

/** One entry of a PreprovisionedInventory. */
export interface InventoryHost {
  readonly inventory: Manifest;
  readonly index: number;
  /** As written, or empty where the entry has none. Compare addresses with `hostKey`. */
  readonly address: string;
}

export const hostsOf = derived((inventory: Manifest): readonly InventoryHost[] =>
  listAt(inventory.json, 'spec.hosts').map((host, index) => ({
    inventory,
    index,
    address: textAt(host, 'address') ?? '',
  })),
);

export function addressField({ index }: InventoryHost): string {
  return `spec.hosts[${index}].address`;
}
