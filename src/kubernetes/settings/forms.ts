import { isIP } from 'node:net';
import { parseCidr } from '../address';
import { durationSeconds } from '../duration';
import { parseQuantity } from '../quantity';
import type { Form } from './setting';

type Test = (text: string) => boolean;

export function pattern(shape: RegExp, wants: string): Form {
  return { wants, test: (value) => shape.test(value) };
}

/** Items with commas between. An empty value has none. */
export function listOf(test: Test, wants: string): Form {
  return { wants, test: (value) => value === '' || value.split(',').every(test) };
}

/** Items such as `key=value`. The programs skip an empty item, and trim both halves. */
export function pairsOf(separator: string, key: RegExp, test: Test, wants: string): Form {
  return listOf((pair) => {
    const at = pair.indexOf(separator);
    return pair === '' || (at >= 0 && key.test(pair.slice(0, at).trim()) && test(pair.slice(at + 1).trim()));
  }, wants);
}

export function switchOf(text: string): boolean | undefined {
  if (/^(1|t|T|true|True|TRUE)$/.test(text)) return true;
  return /^(0|f|F|false|False|FALSE)$/.test(text) ? false : undefined;
}

const WHOLE = /^([+-]?)(0[xX](?:_?[\da-fA-F])+|0[bB](?:_?[01])+|0[oO]?(?:_?[0-7])+|0|[1-9](?:_?\d)*)$/;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$/;

/** A whole number as Go's flags read it, for which a leading 0 means octal. */
function whole(text: string, least: number, most: number): number | undefined {
  const [, sign, digits] = WHOLE.exec(text) ?? [];
  const value = Number(digits?.replaceAll('_', '').replace(/^0(?=\d)/, '0o')) * (sign === '-' ? -1 : 1);
  return value >= least && value <= most && (least < 0 || !sign) ? value : undefined;
}

const NUMBERS: Readonly<Record<string, (text: string) => number | undefined>> = {
  duration: durationSeconds,
  float: (text) => (DECIMAL.test(text) ? Number(text) : undefined),
  int: (text) => whole(text, -(2 ** 63), 2 ** 63),
  int32: (text) => whole(text, -(2 ** 31), 2 ** 31 - 1),
  uint: (text) => whole(text, 0, 2 ** 64),
};

/** The number in a value of a type. A duration is in seconds. */
export function numberOf(type: string, text: string): number | undefined {
  return NUMBERS[type]?.(text);
}

const numeric = (type: string, wants: string): Form => ({ wants, test: (text) => numberOf(type, text) !== undefined });

export const isAmount: Test = (text) => (parseQuantity(text) ?? -1n) >= 0n;

/** The types of flag that not every text fits. */
export const TYPE_FORMS: Readonly<Partial<Record<string, Form>>> = {
  bool: { wants: 'true or false', test: (text) => switchOf(text) !== undefined },
  duration: numeric('duration', 'a duration such as 90s or 8760h, with no unit above h'),
  float: numeric('float', 'a number'),
  int: numeric('int', 'a whole number, without a unit'),
  int32: numeric('int32', 'a whole number below 2147483648, without a unit'),
  ip: { wants: 'an IP address', test: (text) => text === '' || isIP(text.trim()) !== 0 },
  quantity: { wants: 'a quantity such as 10Mi', test: (text) => parseQuantity(text) !== undefined },
  uint: numeric('uint', 'a whole number from 0 up, without a unit'),
};

export const RANGES: Form = {
  wants: 'one CIDR block, or an IPv4 and an IPv6 one with a comma between',
  test: (value) => {
    const families = value.split(',').map((each) => parseCidr(each.trim())?.family);
    return !families.includes(undefined) && new Set(families).size === families.length;
  },
};
