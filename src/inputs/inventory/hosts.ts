import { hostKey } from '../address';

/** One machine, and what its inventory says about reaching it. */
export interface HostEntry {
  readonly address: string;
  readonly user?: string;
  readonly port?: number;
  /** `file:line`. It can be costly, so read it only to report something. */
  readonly origin?: string;
}

/** Machines in a fixed order, each known by the address that SSH connects to. */
export class Hosts {
  /** Hosts by their IP addresses or DNS names. */
  public static of(addresses: string[]): Hosts {
    return new Hosts(addresses.map((address) => ({ address })));
  }

  /** @internal */
  public readonly _entries: readonly HostEntry[];

  private constructor(entries: readonly HostEntry[]) {
    this._entries = entries;
  }

  /** The address of each host. */
  public get addresses(): string[] {
    return this._entries.map(({ address }) => address);
  }

  /** These hosts, less the given ones. Different spellings of an address are the same host. */
  public without(hosts: Hosts): Hosts {
    const unwanted = new Set(hosts._entries.map(({ address }) => hostKey(address)));
    return new Hosts(this._entries.filter(({ address }) => !unwanted.has(hostKey(address))));
  }
}
