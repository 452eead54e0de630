import { parseQuantity } from '../../kubernetes/quantity';

/** Whether two values spell the same amount, such as `1000m` and `1`. The server stores its own spelling. */
export function isSameQuantity(a: unknown, b: unknown): boolean {
  const amount = parseQuantity(String(a));
  return amount !== undefined && amount === parseQuantity(String(b));
}
