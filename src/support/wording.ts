/** `1 host`, `2 hosts`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** `a, b and c`, or past the limit `a, b, c and 7 more`. */
export function listed(items: readonly string[], limit = 3, conjunction = 'and'): string {
  const shown = items.length > limit + 1 ? [...items.slice(0, limit), `${items.length - limit} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}
