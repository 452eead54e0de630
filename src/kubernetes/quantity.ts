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
