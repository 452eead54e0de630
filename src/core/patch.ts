import { JsonPatch } from 'cdk8s';
import type { JsonObject } from '../support/json';
import { UserError } from '../support/user-error';
import { toWire } from './wire-json';

interface Operation {
  readonly op: 'add' | 'copy' | 'move' | 'remove' | 'replace' | 'test';
  readonly path: string;
  readonly from?: string;
  readonly value?: unknown;
}

/** Applies patches to final JSON, and refuses those that JsonPatch would let vanish. */
export function applyPatches(json: JsonObject, patches: readonly JsonPatch[]): JsonObject {
  let patched = json;
  for (const patch of patches) {
    // cdk8s offers no public way to read a patch.
    const { op, path, from, value } = (patch as unknown as { _toJson(): Operation })._toJson();
    const problem = (from && unreachable(patched, from, true)) || unreachable(patched, path, MUST_EXIST.has(op));
    if (problem) throw new UserError(`the patch "${op} ${path}" cannot apply: ${problem}`);
    const resolved = op === 'add' || op === 'replace' || op === 'test' ? JsonPatch[op](path, toWire(value)) : patch;
    patched = JsonPatch.apply(patched, resolved);
  }
  return toWire(patched) as JsonObject;
}

const MUST_EXIST: ReadonlySet<string> = new Set(['remove', 'replace', 'test']);

function unreachable(json: JsonObject, pointer: string, mustExist: boolean): string | undefined {
  if (!pointer.startsWith('/')) return 'a path starts with "/".';
  const tokens = pointer.split('/').slice(1);
  let value: unknown = json;
  for (const [index, token] of tokens.entries()) {
    const parent = `/${tokens.slice(0, index).join('/')}`;
    const key = token.replaceAll('~1', '/').replaceAll('~0', '~');
    const adding = index === tokens.length - 1 && !mustExist;
    if (typeof value !== 'object' || value === null) return `${parent} is a single value.`;
    if (Array.isArray(value)) {
      if (!/^(\d+|-)$/.test(key)) return `${parent} is a list, so "${key}" must be an index, or "-" to append.`;
      if (Number(key) > value.length) return `${parent} has only ${value.length} items.`;
    }
    if (!adding && !Object.hasOwn(value, key))
      return `${parent} has no "${key}". Add it first, or spell it as the YAML does.`;
    value = (value as JsonObject)[key];
  }
  return undefined;
}
