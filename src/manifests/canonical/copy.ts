import { isObject, type JsonObject, setKey } from '../../support/json';

export function clone(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(clone);
  if (!isObject(value)) return value;
  const copy: JsonObject = {};
  for (const key in value) setKey(copy, key, clone(value[key]));
  return copy;
}

/** A copy with sorted keys, and without nulls and empty values. */
export function prune(value: unknown, keepEmpty = false): unknown {
  if (typeof value !== 'object') return value;
  if (value === null) return undefined;
  if (Array.isArray(value)) return value.length > 0 || keepEmpty ? pruneItems(value, keepEmpty) : undefined;
  let pruned: JsonObject | undefined = keepEmpty ? {} : undefined;
  for (const key of Object.keys(value).sort()) {
    const child = prune((value as JsonObject)[key], keepEmpty || isKeptWhole(key));
    if (child !== undefined) setKey((pruned ??= {}), key, child);
  }
  return pruned;
}

/** An item keeps its index, so that a canonical field still points at it. */
function pruneItems(items: readonly unknown[], keepEmpty: boolean): unknown[] {
  return items.map((item) => prune(item, keepEmpty) ?? {});
}

/** Whether empty values under a key are kept. `taints: []` lifts kubeadm's default, and drivers read `parameters`. */
function isKeptWhole(key: string): boolean {
  return key === 'taints' || key === 'parameters';
}
