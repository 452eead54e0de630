import type * as Ipaddr from 'ipaddr.js';
import { isIPv4 } from 'node:net';
import { onFirstUse, remembered } from '../support/on-first-use';

export const ipaddr = onFirstUse((): typeof Ipaddr => require('ipaddr.js'));

/** An IP address as a number, so that spellings compare equal and ranges are intervals. */
export interface Ip {
  readonly family: 4 | 6;
  readonly value: bigint;
}

/** The addresses of a CIDR block, or of any other interval. */
export interface IpRange {
  readonly family: 4 | 6;
  readonly first: bigint;
  readonly last: bigint;
}

export interface Cidr extends IpRange {
  readonly prefix: number;
}

function toIp(address: Ipaddr.IPv4 | Ipaddr.IPv6): Ip {
  const value = address.toByteArray().reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  return { family: address.kind() === 'ipv4' ? 4 : 6, value };
}

/**
 * The value of four plain decimal numbers. Nearly every address of a fleet is spelt so, and the library takes many
 * times as long to see that.
 */
export function dottedIpv4(text: string): number | undefined {
  return isIPv4(text) ? text.split('.').reduce((value, part) => value * 256 + Number(part), 0) : undefined;
}

/** Reads any spelling that SSH would: `192.0.2.1`, `0xc0.0.2.1`, `::ffff:192.0.2.1`, `[2001:DB8::1]`. */
export function parseIp(text: string): Ip | undefined {
  const dotted = dottedIpv4(text);
  if (dotted !== undefined) return { family: 4, value: BigInt(dotted) };
  const bare = text.trim().replace(/^\[(.*)\]$/, '$1');
  // The library refuses a DNS name by throwing, which takes longer than all else that is done with a host.
  return /^[\da-fx.]+$|:/i.test(bare) && ipaddr().isValid(bare) ? toIp(ipaddr().process(bare)) : undefined;
}

export function formatIp({ family, value }: Ip): string {
  const bytes = Buffer.from(value.toString(16).padStart(family === 4 ? 8 : 32, '0'), 'hex');
  return ipaddr()
    .fromByteArray([...bytes])
    .toString();
}

/** Reads a block as Kubernetes does, which wants four decimal parts in IPv4. */
export const parseCidr = remembered((text): Cidr | undefined => {
  if (!ipaddr().IPv4.isValidCIDRFourPartDecimal(text) && !ipaddr().IPv6.isValidCIDR(text)) return undefined;
  const [address, prefix] = ipaddr().parseCIDR(text);
  const { family, value } = toIp(address);
  const hostBits = (1n << BigInt((family === 4 ? 32 : 128) - prefix)) - 1n;
  return { family, prefix, first: value & ~hostBits, last: value | hostBits };
});

export function rangeHolds(range: IpRange, { family, value }: Ip): boolean {
  return range.family === family && range.first <= value && value <= range.last;
}

export function rangesOverlap(a: IpRange, b: IpRange): boolean {
  return a.family === b.family && a.first <= b.last && b.first <= a.last;
}

/** One key for all spellings of a host: of its IP address, or of its DNS name in any case. */
export function hostKey(address: string): string {
  const ip = parseIp(address);
  return ip ? `${ip.family}:${ip.value}` : address.trim().toLowerCase().replace(/\.$/, '');
}

/** SSH takes more than kubeadm does: capitals, underscores and a final dot. */
const HOST_NAME = /^\w[\w-]*(\.[\w-]+)*\.?$/;

/**
 * Whether text that is no IP address was meant for one, as `192.0.2.1l`, `l92.0.2.1`, `192.0.2.l` and `192.0.2.10-20`
 * were. No top-level domain starts with a digit, or is one letter long.
 */
export function isMistypedIp(text: string): boolean {
  if (isIPv4(text)) return false;
  const labels = text.replace(/\.$/, '').split('.');
  const last = labels[labels.length - 1];
  if (/^[\d-]+$/.test(last)) return true;
  const numbers = labels.filter((label) => /^\d+$/.test(label)).length;
  if (/^\d/.test(last)) return numbers > 0;
  return labels.length === 4 && numbers === 3 && /^(.|l[ol]|.?.?\d.?)$/i.test(last);
}

export function isHostName(text: string): boolean {
  return text.length <= 254 && HOST_NAME.test(text) && !isIPv4(text) && !isMistypedIp(text);
}
