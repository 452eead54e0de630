import type { JsonObject } from '../../support/json';

/** How one kind's objects are brought to the form that all of its API versions share. */
export interface CanonicalForm {
  /** Rewrites a private deep copy of the object in place: other versions' fields moved, defaults taken out. */
  normalize(json: JsonObject): void;
  /** The field of the object as written that a canonical field came from, where they can differ. */
  wireField?(json: JsonObject, field: string): string;
}
