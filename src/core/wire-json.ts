import { Lazy } from 'cdk8s';
import { type JsonObject, setKey, withSortedKeys } from '../support/json';
import { UserError } from '../support/user-error';

/**
 * The props that are spelt otherwise on the wire, and the way down to them. Lists are passed through, and the key
 * `*` stands for every key of a map.
 */
export interface WireNames {
  readonly [prop: string]: { readonly as?: string; readonly below?: WireNames };
}

/**
 * Turns props into JSON in one pass: lazy values resolved, wire names in place, keys sorted and nulls left out.
 * A key that no schema knows is kept, so that a check can report it.
 */
export function toWire(value: unknown, names?: WireNames): unknown {
  if (typeof value !== 'object') return value;
  if (value === null) return undefined;
  if (Array.isArray(value)) return value.map((item) => toWire(item, names) ?? null);
  const props = value as JsonObject;
  if (typeof props.resolve === 'function' || !isPlain(value)) return toWire(unwrap(value), names);

  const json: JsonObject = {};
  for (const prop of Object.keys(props).sort()) {
    const entry = names && entryOf(names, prop);
    const child = toWire(props[prop], entry?.below);
    if (child !== undefined) setKey(json, entry?.as ?? prop, child);
  }
  return names ? withSortedKeys(json) : json;
}

function entryOf(names: WireNames, key: string): WireNames[string] | undefined {
  return Object.hasOwn(names, key) ? names[key] : names['*'];
}

/** Compares by shape, because the jsii kernel and jest each bring an `Object` of their own. */
export function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Whether a value stands for another, which is known only at synthesis. */
export function isToken(value: unknown): value is object {
  return value instanceof Lazy || typeof (value as { resolve?: unknown }).resolve === 'function';
}

export function unwrap(instance: object): unknown {
  if (instance instanceof Lazy) return instance.produce();
  const { resolve, value } = instance as { resolve?: unknown; value?: unknown };
  if (typeof resolve === 'function') return resolve.call(instance);
  if (typeof value === 'string' || typeof value === 'number') return value;
  throw new UserError(`a ${instance.constructor.name} cannot be written as JSON`);
}
