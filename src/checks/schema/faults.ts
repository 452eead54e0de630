import type { Fault } from '../../manifests/fault';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import type { Violation } from '../rule';
import { belongsToSops } from './sops';

/** Runs a check of one object on each, and ties what it finds to the object. */
export function faultsIn(objects: readonly Manifest[], check: (object: Manifest) => readonly Fault[]): Violation[] {
  const violations: Violation[] = [];
  for (const object of objects) {
    for (const fault of check(object))
      if (!belongsToSops(object.json, fault.field)) violations.push({ object, ...fault });
  }
  return violations;
}

export function ofKinds(manifests: ManifestSet, ...kinds: string[]): Manifest[] {
  return kinds.flatMap((kind) => manifests.ofKind(kind));
}
