/** An attribute or capacity, which is written `domain/id`. */
export interface QualifiedName {
  readonly domain: string;
  readonly id: string;
}

const LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';
const DNS_LABEL = new RegExp(`^${LABEL}$`);
const DNS_SUBDOMAIN = new RegExp(`^${LABEL}(\\.${LABEL})*$`);

export function isLabel(text: string): boolean {
  return text.length <= 63 && DNS_LABEL.test(text);
}

export function isSubdomain(text: string): boolean {
  return text.length <= 253 && DNS_SUBDOMAIN.test(text);
}

/** A driver's name or an attribute's domain. The server ignores their letter case. */
export function isDomain(text: string): boolean {
  return text.length <= 63 && isSubdomain(text.toLowerCase());
}

export const QUALIFIED_NAME_FORM =
  'a domain of up to 63 characters, a slash, and up to 32 letters, digits or underscores, such as gpu.nvidia.com/productName';

/** Reads `domain/id`, or a bare id where a driver's name is there to stand for the domain. */
export function parseQualifiedName(text: string, driver?: string): QualifiedName | undefined {
  const [, domain, id] = /^(?:([^/]+)\/)?([A-Za-z_]\w{0,31})$/.exec(text) ?? [];
  if (id === undefined) return undefined;
  if (domain !== undefined) return isDomain(domain) ? { domain, id } : undefined;
  return driver === undefined ? undefined : { domain: driver, id };
}

const DECIMAL_POWERS: Readonly<Record<string, number>> = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };
const QUANTITY = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\d{1,3}))?$/;

/** A Kubernetes quantity such as `1.5Gi`, in billionths and rounded away from zero, as the server rounds. */
export function parseQuantity(text: string): bigint | undefined {
  const match = QUANTITY.exec(text);
  if (!match) return undefined;
  const [, sign, whole, fraction = '', binary, decimal, exponent = '0'] = match;
  const digits = BigInt(whole + fraction) * 1024n ** BigInt(binary ? 'KMGTPE'.indexOf(binary) + 1 : 0);
  const power = 9 - fraction.length + (DECIMAL_POWERS[decimal] ?? Number(exponent));
  const scale = 10n ** BigInt(Math.abs(power));
  const amount = power >= 0 ? digits * scale : (digits + scale - 1n) / scale;
  return sign === '-' ? -amount : amount;
}

const NUMBER = '(?:0|[1-9]\\d*)';
const PRERELEASE = `(?:${NUMBER}|\\d*[A-Za-z-][\\dA-Za-z-]*)`;
const VERSION = new RegExp(
  `^(${NUMBER}\\.${NUMBER}\\.${NUMBER}(?:-${PRERELEASE}(?:\\.${PRERELEASE})*)?)(?:\\+[\\dA-Za-z-]+(?:\\.[\\dA-Za-z-]+)*)?$`,
);

/** A full semantic version, less its build metadata, which no comparison reads. */
export function parseVersion(text: string): string | undefined {
  return VERSION.exec(text)?.[1];
}

/** Brings a version as people write it, such as `v8.0` or `535.104.05`, to the full form. */
export function completeVersion(text: string): string {
  return text.replace(/^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?/, (_, major, minor = '0', patch = '0') =>
    [major, minor, patch].map((part) => BigInt(part)).join('.'),
  );
}

export function compareAmounts<T>(a: T, b: T): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Orders two results of `parseVersion`. */
export function compareVersions(a: string, b: string): number {
  const [left, right] = [a, b].map((version) => version.replace('-', '.').split('.'));
  for (let index = 0; index < Math.min(left.length, right.length); index++) {
    const order = compareIdentifiers(left[index], right[index]);
    if (order !== 0) return order;
  }
  // A release comes after its prereleases, and a longer prerelease after a shorter one.
  const rank = (parts: string[]): number => (parts.length === 3 ? Infinity : parts.length);
  return compareAmounts(rank(left), rank(right));
}

function compareIdentifiers(a: string, b: string): number {
  const [aIsNumber, bIsNumber] = [a, b].map((part) => /^\d+$/.test(part));
  if (aIsNumber !== bIsNumber) return aIsNumber ? -1 : 1;
  return aIsNumber ? compareAmounts(BigInt(a), BigInt(b)) : compareAmounts(a, b);
}
