import type { Fault } from '../../manifests/fault';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import type { Violation } from '../rule';
import { belongsToSops } from './sops';

/** Runs a check of one object on each, and ties what it finds to the object. */
export function faultsIn(objects: readonly Manifest[], check: (object: Manifest) => readonly Fault[]): Violation[] {
  return objects.flatMap((object) =>
    check(object).flatMap((fault) => (belongsToSops(object.json, fault.field) ? [] : { object, ...fault })),
  );
}

export function ofKinds(manifests: ManifestSet, ...kinds: string[]): Manifest[] {
  return kinds.flatMap((kind) => manifests.ofKind(kind));
}
