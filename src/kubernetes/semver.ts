import { compareText } from '../support/json';

/** A semantic version. */
export interface Version {
  readonly text: string;
  /** Major, minor and patch. */
  readonly numbers: readonly number[];
  readonly prerelease: readonly string[];
  readonly build: readonly string[];
}

const NUMBER = '(0|[1-9]\\d*)';
export const IDENTIFIERS = '[0-9A-Za-z-]+(?:\\.[0-9A-Za-z-]+)*';
const VERSION = new RegExp(`^${NUMBER}\\.${NUMBER}\\.${NUMBER}(?:-(${IDENTIFIERS}))?(?:\\+(${IDENTIFIERS}))?$`);

export function parseVersion(text: string): Version | undefined {
  const match = VERSION.exec(text);
  if (!match) return undefined;
  const prerelease = match[4]?.split('.') ?? [];
  if (prerelease.some((identifier) => /^0\d+$/.test(identifier))) return undefined;
  return { text, numbers: match.slice(1, 4).map(Number), prerelease, build: match[5]?.split('.') ?? [] };
}

/** Compares the first `count` of major, minor and patch. */
export function compareNumbers(a: Version, b: Version, count: number): number {
  for (let index = 0; index < count; index++) {
    if (a.numbers[index] !== b.numbers[index]) return a.numbers[index] - b.numbers[index];
  }
  return 0;
}

/** Precedence, in which build metadata plays no part. */
export function compareVersions(a: Version, b: Version): number {
  return compareNumbers(a, b, 3) || comparePrereleases(a, b);
}

export function comparePrereleases({ prerelease: a }: Version, { prerelease: b }: Version): number {
  return a.length > 0 && b.length > 0 ? compareIdentifiers(a, b) : b.length - a.length;
}

export function compareIdentifiers(a: readonly string[], b: readonly string[]): number {
  for (let index = 0; index < Math.min(a.length, b.length); index++) {
    const [aIsNumber, bIsNumber] = [a[index], b[index]].map((identifier) => /^\d+$/.test(identifier));
    const order =
      aIsNumber && bIsNumber
        ? Number(a[index]) - Number(b[index])
        : Number(bIsNumber) - Number(aIsNumber) || compareText(a[index], b[index]);
    if (order !== 0) return order;
  }
  return a.length - b.length;
}

/** Brings a version as people write it, such as `v8.0` or `535.104.05`, to the full form. */
export function completeVersion(text: string): string {
  return text.replace(/^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?/, (_, major, minor = '0', patch = '0') =>
    [major, minor, patch].map((part) => BigInt(part)).join('.'),
  );
}
