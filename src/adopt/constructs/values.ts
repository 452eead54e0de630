import { specHash } from '../../core/content-name';
import type { Manifest } from '../../manifests/manifest';
import { numberAt, objectAt } from '../../support/fields';
import { isSame } from '../../support/json';
import { without } from '../as-written';
import { call, cdk8s, type Code, entriesOf, library } from '../program/code';

// Props from JSON. What is absent or of the wrong type gives no prop, and is left to a patch.

/** A value, unless it is the prop's default. */
export function unless<T>(value: T, usual: unknown): T | undefined {
  return isSame(value, usual) ? undefined : value;
}

/** A list or an object literal, unless there is nothing in it. */
export function filled<T>(code: T): T | undefined {
  return (Array.isArray(code) ? code : entriesOf(code))?.length ? code : undefined;
}

/** The entries of a map of texts, less those that a construct writes by itself. */
export function textMapAt(
  json: unknown,
  field: string,
  own: Readonly<Record<string, unknown>> = {},
): Record<string, string> {
  const isDropped = (key: string, value: unknown): boolean => typeof value !== 'string' || own[key] === value;
  return without(objectAt(json, field), isDropped) as Record<string, string>;
}

export function wholeAt(json: unknown, field: string): number | undefined {
  const value = numberAt(json, field);
  return Number.isSafeInteger(value) && Number(value) >= 0 ? value : undefined;
}

/** A `Duration` in the largest unit that is whole. */
export function duration(seconds: number | undefined): Code {
  if (seconds === undefined) return undefined;
  const units = Object.entries({ days: 86400, hours: 3600, minutes: 60 });
  const [unit, size] = units.find(([, each]) => seconds > 0 && seconds % each === 0) ?? ['seconds', 1];
  return call(cdk8s(`Duration.${unit}`), seconds / size);
}

/** The member of one of the library's enums that has a value. */
export function enumMember(name: string, members: object, value: unknown): Code {
  const key = Object.entries(members).find(([, each]) => each === value)?.[0];
  return key && library(`${name}.${key}`);
}

/** Returns the pin that keeps a template's name, or undefined if the template gets that name anyway. */
export function pinOf({ name, json }: Manifest, stem: string, revision?: string): Code {
  const hash = specHash(json, revision);
  return name === `${stem}-${hash}` ? undefined : { name, specHash: hash };
}

/** The labels and annotations of an object, and its name and namespace where the construct would not guess them. */
export function metadataOf({ json, ...object }: Manifest, id: string | undefined, name = object.name): Code {
  const { namespace } = textMapAt(json, 'metadata');
  return filled({
    name: unless(name, id),
    namespace,
    labels: filled(textMapAt(json, 'metadata.labels')),
    annotations: filled(textMapAt(json, 'metadata.annotations')),
  });
}
