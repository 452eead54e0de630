import { InputError } from '../../files/input-error';
import { formatIp, hostKey, parseIp } from '../../kubernetes/address';
import { entryOf } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { UserError } from '../../support/user-error';
import type { GroupTree } from './group-tree';
import { MAX_HOSTS } from './limits';

/** The value that a variable has for one host. */
export interface HostVariable {
  readonly text: string;
  /** The same for every spelling of the value. */
  readonly key: string;
  equals(text: string): boolean;
}

/** One machine, and what its inventory says about reaching it. Reading a value that cannot be known throws. */
export interface HostEntry {
  readonly address: string;
  readonly user?: string;
  readonly port?: number;
  /** `file:line`. It can be costly, so read it only to report something. */
  readonly origin?: string;
  /** The file that lists it. */
  readonly file?: Pick<GroupTree, 'skipped'>;
  /** The files of its variables that could not be read. */
  readonly encryptedFiles?: readonly string[];
  variable?(name: string): HostVariable | undefined;
  /** For two with one address: whether their table says that they are different devices. */
  isRivalOf?(other: HostEntry): boolean;
}

export const SSH_PORT = 22;

const keyOf = derived((entry: HostEntry) => hostKey(entry.address));

/** Where each host stands in a list. A fleet compares one large group with many small ones. */
const positionsIn = derived((hosts: Hosts) => {
  const positions = new Map<string, number[]>();
  hosts._listed.forEach((entry, index) => entryOf(positions, keyOf(entry), () => []).push(index));
  return positions;
});

/** A bare address says nothing about its login, and one line of a file agrees with itself. */
function disagree(a: HostEntry, b: HostEntry): boolean {
  if (a === b || !a.origin || !b.origin || a.origin === b.origin) return false;
  return a.isRivalOf?.(b) || a.user !== b.user || (a.port ?? SSH_PORT) !== (b.port ?? SSH_PORT);
}

function rivalry(a: HostEntry, b: HostEntry): InputError {
  const advice = "Select one of them first, as with where('Status', 'Active') or where('Site', ...).";
  return new InputError(b.origin ?? '', `this row and ${a.origin} are different devices with one address. ${advice}`);
}

const refusingRivals = derived(({ _listed }: Hosts): readonly HostEntry[] => {
  const firsts = new Map<string, HostEntry>();
  for (const entry of _listed) {
    const first = entryOf(firsts, entry.address, () => entry);
    if (first.isRivalOf?.(entry)) throw rivalry(first, entry);
  }
  return _listed;
});

/** Whether a host is among others. An address that two devices share cannot tell. */
function isAmong(entry: HostEntry, hosts: Hosts): boolean {
  const alike = positionsIn(hosts)
    .get(keyOf(entry))
    ?.map((index) => hosts._listed[index]);
  if (alike?.every((each) => entry.isRivalOf?.(each))) throw rivalry(alike[0], entry);
  return alike !== undefined;
}

function asHosts(hosts: Hosts, method: string): Hosts {
  if (hosts instanceof Hosts) return hosts;
  throw new UserError(`${method}() takes Hosts, such as Hosts.of([...]) or inventory.group(...).`);
}

/**
 * Machines in a fixed order, each known by the address that SSH connects to.
 */
export class Hosts {
  /**
   * Hosts by their IP addresses or DNS names.
   */
  public static of(addresses: string[]): Hosts {
    if (!Array.isArray(addresses))
      throw new UserError("Hosts.of takes one list, such as ['192.0.2.11', '192.0.2.12'].");
    return new Hosts(addresses.map((address) => ({ address })));
  }

  /**
   * Every IP address from `first` to `last`, both included.
   */
  public static between(first: string, last: string): Hosts {
    const refuse = (problem: string): Error => new UserError(`Hosts.between('${first}', '${last}'): ${problem}`);
    const [from, to] = [first, last].map((text) =>
      /:|^((0|[1-9]\d*)(\.|$)){4}$/.test(text) ? parseIp(text) : undefined,
    );
    if (!from || from.family !== to?.family) throw refuse('give two full IPv4 addresses, or two IPv6 addresses.');
    const count = to.value - from.value + 1n;
    if (count < 1n) throw refuse('the last address comes before the first.');
    if (count > MAX_HOSTS) throw refuse(`that is ${count} hosts, and the limit is ${MAX_HOSTS}.`);
    return Hosts.of(
      Array.from({ length: Number(count) }, (_, index) => formatIp({ ...from, value: from.value + BigInt(index) })),
    );
  }

  /** @internal */
  public static _from(entries: readonly HostEntry[]): Hosts {
    return new Hosts(entries);
  }

  /** @internal */
  public readonly _listed: readonly HostEntry[];

  private constructor(entries: unknown) {
    this._listed = entries as readonly HostEntry[];
  }

  /**
   * The hosts, for code that uses them and selects no further.
   *
   * @internal
   */
  public get _entries(): readonly HostEntry[] {
    return refusingRivals(this);
  }

  /**
   * The address of each host.
   */
  public get addresses(): string[] {
    return this._entries.map(({ address }) => address);
  }

  /**
   * These hosts, and then the given ones, each with what its inventory says about it. A host that is among both is
   * listed once, unless its two inventories disagree on how to log in, which the checks then report.
   */
  public plus(others: Hosts): Hosts {
    const entries = [...this._listed];
    for (const entry of asHosts(others, 'plus')._listed) {
      const index = positionsIn(this).get(keyOf(entry))?.[0];
      if (index === undefined || disagree(entries[index], entry)) entries.push(entry);
      else if (!entries[index].origin && entry.origin) entries[index] = entry;
    }
    return new Hosts(entries);
  }

  /**
   * These hosts, less the given ones. Different spellings of an address are the same host.
   */
  public without(hosts: Hosts): Hosts {
    const unwanted = asHosts(hosts, 'without');
    return new Hosts(this._listed.filter((entry) => !isAmong(entry, unwanted)));
  }

  /**
   * Those of these hosts that are also among the given ones, such as the workers of one site.
   */
  public within(hosts: Hosts): Hosts {
    const [own, other] = [positionsIn(this), positionsIn(asHosts(hosts, 'within'))];
    const shared = [...(own.size < other.size ? own : other).keys()].filter((key) => other.has(key));
    const positions = shared.flatMap((key) => own.get(key) ?? []).sort((a, b) => a - b);
    return new Hosts(positions.map((index) => this._listed[index]).filter((entry) => isAmong(entry, hosts)));
  }

  /**
   * Those of these hosts for which an inventory variable, or a CSV column, has the given value.
   */
  public where(variable: string, value: string): Hosts {
    if (typeof value !== 'string') throw new UserError(`where('${variable}', ...) takes the value as a string.`);
    return new Hosts(this._listed.filter((entry) => entry.variable?.(variable)?.equals(value)));
  }

  /**
   * The different values that an inventory variable, or a CSV column, has among these hosts, in their order.
   */
  public valuesOf(variable: string): string[] {
    const values = new Map<string, string>();
    for (const entry of this._listed) {
      const found = entry.variable?.(variable);
      if (found) entryOf(values, found.key, () => found.text);
    }
    return [...values.values()];
  }
}
