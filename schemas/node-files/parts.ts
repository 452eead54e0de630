import { type Fields, flag, integer, list, type Schema, struct, text } from '../schema';

// Only the checks read these schemas, so they have no titles and no descriptions.

export const TEXT = text();
export const FLAG = flag();
export const TEXTS = list(undefined, TEXT);
export const DURATION = text(undefined, { format: 'go-duration' });
export const OPEN = { 'x-kubernetes-preserve-unknown-fields': true };

export const whole = (minimum?: number, maximum?: number): Schema =>
  integer(undefined, { format: 'int32', minimum, maximum });
export const oneOf = (...values: string[]): Schema => ({ type: 'string', enum: values });
export const listOf = (items: Schema, minItems?: number): Schema => list(undefined, items, { minItems });
export const object = (fields: Fields): Schema => struct('', '', fields);
export const openObject = (fields: Fields = {}): Schema => struct('', '', fields, OPEN);
export const document = (fields: Fields): Schema => object({ apiVersion: TEXT, kind: TEXT, ...fields });

/** Fields of one type, by their names with spaces between. */
export const all = (schema: Schema, names: string): Fields =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, schema]));
