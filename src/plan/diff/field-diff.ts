import { childField, textAt } from '../../support/fields';
import { isObject, isSame, type JsonObject } from '../../support/json';
import { groupBy } from '../../support/maps';

/** A value that differs. One that is only on one side is absent on the other. */
export interface Difference {
  readonly field: string;
  /** The name or path of the innermost list item that has one. */
  readonly item?: string;
  readonly before?: unknown;
  readonly after?: unknown;
}

/** What tells the items of a list apart, where all have it. */
const ITEM_KEYS = ['path', 'name', 'address'];

/** Lists that are sets. In any other, such as files or commands, a new order is a change. */
const UNORDERED =
  /^(spec\.hosts|subjects|metadata\.finalizers|spec\.source\.catalog\.channels|rules(\[\d+\]\.\w+)?)$|\.matchExpressions$/;

/** The single values and list items in which two canonical forms differ. */
export function differences(before: unknown, after: unknown, field = '', item?: string): Difference[] {
  if (isSame(before, after)) return [];
  const [older, newer] = [before ?? blankLike(after), after ?? blankLike(before)];
  if (!isSame(older, newer)) {
    if (Array.isArray(older) && Array.isArray(newer)) return listDifferences(older, newer, field, item);
    if (isObject(older) && isObject(newer)) {
      return [...new Set([...Object.keys(older), ...Object.keys(newer)])]
        .sort()
        .flatMap((key) => differences(own(older, key), own(newer, key), childField(field, key), item));
    }
  }
  return [{ field, item, before, after }];
}

function own(object: JsonObject, key: string): unknown {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

function blankLike(value: unknown): unknown {
  return Array.isArray(value) ? [] : isObject(value) ? {} : undefined;
}

function listDifferences(before: unknown[], after: unknown[], field: string, outer?: string): Difference[] {
  const key = ITEM_KEYS.find((each) => [before, after].every((list) => isKeyOf(list, each)));
  const nameOf = (value: unknown): string | undefined => (key ? textAt(value, key) : outer);
  const origins = originsOf(before, after, (value) => (key && textAt(value, key)) ?? JSON.stringify(value), !key);
  const kept = origins.filter((origin) => origin !== undefined);
  const stays = new Set(kept);

  const removed = before.flatMap((value, index) =>
    stays.has(index) ? [] : [{ field: childField(field, index), item: nameOf(value), before: value }],
  );
  const edited = after.flatMap((value, index): Difference[] => {
    const origin = origins[index];
    return origin === undefined
      ? [{ field: childField(field, index), item: nameOf(value), after: value }]
      : differences(before[origin], value, childField(field, index), nameOf(value));
  });
  const reordered = !UNORDERED.test(field) && kept.some((origin, index) => index > 0 && origin < kept[index - 1]);
  const order = (list: unknown[]): unknown[] => (key ? list.map(nameOf) : list);
  const moves = reordered ? [{ field, item: outer, before: order(before), after: order(after) }] : [];
  return [...removed, ...edited, ...moves];
}

function isKeyOf(list: readonly unknown[], key: string): boolean {
  const names = new Set(list.map((value) => textAt(value, key)));
  return names.size === list.length && !names.has(undefined);
}

/** Returns each new item's old index. With `pairRest`, equal numbers of lost and new items count as edits. */
function originsOf(
  before: readonly unknown[],
  after: readonly unknown[],
  identify: (value: unknown) => string,
  pairRest: boolean,
): (number | undefined)[] {
  const unclaimed = groupBy([...before.keys()], (index) => identify(before[index]));
  const origins = after.map((value) => unclaimed.get(identify(value))?.shift());
  if (!pairRest || before.length !== after.length) return origins;
  const rest = [...unclaimed.values()].flat().sort((a, b) => a - b);
  return origins.map((origin) => origin ?? rest.shift());
}
