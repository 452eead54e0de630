import type { CelMap } from '@bufbuild/cel';
import { durationSeconds } from '../../duration';
import { parseQuantity } from '../../quantity';
import { compareVersions, completeVersion, parseVersion, type Version } from '../../semver';
import { invalid, stock, unsure } from '../library';
import type { Overloads } from '../overloads';
import { opaque } from '../values';

const ONE = 1_000_000_000n;

interface Quantity {
  readonly billionths: bigint;
  /** Whether the server holds it as a whole number. It does not for `1000m` or `1.5Gi`, and so calls them no integer. */
  readonly isPlain: boolean;
}

export function quantityValue(billionths: bigint, isPlain = false): CelMap {
  return opaque('quantity', { billionths, isPlain }, String(billionths));
}

export function versionValue(version: Version): CelMap {
  return opaque('semver', version, version.text.replace(/\+.*/, ''));
}

/** The server takes some quantities without digits, such as `Mi`, and caps some that are too large. */
function amountIn(text: string): bigint | undefined {
  const amount = parseQuantity(text);
  const isOdd = /^(?!$)[-+.]*([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d+)?$|e[-+]?\d{4}/.test(text);
  return isOdd || Math.abs(Number(amount)) > 9e27 ? unsure() : amount;
}

const isPlain = (text: string): boolean =>
  /^[-+]?(\d{1,15}|\d{1,9}[kMG]|\d{1,3}T|\d{1,8}[KM]i|\d{1,5}Gi|\d{1,2}Ti)$/.test(text);
const isInteger = (a: Quantity): boolean => a.isPlain || (a.billionths % ONE === 0n && unsure());
const sum = (a: Quantity, b: Quantity, sign: bigint): CelMap =>
  quantityValue(a.billionths + sign * b.billionths, a.isPlain && b.isPlain);
const whole = (count: bigint): Quantity => ({ billionths: count * ONE, isPlain: true });

function comparisons<T>(type: string, order: (a: T, b: T) => number): Overloads {
  return {
    [`${type} compareTo(${type})`]: (a: T, b: T) => BigInt(Math.sign(order(a, b))),
    [`${type} isLessThan(${type})`]: (a: T, b: T) => order(a, b) < 0,
    [`${type} isGreaterThan(${type})`]: (a: T, b: T) => order(a, b) > 0,
  };
}

function versionIn(text: string, normalize = false): Version | undefined {
  if (!normalize) return parseVersion(text);
  // A short version takes no prerelease or build.
  return /^v?\d+(\.\d+)?[-+]/.test(text) ? undefined : parseVersion(completeVersion(text));
}

const isVersion = (text: string, normalize?: boolean): boolean => versionIn(text, normalize) !== undefined;
const version = (text: string, normalize?: boolean): CelMap =>
  versionValue(versionIn(text, normalize) ?? invalid('version'));

export const amountFunctions: Overloads = {
  'isQuantity(string)': (text: string) => amountIn(text) !== undefined,
  'quantity(string)': (text: string) => quantityValue(amountIn(text) ?? invalid('quantity'), isPlain(text)),
  'sign(quantity)': ({ billionths }: Quantity) => BigInt(Math.sign(Number(billionths))),
  'quantity isInteger()': isInteger,
  'quantity asInteger()': (a: Quantity) => (isInteger(a) ? a.billionths / ONE : invalid('integer')),
  'quantity asApproximateFloat()': ({ billionths }: Quantity) =>
    // How the server rounds any other fraction depends on its spelling.
    billionths % (ONE / 2n) === 0n ? Number(`${billionths}e-9`) : unsure(),
  'quantity add(quantity)': (a: Quantity, b: Quantity) => sum(a, b, 1n),
  'quantity add(int)': (a: Quantity, count: bigint) => sum(a, whole(count), 1n),
  'quantity sub(quantity)': (a: Quantity, b: Quantity) => sum(a, b, -1n),
  'quantity sub(int)': (a: Quantity, count: bigint) => sum(a, whole(count), -1n),
  ...comparisons<Quantity>('quantity', (a, b) => Number(a.billionths - b.billionths)),

  'isSemver(string)': isVersion,
  'isSemver(string, bool)': isVersion,
  'semver(string)': version,
  'semver(string, bool)': version,
  'semver major()': ({ numbers }: Version) => BigInt(numbers[0]),
  'semver minor()': ({ numbers }: Version) => BigInt(numbers[1]),
  'semver patch()': ({ numbers }: Version) => BigInt(numbers[2]),
  ...comparisons('semver', compareVersions),

  'duration getMilliseconds()': unsure,
  'duration(string)': (text: string) =>
    durationSeconds(text.replaceAll('\u03bc', 'u')) === undefined ? invalid('duration') : stock('duration', [text]),
};
