import type { ChartProps } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { isObject, type JsonObject } from '../support/json';
import { isTypo, nearest } from '../support/nearest';
import { derived } from '../support/on-first-use';
import { placed, UserError } from '../support/user-error';
import { listed } from '../support/wording';
import type { PinnedName } from './content-name';
import { isOurs } from './one-copy';

/** A key that a construct was given and does not read. */
export interface UnknownProp {
  /** Where it stands in the call, such as `controlPlane.replica`. */
  readonly path: string;
  readonly similar?: string;
  /** Whether it is so close to `similar` that it was surely meant for it. */
  readonly isNearMiss: boolean;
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

/** The unknown props in an app, each with the construct that the rule `unknown-prop` reports it on. */
export const unknownPropsOf = derived<IConstruct, (UnknownProp & { readonly construct: IConstruct })[]>(() => []);

export function noteUnknownProps(construct: IConstruct, props: readonly UnknownProp[]): void {
  for (const prop of props) unknownPropsOf(construct.node.root).push({ ...prop, construct });
}

export function shape(wanted: string, fits: (value: unknown) => boolean): Shape {
  return (value, path) => {
    if (!fits(value)) throw new UserError(`${path || 'The props'} must be ${wanted}.`);
    return carried.get(value as object)?.map((prop) => ({ ...prop, path: `${prop.path} in ${path}` })) ?? NONE;
  };
}

export const text = shape('a string', (value) => typeof value === 'string');
export const versionShape = shape('a string, such as "1.34.3"', (value) => typeof value === 'string');
export const number = shape('a number, without quotes', (value) => typeof value === 'number');
export const flag = shape('true or false, without quotes', (value) => typeof value === 'boolean');
export const map = shape('an object of names and values', isObject);

export function instanceOf(type: Parameters<typeof isOurs>[1], wanted: string): Shape {
  return shape(wanted, (value) => isOurs(value, type));
}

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
  const names = Object.keys(fields) as (keyof T & string)[];
  const object = shape(`an object, such as { ${required[0] ?? names[0]}: ... }`, isObject);
  return (value, path) => {
    object(value, path);
    const given = value as Record<string, unknown>;
    const prefix = path && `${path}.`;
    const unknown = Object.keys(given)
      .filter((key) => !Object.hasOwn(fields, key) && given[key] !== undefined)
      .map((key) => unknownProp(prefix, key, names, given));
    const due = names.filter((name) => given[name] !== undefined || required.includes(name));
    return unknown.concat(...due.map((name) => fields[name](given[name], prefix + name)));
  };
}

/** What kubeadm, Cluster API and Ansible call some props. Whoever writes one of these meant the prop. */
const OTHER_NAMES = new Map([
  ['podSubnet', 'podCidrs'],
  ['serviceSubnet', 'serviceCidrs'],
  ['dnsDomain', 'serviceDomain'],
  ['certSANs', 'certificateNames'],
  ['kubeletExtraArgs', 'kubeletArgs'],
  ['labels', 'nodeLabels'],
  ['mode', 'permissions'],
]);

/** A subclass may pass on a prop of its own, such as `controlPlaneHosts`, from which it made `controlPlane`. */
function unknownProp(prefix: string, key: string, names: readonly string[], given: JsonObject): UnknownProp {
  const meant = OTHER_NAMES.get(key);
  if (meant && names.includes(meant) && given[meant] === undefined) {
    return { path: prefix + key, similar: meant, isNearMiss: true };
  }
  const similar = nearest(key, names);
  const isNearMiss =
    similar !== undefined && (isTypo(key, similar) || (key.length > 6 && given[similar] === undefined));
  return { path: prefix + key, similar, isNearMiss };
}

/** The props that `ExistingCluster` and `AddonChart` hand on to cdk8s. */
export const CHART: Fields<ChartProps> = { namespace: text, labels: map, disableResourceNameHashes: flag };

export const pinnedName = struct<PinnedName>({ name: text, specHash: text }, 'name', 'specHash');

/** For the options of a call that makes no object, and so has nothing to report an unknown one on. */
export function refuseMisfit(place: string, check: Shape, options: unknown): void {
  const [first] = within(place, () => check(options, ''));
  if (!first) return;
  throw new UserError(
    `${place}: there is no option ${first.path}.${first.similar ? ` Did you mean ${first.similar}?` : ''}`,
  );
}

/** Says where an error comes from. */
export function within<T>(place: string | IConstruct, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw placed(typeof place === 'string' ? place : place.node.path, error);
  }
}
