import { groupBy } from '../../support/maps';
import { onFirstUse, remembered } from '../../support/on-first-use';

// `npm run generate:built-in` writes fields.json. A line there lists the kinds of an API version or the fields of a
// struct, each as `name:type`. After the name, `!` says that the server demands it. After the type, `@31-33` gives the
// minors that have it, with either end left open. A type is a struct's name, a scalar's, or `=` and its choices,
// followed by `[]` for a list or `{}` for a map. A kind of the type `?` has no schema here.

const data = onFirstUse((): Record<'kinds' | 'structs', Record<string, string>> => require('./fields.json'));

/** The minors whose fields are known. */
export const FIRST_SCHEMA_MINOR = 27;
export const LAST_SCHEMA_MINOR = 38;

export const NO_SCHEMA = '?';

/** A field of a struct, or a kind in an API version. */
export interface Entry {
  readonly name: string;
  readonly type: string;
  readonly isRequired: boolean;
  /** The first and the last minor that have it. An open end is 0 or Infinity. */
  readonly from: number;
  readonly to: number;
}

export interface BuiltInKind extends Entry {
  readonly apiVersion: string;
}

export function parseEntries(line: string): Entry[] {
  return [...line.matchAll(/([^\s,!:@]+)(!?):?([^,@]*)(?:@(\d*)-(\d*))?/g)].map(([, name, mark, type, from, to]) => ({
    name,
    type,
    isRequired: mark !== '',
    from: Number(from || 0),
    to: Number(to || Infinity),
  }));
}

/** Whether a minor has the entry. Without a minor, some release has. */
export function isIn({ from, to }: Entry, minor: number | undefined): boolean {
  return minor === undefined || (minor >= from && minor <= to);
}

/** The fields that a struct has in any minor. */
export const fieldsOf = remembered((struct): readonly Entry[] => parseEntries(data().structs[struct]));

const kindsByName = onFirstUse(() => {
  const kinds = Object.entries(data().kinds).flatMap(([apiVersion, line]) =>
    parseEntries(line).map((entry) => ({ ...entry, apiVersion })),
  );
  return groupBy(kinds, ({ name }) => name);
});

/** Each API version in which kube-apiserver serves or once served a kind of this name. DRA's kinds are not here. */
export function builtInVersions(kind: string): readonly BuiltInKind[] {
  return kindsByName().get(kind) ?? [];
}

export function builtInKind(apiVersion: string, kind: string): BuiltInKind | undefined {
  return builtInVersions(kind).find((each) => each.apiVersion === apiVersion);
}
