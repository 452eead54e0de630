import { compareText, isObject, isSame } from '../support/json';
import { groupBy } from '../support/maps';

/** A call of `JsonPatch`. */
export type Operation =
  | { readonly op: 'add' | 'replace'; readonly path: string; readonly value: unknown }
  | { readonly op: 'move'; readonly path: string; readonly from: string }
  | { readonly op: 'remove'; readonly path: string };

/** The operations that mend one field. They depend on no other field's. */
export type Edit = readonly Operation[];

/** A list that needs more is replaced whole. Each operation searches the list, and nobody would read them all. */
const MOST_OPERATIONS = 50;

/** JSON as a text that does not depend on the order of keys. */
export function fingerprint(value: unknown): string {
  return JSON.stringify(value, (_, each) =>
    isObject(each) ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => compareText(a, b))) : each,
  );
}

/** The edits that turn one JSON value into another. */
export function editsBetween(built: unknown, wanted: unknown, path = ''): Edit[] {
  if (isSame(built, wanted)) return [];
  if (wanted === undefined) return [[{ op: 'remove', path }]];
  if (built === undefined) return [[{ op: 'add', path, value: wanted }]];
  const whole: Edit = [{ op: 'replace', path, value: wanted }];
  if (Array.isArray(built) && Array.isArray(wanted)) return [rearrangement(built, wanted, path) ?? whole];
  if (!isObject(built) || !isObject(wanted)) return [whole];

  const [have, want] = [built, wanted].map((object) => new Map(Object.entries(object)));
  // JsonPatch refuses a path through this key.
  if (!isSame(have.get('__proto__'), want.get('__proto__'))) return [whole];
  return [...new Set([...have.keys(), ...want.keys()])]
    .sort(compareText)
    .flatMap((key) =>
      editsBetween(have.get(key), want.get(key), `${path}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`),
    );
}

/**
 * Returns the moves and insertions that turn one list into another, or undefined if they are not enough. No item is
 * changed or removed by its index, because that would hit another item once the user adds one.
 */
function rearrangement(built: readonly unknown[], wanted: readonly unknown[], path: string): Edit | undefined {
  const places = groupBy([...wanted.keys()], (index) => fingerprint(wanted[index]));
  const order = built.map((item) => places.get(fingerprint(item))?.shift() ?? -1);
  if (order.includes(-1)) return undefined;

  const staying = longestRise(order);
  if (wanted.length - staying.size > MOST_OPERATIONS) return undefined;
  return wanted.flatMap((value, place): Operation[] => {
    if (staying.has(place)) return [];
    const from = order.indexOf(place);
    if (from >= 0) order.splice(from, 1);
    const to = order.indexOf(place - 1) + 1;
    order.splice(to, 0, place);
    const target = `${path}/${to}`;
    return [from < 0 ? { op: 'add', path: target, value } : { op: 'move', from: `${path}/${from}`, path: target }];
  });
}

/** The most numbers that are already in rising order. */
function longestRise(numbers: readonly number[]): Set<number> {
  const ends: number[] = [];
  const before = new Map<number, number | undefined>();
  for (const number of numbers) {
    let length = ends.length;
    while (length > 0 && ends[length - 1] > number) length--;
    before.set(number, ends[length - 1]);
    ends[length] = number;
  }
  const rise = new Set<number>();
  for (let number = ends.at(-1); number !== undefined; number = before.get(number)) rise.add(number);
  return rise;
}
