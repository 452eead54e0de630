import type { Hosts, Inventory } from '../../src';

/** What `ansible-inventory --list` prints. */
export type Listing = Record<string, any>;

type Logins = Record<string, string[]>;

const login = (address: unknown, user: unknown, port: unknown) => `${user ?? '-'}@${address} ${port ?? '-'}`;

export function hostNamesIn(listing: Listing, group: string): string[] {
  const { hosts = [], children = [] } = listing[group] ?? {};
  return [...new Set<string>([...hosts, ...children.flatMap((child: string) => hostNamesIn(listing, child))])];
}

/** The address, user and port of every host by group, as Ansible reads them. */
export function loginsInListing(listing: Listing): Logins {
  const groups = ['all', ...Object.values(listing).flatMap(({ children = [] }) => children)];
  const loginOf = (name: string) => {
    const variables = listing._meta.hostvars[name] ?? {};
    const setting = (key: string) => variables[`ansible_ssh_${key}`] ?? variables[`ansible_${key}`];
    return login(setting('host') ?? name, setting('user'), setting('port'));
  };
  return Object.fromEntries(groups.map((group) => [group, hostNamesIn(listing, group).map(loginOf).sort()]));
}

export function loginsOf(hosts: Hosts): string[] {
  return hosts._entries.map(({ address, user, port }) => login(address, user, port));
}

/** The same as this library reads them. */
export function loginsInInventory(inventory: Inventory): Logins {
  const groups = ['ungrouped', ...inventory.groupNames];
  return Object.fromEntries(groups.map((group) => [group, loginsOf(inventory.group(group)).sort()]));
}
