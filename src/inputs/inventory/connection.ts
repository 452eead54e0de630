import { isIP } from 'node:net';
import { InputError } from '../../files/input-error';
import { isHostName, parseCidr, parseIp } from '../../kubernetes/address';
import { ENCRYPTED, type Origin, type Variable } from './variables';

// No message quotes a value: with a space or a cell out of place, it can be a password.

/** The value of a variable, where it can be known without running Ansible. */
export function plainValue(name: string, { value, origin }: Variable): string | number | boolean {
  const refuse = (problem: string): InputError => new InputError(origin(), `${name} ${problem}`);
  if (value === ENCRYPTED) throw refuse('is encrypted with Ansible Vault. Write it in plain text.');
  if (typeof value !== 'string' && typeof value !== 'number' && typeof value !== 'boolean') {
    throw refuse('is a list or a map, where one value is needed.');
  }
  if (/\{[{%#]/.test(String(value))) throw refuse('is a Jinja template, which only Ansible can fill in. Write it out.');
  return value;
}

/** The IP address in a table's cell, without the mask that tools such as NetBox add. A network's own is no host. */
export function hostIp(cell: string): string | undefined {
  const [address] = cell.split('/', 1);
  if (!isIP(address)) return undefined;
  if (address === cell) return address;
  const range = parseCidr(cell);
  return range && (range.last - range.first < 2n || range.first !== parseIp(address)?.value) ? address : undefined;
}

export function isAddress(text: string): boolean {
  return isIP(text) !== 0 || isHostName(text);
}

export function checkedAddress(value: unknown, origin: Origin): string {
  if (typeof value === 'string' && isAddress(value)) return value;
  const form = 'An IPv4 address has four numbers up to 255, with no letters, leading zeros or port, and is no network.';
  throw new InputError(origin(), `the host's address is neither an IP address nor a DNS name. ${form}`);
}

export function checkedUser(value: unknown, origin: Origin): string {
  if (typeof value !== 'boolean' && /^[^\s:#]+$/.test(String(value))) return String(value);
  throw new InputError(origin(), 'the SSH user is not a user name. Put a comment on a line of its own.');
}

export function checkedPort(value: unknown, origin: Origin): number {
  const port = /^\d+(\.0)?$/.test(String(value)) ? Number(value) : 0;
  if (port >= 1 && port <= 65535) return port;
  throw new InputError(origin(), 'the SSH port is not a whole number from 1 to 65535.');
}
