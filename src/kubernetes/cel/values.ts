import type { CelInput, CelList, CelMap, CelValue } from '@bufbuild/cel';
import { spend } from './budget';
import { cel, stock, unsure } from './library';

/** A value of one of Kubernetes' own types. The library knows no such types, and takes it for a map. */
interface Opaque {
  readonly type: string;
  readonly content: unknown;
  /** The same for equal values. */
  readonly key?: string;
}

const opaques = new WeakMap<object, Opaque>();

export function opaque(type: string, content: unknown, key?: string): CelMap {
  const value = cel().celMap(new Map());
  opaques.set(value, { type, content, key });
  for (const name of ['get', 'has', 'keys']) Object.defineProperty(value, name, { value: unsure, configurable: true });
  return value;
}

export function opaqueOf(value: CelValue): Opaque | undefined {
  return typeof value === 'object' && value !== null ? opaques.get(value) : undefined;
}

/** A value of which only the server knows more than that it exists. */
export const unknown = (): CelMap => opaque('unknown', undefined);

/** A value or none. A field or an item of it is optional too. */
export function optional(content?: CelValue): CelMap {
  return Object.defineProperties(opaque('optional', content), {
    get: { value: (key: CelValue) => optional(memberOf(content, key)) },
    has: { value: (key: CelValue) => memberOf(content, key) !== undefined },
  });
}

/** A field or an item, if it is there. */
export function memberOf(value: CelValue | undefined, key: CelValue): CelValue | undefined {
  if (value === undefined || value === null) return undefined;
  const inner = opaqueOf(value);
  if (inner?.type === 'optional') return memberOf(inner.content as CelValue | undefined, key);
  if (cel().isCelList(value)) return value.get(Number(key));
  return cel().isCelMap(value) ? value.get(key as string) : unsure();
}

/** The lists whose schema makes them a set, or a map by some of their fields. */
export const listTypes = new WeakMap<CelList, 'map' | 'set'>();

export function unorderedList(items: readonly CelInput[], type: 'map' | 'set'): CelList {
  const list = cel().celList(items);
  listTypes.set(list, type);
  return list;
}

/** As on the server, the left side decides whether the order of a list counts. */
export function isEqual(a: CelValue, b: CelValue): boolean {
  spend(1);
  if (typeof a === 'string' && typeof b === 'string') return a === b;
  const [left, right] = [opaqueOf(a), opaqueOf(b)];
  if (left?.type === 'unknown' || right?.type === 'unknown') return unsure();
  if (left && left.type !== right?.type) return b === null ? false : unsure();
  if (left?.type === 'optional') {
    const [x, y] = [left.content, right?.content] as (CelValue | undefined)[];
    return x === undefined || y === undefined ? x === y : isEqual(x, y);
  }
  if (right) return left !== undefined && (left.key ?? unsure()) === right.key;

  const { isCelList, isCelMap } = cel();
  if (isCelList(a) && isCelList(b)) {
    if (a.size !== b.size) return false;
    if (listTypes.has(a)) return [...b].every(isIn(a)) && ([...a].every(isIn(b)) || unsure());
    return [...a].every((item, index) => isEqual(item, b.get(index) ?? null));
  }
  if (!isCelMap(a) || !isCelMap(b)) return stock('_==_', [a, b]) === true;
  const isInBoth = ([key, value]: [Parameters<CelMap['get']>[0], CelValue]): boolean =>
    b.get(key) !== undefined && isEqual(value, b.get(key) ?? null);
  return a.size === b.size && [...a.entries()].every(isInBoth);
}

export function isIn(list: Iterable<CelValue>): (value: CelValue) => boolean {
  const items = [...list];
  const texts = items.every((item) => typeof item === 'string') ? new Set<CelValue>(items) : undefined;
  return (value) =>
    texts && typeof value === 'string' ? texts.has(value) : items.some((item) => isEqual(value, item));
}
