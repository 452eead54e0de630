import type { CelFunc, CelList, CelValue } from '@bufbuild/cel';
import { BlockList, isIP } from 'node:net';
import { budgetedMatch } from '../../../kubernetes/cel';
import { parseQuantity } from '../../../kubernetes/quantity';
import { isCidr } from '../formats';

type Cel = typeof import('@bufbuild/cel');

/**
 * The common functions of Kubernetes' CEL libraries. The server has type-checked every rule, so a URL, an address and
 * a range can stay strings here, and a quantity a number.
 */
export function kubernetesFunctions(cel: Cel): CelFunc[] {
  return [regexFunctions, listFunctions, urlFunctions, addressFunctions, quantityFunctions].flatMap((of) => of(cel));
}

function valid(text: string, isValid: boolean, what: string): string {
  if (!isValid) throw new Error(`not a valid ${what}`);
  return text;
}

function regexFunctions({ celMethod, listType, CelScalar: { STRING, INT } }: Cel): CelFunc[] {
  const findAll = (text: string, pattern: string): string[] => {
    if (/\[:\w+:\]|\\[AzpPQ]/.test(pattern)) throw new Error('this pattern means something else in JavaScript');
    return budgetedMatch(text, new RegExp(pattern.replace(/^\(\?i\)/, ''), pattern.startsWith('(?i)') ? 'gi' : 'g'));
  };
  return [
    celMethod('find', STRING, [STRING], STRING, function (pattern) {
      return findAll(this, pattern)[0] ?? '';
    }),
    celMethod('findAll', STRING, [STRING], listType(STRING), function (pattern) {
      return findAll(this, pattern);
    }),
    celMethod('findAll', STRING, [STRING, INT], listType(STRING), function (pattern, most) {
      return findAll(this, pattern).slice(0, most < 0 ? undefined : Number(most));
    }),
  ];
}

function listFunctions({ celFunc, celMethod, listType, CelScalar: { BOOL, DYN, INT } }: Cel): CelFunc[] {
  const LIST = listType(DYN);
  // The cast lets one comparison serve strings and both kinds of number.
  const scalars = (list: CelList): number[] => {
    if ([...list].some((item) => typeof item === 'object')) throw new Error('only lists of scalars are supported');
    return [...list] as number[];
  };
  const method = (name: string, of: (items: number[]) => CelValue): CelFunc =>
    celMethod(name, LIST, [], DYN, function () {
      return of(scalars(this));
    });
  const search = (name: 'indexOf' | 'lastIndexOf'): CelFunc =>
    celMethod(name, LIST, [DYN], INT, function (item) {
      return BigInt(scalars(this)[name](item as number));
    });
  const isIn = (list: CelList): ((item: number) => boolean) => Set.prototype.has.bind(new Set(scalars(list)));
  const contains = (all: CelList, some: CelList): boolean => scalars(some).every(isIn(all));
  return [
    method('isSorted', (items) => items.every((item, index) => index === 0 || items[index - 1] <= item)),
    method('sum', (items) => (items.length > 0 ? items.reduce((a, b) => a + b) : 0n)),
    method('min', (items) => items.reduce((a, b) => (b < a ? b : a))),
    method('max', (items) => items.reduce((a, b) => (b > a ? b : a))),
    search('indexOf'),
    search('lastIndexOf'),
    celFunc('sets.contains', [LIST, LIST], BOOL, contains),
    celFunc('sets.equivalent', [LIST, LIST], BOOL, (a, b) => contains(a, b) && contains(b, a)),
    celFunc('sets.intersects', [LIST, LIST], BOOL, (a, b) => scalars(a).some(isIn(b))),
  ];
}

const URL_PARTS =
  /^(?:(?<scheme>[a-z][a-z\d+.-]*):(?:\/\/(?:[^/?#@]*@)?(?<host>(?<name>\[[^\]]*\]|[^\s/?#:]*)(?::(?<port>\d*))?)(?=[/?#]|$)|(?!\/\/))|(?=\/))(?<path>[^?#]*)/i;

function urlFunctions({ celFunc, celMethod, CelScalar: { BOOL, STRING } }: Cel): CelFunc[] {
  const part = (name: string, of: (parts: Record<string, string | undefined>) => string | undefined): CelFunc =>
    celMethod(name, STRING, [], STRING, function () {
      return of(URL_PARTS.exec(this)?.groups ?? {}) ?? '';
    });
  return [
    celFunc('isURL', [STRING], BOOL, (text) => URL_PARTS.test(text)),
    celFunc('url', [STRING], STRING, (text) => valid(text, URL_PARTS.test(text), 'URL')),
    part('getScheme', ({ scheme }) => scheme?.toLowerCase()),
    part('getHost', ({ host }) => host),
    part('getHostname', ({ name }) => name?.replace(/^\[|\]$/g, '')),
    part('getPort', ({ port }) => port),
    part('getEscapedPath', ({ path }) => path?.replaceAll(' ', '%20')),
  ];
}

function addressFunctions({ celFunc, celMethod, CelScalar: { BOOL, INT, STRING } }: Cel): CelFunc[] {
  const isAddress = (text: string): boolean => isIP(text) > 0 && !/%|^::ffff:.*\./i.test(text);
  return [
    celFunc('isIP', [STRING], BOOL, isAddress),
    celFunc('ip', [STRING], STRING, (text) => valid(text, isAddress(text), 'IP address')),
    celFunc('isCIDR', [STRING], BOOL, isCidr),
    celFunc('cidr', [STRING], STRING, (text) => valid(text, isCidr(text), 'address range')),
    celMethod('family', STRING, [], INT, function () {
      return BigInt(isIP(this));
    }),
    celMethod('ip', STRING, [], STRING, function () {
      return this.split('/')[0];
    }),
    celMethod('prefixLength', STRING, [], INT, function () {
      return BigInt(this.split('/')[1]);
    }),
    celMethod('containsIP', STRING, [STRING], BOOL, function (address) {
      const [network, length] = this.split('/');
      const family = isIP(network) === 4 ? 'ipv4' : 'ipv6';
      const range = new BlockList();
      range.addSubnet(network, Number(length), family);
      return isIP(valid(address, isAddress(address), 'IP address')) === isIP(network) && range.check(address, family);
    }),
  ];
}

function quantityOf(text: string): number {
  const billionths = parseQuantity(text);
  if (billionths === undefined) throw new Error('not a valid quantity');
  return Number(`${billionths}e-9`);
}

function quantityFunctions({ celFunc, celMethod, CelScalar: { BOOL, DOUBLE, DYN, STRING } }: Cel): CelFunc[] {
  const unary = (name: string, of: (a: number) => CelValue): CelFunc =>
    celMethod(name, DOUBLE, [], DYN, function () {
      return of(this);
    });
  const binary = (name: string, of: (a: number, b: number) => CelValue): CelFunc =>
    celMethod(name, DOUBLE, [DYN], DYN, function (other) {
      return of(this, Number(other));
    });
  return [
    celFunc('isQuantity', [STRING], BOOL, (text) => parseQuantity(text) !== undefined),
    celFunc('quantity', [STRING], DOUBLE, quantityOf),
    unary('isInteger', Number.isInteger),
    unary('asInteger', BigInt),
    unary('asApproximateFloat', Number),
    binary('add', (a, b) => a + b),
    binary('sub', (a, b) => a - b),
    binary('isLessThan', (a, b) => a < b),
    binary('isGreaterThan', (a, b) => a > b),
    binary('compareTo', (a, b) => BigInt(Math.sign(a - b))),
  ];
}
