const DECIMAL_SUFFIXES = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
const QUANTITY = /^([+-]?[\d.]+(?:[eE][+-]?\d+)?)(?:([KMGTPE])i|([numkMGTPE]?))$/;

/** Whether two values spell the same amount, such as `1000m` and `1`. The server stores its own spelling. */
export function isSameQuantity(a: unknown, b: unknown): boolean {
  const [first, second] = [amountOf(a), amountOf(b)];
  return Math.abs(first - second) <= Math.abs(first) * 4 * Number.EPSILON;
}

function amountOf(value: unknown): number {
  const [, digits, binary, decimal] = QUANTITY.exec(String(value)) ?? [];
  const scale = binary ? 1024 ** ('KMGTPE'.indexOf(binary) + 1) : 1000 ** (DECIMAL_SUFFIXES.indexOf(decimal) - 3);
  return Number(digits) * scale;
}
