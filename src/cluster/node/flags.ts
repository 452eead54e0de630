import { Lazy } from 'cdk8s';
import { isToken, toWire } from '../../core/wire-json';
import { compareText } from '../../support/json';

/** A component's flags, without the leading dashes. */
export type Flags = Readonly<Record<string, string>>;

/** Flags whose values are lists of `key=value`, to which several props contribute. */
export const LIST_FLAGS: ReadonlySet<string> = new Set(['feature-gates', 'node-labels', 'runtime-config']);

/** A list flag's value, in an order that does not depend on the map's. */
export function pairList(pairs: Readonly<Record<string, string | boolean>>): string {
  const keys = Object.keys(pairs).sort(compareText);
  return joined(
    keys.map((key) => joined([key, pairs[key]], '=')),
    ',',
  );
}

/** The text is lazy if a part is. */
function joined(parts: readonly unknown[], separator: string): string {
  if (!parts.some((part) => part && isToken(part))) return parts.join(separator);
  return Lazy.any({ produce: () => parts.map((part) => toWire(part)).join(separator) });
}

/** Later flags replace earlier ones, but a list flag grows: its reader lets the last mention of a key win. */
export function mergeFlags(...layers: readonly (Flags | undefined)[]): Flags | undefined {
  const merged: Record<string, string> = {};
  layers.forEach((layer) => {
    for (const name in layer) {
      const value = layer[name];
      if (!LIST_FLAGS.has(name)) merged[name] = value;
      else if (value) merged[name] = merged[name] ? joined([merged[name], value], ',') : value;
    }
  });
  return Object.keys(merged).length > 0 ? merged : undefined;
}

/** Kubernetes' programs read `_` in a flag's name as `-`. */
export function flagName(written: string): string {
  return written.replaceAll('_', '-');
}

export function flagValue(flags: Flags, name: string): string | undefined {
  return Object.entries(flags).find(([written]) => flagName(written) === name)?.[1];
}
