import type { CelInput, CelList, CelMap, CelValue } from '@bufbuild/cel';
import { spend } from '../budget';
import { cel, invalid, stock, unsure } from '../library';
import type { Overloads } from '../overloads';
import { OPTIONAL_FIELD } from '../syntax';
import { isEqual, isIn, listTypes, memberOf, opaqueOf, optional, unorderedList } from '../values';

const isLess = (a: CelValue, b: CelValue): boolean => stock('_<_', [a, b]) === true;
const contains = (all: CelList, some: CelList): boolean => [...some].every(isIn(all));

function best(list: CelList, isBetter: (a: CelValue, b: CelValue) => boolean): CelValue {
  return list.size > 0 ? [...list].reduce((a, b) => (isBetter(b, a) ? b : a)) : invalid('list: it is empty');
}

function sortedBy(list: CelList, by: CelList): CelValue[] {
  const [items, keys] = [[...list], [...by]];
  const order = (a: number, b: number): number => Number(isLess(keys[b], keys[a])) - Number(isLess(keys[a], keys[b]));
  return [...items.keys()].sort(order).map((index) => items[index]);
}

function flatten(list: CelList, depth = 1n): CelValue[] {
  if (depth < 0) invalid('depth');
  return [...list].flatMap((item) => (depth > 0 && cel().isCelList(item) ? flatten(item, depth - 1n) : [item]));
}

function distinct(items: readonly CelValue[]): CelValue[] {
  return items.filter((item, index) => items.findIndex((other) => isEqual(item, other)) === index);
}

function joined(a: CelList, b: CelList): CelValue {
  const type = listTypes.get(a);
  if (!type) return stock('_+_', [a, b]);
  return type === 'set' ? unorderedList(distinct([...a, ...b]), type) : unsure();
}

function merged(maps: CelList): CelInput {
  const entries = ([...maps] as CelMap[]).flatMap((each) => [...each.entries()]);
  const all = new Map(entries);
  return all.size === entries.length ? all : invalid('map: a key is repeated');
}

export const listFunctions: Overloads = {
  '_==_(dyn, dyn)': isEqual,
  '_!=_(dyn, dyn)': (a: CelValue, b: CelValue) => !isEqual(a, b),
  '@in(dyn, list)': (item: CelValue, list: CelList) => isIn(list)(item),
  '_+_(list, list)': joined,
  'size(map)': (map: CelMap) => BigInt(map.size),
  'map size()': (map: CelMap) => BigInt(map.size),
  'type(dyn)': (value: CelValue) => (opaqueOf(value) ? unsure() : cel().celType(value)),

  'list isSorted()': (list: CelList) => [...list].every((item, index, all) => !index || !isLess(item, all[index - 1])),
  'list sum()': (list: CelList) => (list.size > 0 ? [...list].reduce((a, b) => stock('_+_', [a, b])) : 0n),
  'list min()': (list: CelList) => best(list, isLess),
  'list max()': (list: CelList) => best(list, (a, b) => isLess(b, a)),
  'list indexOf(dyn)': (list: CelList, item: CelValue) => BigInt([...list].findIndex((each) => isEqual(each, item))),
  'list lastIndexOf(dyn)': (list: CelList, item: CelValue) =>
    BigInt([...list].map((each) => isEqual(each, item)).lastIndexOf(true)),
  'list slice(int, int)': (list: CelList, from: bigint, to: bigint) =>
    from < 0 || from > to || to > list.size ? invalid('slice') : [...list].slice(Number(from), Number(to)),
  'list flatten()': flatten,
  'list flatten(int)': flatten,
  'list distinct()': (list: CelList) => distinct([...list]),
  'list reverse()': (list: CelList) => [...list].reverse(),
  'list sort()': (list: CelList) => sortedBy(list, list),
  'lists.range(int)': (count: bigint) => {
    spend(count < 0 ? unsure() : Number(count));
    return Array.from({ length: Number(count) }, (_, index) => BigInt(index));
  },
  'sets.contains(list, list)': contains,
  'sets.equivalent(list, list)': (a: CelList, b: CelList) => contains(a, b) && contains(b, a),
  'sets.intersects(list, list)': (a: CelList, b: CelList) => [...a].some(isIn(b)),

  // For the macros.
  'list __pairs()': (list: CelList) => [...list].map((item, index) => [BigInt(index), item]),
  'map __pairs()': (map: CelMap) => [...map.entries()],
  'list __sortedBy(list)': sortedBy,
  'list __merged()': merged,
};

/** The content of an optional, as a list of one item or none. */
const contentOf = (value: CelValue): CelValue[] => {
  const { content } = opaqueOf(value) ?? unsure();
  return content === undefined ? [] : [content as CelValue];
};

function isZero(value: CelValue): boolean {
  if (typeof value !== 'object' || value === null) return !value;
  return (cel().isCelList(value) || cel().isCelMap(value)) && !opaqueOf(value) ? value.size === 0 : unsure();
}

export const optionalFunctions: Overloads = {
  [`dyn ${OPTIONAL_FIELD}(dyn)`]: (value: CelValue, key: CelValue) => optional(memberOf(value, key)),
  'optional.of(dyn)': optional,
  'optional.none()': optional,
  'optional.ofNonZeroValue(dyn)': (value: CelValue) => optional(isZero(value) ? undefined : value),
  'optional hasValue()': (content?: CelValue) => content !== undefined,
  'optional value()': (content?: CelValue) => (content === undefined ? invalid('optional: it has no value') : content),
  'optional.unwrap(list)': (list: CelList) => [...list].flatMap(contentOf),
  'list unwrapOpt()': (list: CelList) => [...list].flatMap(contentOf),
  'map unwrapOpt()': (map: CelMap) =>
    new Map([...map.entries()].flatMap(([key, value]) => contentOf(value).map((content) => [key, content] as const))),
  'list first()': (list: CelList) => optional(list.get(0)),
  'list last()': (list: CelList) => optional(list.get(list.size - 1)),
};
