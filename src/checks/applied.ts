import { parseKubernetesVersion } from '../kubernetes/kubernetes-version';
import type { Fault } from '../manifests/fault';
import type { ManifestSet } from '../manifests/manifest-set';
import { entryOf } from '../support/maps';
import { derived } from '../support/on-first-use';
import { installed } from '../views/addons/installed';
import { allPayloads, type Contents, type HeldObject, type Payload } from '../views/addons/payloads';
import type { ClusterView } from '../views/clusters';
import { minorOf } from './devices/claims';
import type { Violation } from './rule';
import { violationInside } from './rules/addons/complaints';
import { faultsIn, ofKinds } from './schema/faults';

// An object reaches a cluster by itself or inside an addon. These run one check on both.

/** A check of one object, for a cluster of some minor if that is known. */
type Judge<T extends Fault> = (object: HeldObject, minor: number | undefined) => readonly T[];

export function minorOfCluster({ controlPlane }: ClusterView): number | undefined {
  return parseKubernetesVersion(controlPlane?.version)?.minor;
}

/** Each payload, with the minors of the clusters that get it. */
const minorsByPayload = derived((manifests: ManifestSet) => {
  const minors = new Map<Payload, Set<number | undefined>>(allPayloads(manifests).map((each) => [each, new Set()]));
  for (const { cluster, addons } of installed(manifests)) {
    for (const payload of addons) minors.get(payload)?.add(minorOfCluster(cluster));
  }
  return [...minors].flatMap(([payload, all]) =>
    (all.size > 0 ? [...all] : [undefined]).map((minor) => ({ payload, minor })),
  );
});

/** Judges the objects inside addons, once for each distinct content and minor. */
export function inAddons<T extends Fault>(
  judge: (object: HeldObject, minor: number | undefined, contents: Contents) => readonly T[],
): (manifests: ManifestSet) => (T & Violation)[] {
  const judged = derived<Contents, Map<number | undefined, { held: HeldObject; fault: T }[]>>(() => new Map());
  return (manifests) =>
    minorsByPayload(manifests).flatMap(({ payload, minor }) => {
      const { contents } = payload;
      const found = entryOf(judged(contents), minor, () =>
        contents.objects.flatMap((held) => judge(held, minor, contents).map((fault) => ({ held, fault }))),
      );
      return found.map(({ held, fault }) => ({ ...fault, ...violationInside(payload, held, fault) }));
    });
}

/** Judges each object of some kinds, written or inside an addon. */
export function eachApplied(kinds: readonly string[], judge: Judge<Fault>): (manifests: ManifestSet) => Violation[] {
  const held = inAddons((object, minor) => (kinds.includes(object.groupKind) ? judge(object, minor) : []));
  return (manifests) =>
    faultsIn(ofKinds(manifests, ...kinds), (object) => judge(object, minorOf(object))).concat(held(manifests));
}
