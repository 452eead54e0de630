import type { IConstruct } from 'constructs';
import { isObject } from '../support/json';
import { nearest } from '../support/nearest';
import { listed } from '../support/wording';
import type { PinnedName } from './content-name';

/** A key that a construct was given and does not read. */
export interface UnknownProp {
  /** Where it stands in the call, such as `controlPlane.replica`. */
  readonly path: string;
  readonly similar?: string;
}

/**
 * Throws for a value of another type, and returns the keys in it that nothing reads. Plain JavaScript and `tsx` check
 * no types. A message never repeats the value, which can be a secret.
 */
export type Shape = (value: unknown, path: string) => readonly UnknownProp[];

/** A shape for each prop, so that the compiler asks for one when a prop is added. */
export type Fields<T> = { readonly [Key in keyof T]-?: Shape };

const NONE: readonly UnknownProp[] = [];

/** The unknown options of the call that made a value, kept until a construct takes the value and can report them. */
const carried = new WeakMap<object, readonly UnknownProp[]>();

export function carrying<T extends object>(value: T, unknown: readonly UnknownProp[]): T {
  if (unknown.length > 0) carried.set(value, unknown);
  return value;
}

export function shape(wanted: string, fits: (value: unknown) => boolean): Shape {
  return (value, path) => {
    if (!fits(value)) throw new Error(`${path || 'The props'} must be ${wanted}.`);
    return carried.get(value as object)?.map((prop) => ({ ...prop, path: `${prop.path} in ${path}` })) ?? NONE;
  };
}

export const text = shape('a string', (value) => typeof value === 'string');
export const number = shape('a number, without quotes', (value) => typeof value === 'number');
export const flag = shape('true or false, without quotes', (value) => typeof value === 'boolean');
export const map = shape('an object of names and values', isObject);

/** For a class from another package, of which a program can have loaded two copies. */
export function having(member: string, wanted: string): Shape {
  return shape(wanted, (value) => isObject(value) && value[member] !== undefined);
}

export const duration = having('toSeconds', 'a Duration, such as Duration.minutes(10)');

export function oneOf(values: Readonly<Record<string, string>>): Shape {
  const all: unknown[] = Object.values(values);
  const quoted = all.map((value) => JSON.stringify(value));
  return shape(listed(quoted, Infinity, 'or'), (value) => all.includes(value));
}

const list = shape('a list', Array.isArray);

export function listOf(item: Shape): Shape {
  return (value, path) => {
    list(value, path);
    return (value as unknown[]).flatMap((each, index) => item(each, `${path}[${index}]`));
  };
}

export const texts = listOf(text);

export function struct<T>(fields: Fields<T>, ...required: (keyof T & string)[]): Shape {
  const shapes = Object.values<Shape>(fields);
  const names = Object.keys(fields);
  const isRequired = names.map((name) => (required as string[]).includes(name));
  const object = shape(`an object, such as { ${required[0] ?? names[0]}: ... }`, isObject);
  return (value, path) => {
    object(value, path);
    const given = value as Record<string, unknown>;
    const prefix = path && `${path}.`;
    let unknown: readonly UnknownProp[] = Object.keys(given)
      .filter((key) => !Object.hasOwn(fields, key) && given[key] !== undefined)
      .map((key) => ({ path: prefix + key, similar: nearest(key, names) }));
    for (let index = 0; index < names.length; index++) {
      const child = given[names[index]];
      const below = child !== undefined || isRequired[index] ? shapes[index](child, prefix + names[index]) : NONE;
      if (below.length > 0) unknown = unknown.concat(below);
    }
    return unknown;
  };
}

export const pinnedName = struct<PinnedName>({ name: text, specHash: text }, 'name', 'specHash');

/** For the options of a call that makes no object, and so has nothing to report an unknown one on. */
export function refuseMisfit(place: string, check: Shape, options: unknown): void {
  const [first] = within(place, () => check(options, ''));
  if (!first) return;
  throw new Error(
    `${place}: there is no option ${first.path}.${first.similar ? ` Did you mean ${first.similar}?` : ''}`,
  );
}

/** Says where an error comes from. */
export function within<T>(place: string | IConstruct, work: () => T): T {
  try {
    return work();
  } catch (error) {
    (error as Error).message = `${typeof place === 'string' ? place : place.node.path}: ${(error as Error).message}`;
    throw error;
  }
}
