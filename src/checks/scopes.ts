import type { IConstruct } from 'constructs';
import { sharers } from '../core/notes';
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
function scopesOf({ object, held = object.provided ? object.json : undefined }: Subject): IConstruct[] {
  const { construct } = object._source;
  const [first = [], ...others] = (payloadSource.on(construct)?.objects ?? [])
    .filter(({ json }) => !held || isSame(json, held))
    .map((each) => each.construct?.node.scopes ?? []);
  const inChart = first.filter((scope) => others.every((scopes) => scopes.includes(scope)));
  return [...(construct?.node.scopes ?? []), ...inChart].reverse();
}

/** Those who share a subject. One cluster's copy of an object in a shared addon belongs to that cluster's addon alone. */
function sharersOf({ object: { _source } }: Subject): readonly IConstruct[] {
  const all = sharers.of(_source.construct) ?? [];
  const one = _source.providedBy?._source.construct;
  return one && all.length > 0 ? [one] : all;
}

/** Whether a subject lies in one of some scopes, or is shared with a construct that does. */
export function isWithin(subject: Subject, scopes: ReadonlySet<IConstruct> | undefined): boolean {
  const holds = (chain: readonly IConstruct[]): boolean => chain.some((scope) => scopes?.has(scope));
  return (
    scopes !== undefined && (holds(scopesOf(subject)) || sharersOf(subject).some(({ node }) => holds(node.scopes)))
  );
}

/** What the innermost scope says of a subject, or else what is said to every one of those who share it. */
export function saidOf<T>(subject: Subject, saidIn: (scope: IConstruct) => T | undefined): T | undefined {
  const first = (chain: readonly IConstruct[]): T | undefined => chain.map(saidIn).find((each) => each !== undefined);
  const own = first(scopesOf(subject));
  if (own !== undefined) return own;
  const shared = sharersOf(subject).map(({ node }) => first([...node.scopes].reverse()));
  return shared.includes(undefined) ? undefined : shared[0];
}
