/** An attribute or capacity, which is written `domain/id`. */
export interface QualifiedName {
  readonly domain: string;
  readonly id: string;
}

/** A driver's name or an attribute's domain. Unlike other DNS names, these may have capitals. */
export function isDomain(text: string): boolean {
  return text.length <= 63 && text.split('.').every((label) => /^[a-z\d]([-a-z\d]*[a-z\d])?$/i.test(label));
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

/** Brings a version as people write it, such as `v8.0` or `535.104.05`, to the full form. */
export function completeVersion(text: string): string {
  return text.replace(/^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?/, (_, major, minor = '0', patch = '0') =>
    [major, minor, patch].map((part) => BigInt(part)).join('.'),
  );
}
