import type { CelMap } from '@bufbuild/cel';
import { isIP } from 'node:net';
import { type Cidr, formatIp, type Ip, parseCidr, parseIp, rangeHolds } from '../../address';
import { invalid, unsure } from '../library';
import type { Overloads } from '../overloads';
import { opaque } from '../values';

/** A range with the address as it was written, which need not be its first. */
type Range = Cidr & { readonly address: Ip };

/** The server takes no zone, and no IPv4 address within an IPv6 one. */
function addressIn(text: string): Ip | undefined {
  const ip = isIP(text) && !text.includes('%') ? parseIp(text) : undefined;
  if (!ip || ip.family === isIP(text)) return ip;
  return /ffff/i.test(text) ? undefined : unsure();
}

function rangeIn(text: string): Range | undefined {
  const address = addressIn(/^(.*)\/(0|[1-9]\d{0,2})$/.exec(text)?.[1] ?? '');
  const range = address && parseCidr(text);
  return range && { ...range, address };
}

const address = (text: string): Ip => addressIn(text) ?? invalid('IP address');
const range = (text: string): Range => rangeIn(text) ?? invalid('address range');
const spelt = (cidr: Range): string => `${formatIp(cidr.address)}/${cidr.prefix}`;
const ipValue = (ip: Ip): CelMap => opaque('ip', ip, formatIp(ip));
const cidrValue = (cidr: Range): CelMap => opaque('cidr', cidr, spelt(cidr));
const covers = (a: Range, b: Range): boolean => a.family === b.family && a.first <= b.first && b.last <= a.last;

const UNSPECIFIED = ['0.0.0.0/32', '::/128'];
const LOOPBACK = ['127.0.0.0/8', '::1/128'];
const LINK_LOCAL = ['169.254.0.0/16', 'fe80::/10'];
const NOT_GLOBAL = [...UNSPECIFIED, ...LOOPBACK, ...LINK_LOCAL, '255.255.255.255/32', '224.0.0.0/4', 'ff00::/8'];
const isWithin = (ranges: readonly string[], ip: Ip): boolean => ranges.some((each) => rangeHolds(range(each), ip));

export const addressFunctions: Overloads = {
  'isIP(string)': (text: string) => addressIn(text) !== undefined,
  'ip(string)': (text: string) => ipValue(address(text)),
  'ip.isCanonical(string)': (text: string) => formatIp(address(text)) === text,
  'string(ip)': formatIp,
  'ip family()': ({ family }: Ip) => BigInt(family),
  'ip isUnspecified()': (ip: Ip) => isWithin(UNSPECIFIED, ip),
  'ip isLoopback()': (ip: Ip) => isWithin(LOOPBACK, ip),
  'ip isLinkLocalUnicast()': (ip: Ip) => isWithin(LINK_LOCAL, ip),
  'ip isLinkLocalMulticast()': (ip: Ip) => /^(224\.0\.0\.|ff.2:)/.test(formatIp(ip)),
  'ip isGlobalUnicast()': (ip: Ip) => !isWithin(NOT_GLOBAL, ip),

  'isCIDR(string)': (text: string) => rangeIn(text) !== undefined,
  'cidr(string)': (text: string) => cidrValue(range(text)),
  'string(cidr)': spelt,
  'cidr ip()': (cidr: Range) => ipValue(cidr.address),
  'cidr masked()': (cidr: Range) => cidrValue({ ...cidr, address: { family: cidr.family, value: cidr.first } }),
  'cidr prefixLength()': ({ prefix }: Range) => BigInt(prefix),
  'cidr containsIP(ip)': rangeHolds,
  'cidr containsIP(string)': (cidr: Range, text: string) => rangeHolds(cidr, address(text)),
  'cidr containsCIDR(cidr)': covers,
  'cidr containsCIDR(string)': (cidr: Range, text: string) => covers(cidr, range(text)),
};

type Url = Partial<Record<'scheme' | 'host' | 'name' | 'port' | 'path' | 'query', string>>;

const URL_PARTS =
  /^(?:(?<scheme>[a-z][a-z\d+.-]*):(?:\/\/(?:[^/?#@]*@)?(?<host>(?<name>\[[^\]]*\]|[^\s/?#:]*)(?::(?<port>\d*))?)(?=[/?#]|$)|(?=\/(?!\/))|(?!\/)[^?#]*)|(?=\/))(?<path>[^?#]*)(?:\?(?<query>[^#]*))?/i;

/** Go's parser has rules of its own for these: rare characters, broken escapes, and an odd user or host. */
const RARE_URL = /[^ -~]|["<>\\^`{|}]|%(?![\da-f]{2})|^\/\/|^\*$/i;
const RARE_AUTHORITY = /[%#[\]]|[ @].*@|:[^@]*:[^@]*$/;

function urlIn(text: string): Url | undefined {
  const [, authority = ''] = /^[^/]*\/\/([^/?]*)/.exec(text) ?? [];
  const plain = authority.replace(/^\[(.*)\](?=:|$)/, (host, ip) => (isIP(ip) === 6 ? 'host' : host));
  return RARE_URL.test(text) || RARE_AUTHORITY.test(plain) ? unsure() : URL_PARTS.exec(text)?.groups;
}

function queryOf({ query = '' }: Url): Map<string, string[]> {
  const values = new URLSearchParams(query.includes(';') ? unsure() : query);
  return new Map([...values.keys()].map((key) => [key, values.getAll(key)]));
}

export const urlFunctions: Overloads = {
  'isURL(string)': (text: string) => urlIn(text) !== undefined,
  'url(string)': (text: string) => opaque('url', urlIn(text) ?? invalid('URL')),
  'url getScheme()': ({ scheme = '' }: Url) => scheme.toLowerCase(),
  'url getHost()': ({ host = '' }: Url) => host,
  'url getHostname()': ({ name = '' }: Url) => name.replace(/^\[|\]$/g, ''),
  'url getPort()': ({ port = '' }: Url) => port,
  'url getEscapedPath()': ({ path = '' }: Url) =>
    path.includes(' ') && /[^\w /.-]/.test(path) ? unsure() : path.replaceAll(' ', '%20'),
  'url getQuery()': queryOf,
};
