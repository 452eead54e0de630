/** The largest inventory file, in bytes. */
export const MAX_INVENTORY_BYTES = 16 * 1024 * 1024;

/** How many hosts an inventory or one range may hold. */
export const MAX_HOSTS = 100_000;

/** How often an inventory may name a host, with its ranges written out. */
export const MAX_MENTIONS = 1_000_000;

/** How deep groups may nest. */
export const MAX_GROUP_DEPTH = 100;
