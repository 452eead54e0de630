import type { IConstruct } from 'constructs';
import { payloadSource } from '../inputs/addons/payload-parts';
import type { Manifest } from '../manifests/manifest';
import { isSame, type JsonObject } from '../support/json';

/** What a finding is about. */
export interface Subject {
  readonly object: Manifest;
  /** The object inside an addon's payload, when the finding is about one. */
  readonly held?: JsonObject;
}

/**
 * The scopes that a subject lies in, innermost first. What an addon holds also lies in the scopes of its AddonChart,
 * and a whole payload in those that all of its objects share.
 */
export function scopesOf({ object, held = object.provided ? object.json : undefined }: Subject): IConstruct[] {
  const { construct } = object._source;
  const [first = [], ...others] = (payloadSource.on(construct)?.objects ?? [])
    .filter(({ json }) => !held || isSame(json, held))
    .map((each) => each.construct?.node.scopes ?? []);
  const inChart = first.filter((scope) => others.every((scopes) => scopes.includes(scope)));
  return [...(construct?.node.scopes ?? []), ...inChart].reverse();
}

export function isWithin(subject: Subject, scopes: ReadonlySet<IConstruct> | undefined): boolean {
  return scopes !== undefined && scopesOf(subject).some((scope) => scopes.has(scope));
}
