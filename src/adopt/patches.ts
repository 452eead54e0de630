import { JsonPatch } from 'cdk8s';
import { canonicalJson } from '../manifests/canonical';
import { objectAt } from '../support/fields';
import { isSame, type JsonObject } from '../support/json';
import { type Edit, editsBetween, type Operation } from './json-diff';

/** These fields must match as written. Controllers see a difference there that the canonical form hides. */
const EXACT = /^\/spec\/replicas$|[eE]xtraArgs(\/|$)/;
const SELECTION = /^\/spec\/(selector|template\/metadata\/labels)(\/|$)/;

/** Whether two objects mean the same, and are written in one API version. */
export function meansSame(a: JsonObject, b: JsonObject): boolean {
  return a.apiVersion === b.apiVersion && isSame(canonicalJson(a), canonicalJson(b));
}

/** Returns the fewest patches that give the built object the wanted meaning. A default needs no patch. */
export function patchesForMeaning(built: JsonObject, wanted: JsonObject): Operation[] {
  const meaning = canonicalJson(wanted);
  // The webhook gives a pool without a selector the one that the stack writes.
  const selects = hasContent(objectAt(wanted, 'spec.selector'));
  const isExact = ([operation]: Edit): boolean =>
    (EXACT.test(operation.path) || (selects && SELECTION.test(operation.path))) &&
    (operation.op !== 'add' || hasContent(operation.value));
  const suffices = (edits: readonly Edit[]): boolean => isSame(canonicalJson(patched(built, edits)), meaning);

  let needed = editsBetween(built, wanted);
  if (suffices(needed.filter(isExact))) return needed.filter(isExact).flat();
  for (const edit of needed.filter((each) => !isExact(each))) {
    const others = needed.filter((each) => each !== edit);
    if (suffices(others)) needed = others;
  }
  return needed.flat();
}

function hasContent(value: unknown): boolean {
  return typeof value === 'object' ? Object.values(value ?? {}).some(hasContent) : value !== undefined;
}

function patched(json: JsonObject, edits: readonly Edit[]): JsonObject {
  const patches = edits
    .flat()
    .map((operation) => Reflect.apply(JsonPatch[operation.op], JsonPatch, argumentsOf(operation)));
  return JsonPatch.apply(structuredClone(json), ...patches);
}

/** What the method of `JsonPatch` takes. */
export function argumentsOf(operation: Operation): unknown[] {
  if (operation.op === 'move') return [operation.from, operation.path];
  return operation.op === 'remove' ? [operation.path] : [operation.path, operation.value];
}
