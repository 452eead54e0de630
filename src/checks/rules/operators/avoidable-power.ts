import { describePermission } from '../../../inputs/olm/permissions';
import { type Power, POWERS } from '../../../inputs/olm/powers';
import { POD_PLACES } from '../../../kubernetes/pod-places';
import { describeObject } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { groupBy } from '../../../support/maps';
import { derived } from '../../../support/on-first-use';
import { type Installation, installationsIn } from '../../../views/operators/installations';
import { losesWhenNarrowed, powersOf } from '../../../views/operators/powers';
import type { Violation } from '../../rule';

/** Ends the advice to change `installNamespace`. */
export const MOVING_DELETES_DATA =
  'An installed extension cannot move: deleting it deletes its CRDs and their resources, which cannot be undone.';

/** The extensions that have a power which the user can take away or shield. The summary names all that have one. */
export function avoidable(manifests: ManifestSet, power: Power): Violation[] {
  return installationsIn(manifests).flatMap((installation) => {
    const { object, fieldOf, bundle, namespace } = installation;
    const need = powersOf(installation)[power];
    if (!need) return [];
    const who = need.inherited ? bundle.name : `The installer of ${bundle.name}`;
    const can = `${who} can ${POWERS[power]}, through "${describePermission(need)}".`;
    if (losesWhenNarrowed(installation, power)) {
      return {
        object,
        field: fieldOf('packageName'),
        message: `${can} It needs that only because it watches all namespaces.`,
        fix: 'Set watchNamespace. If it must watch them all, suppress this rule.',
      };
    }
    const neighbour = neighbourOf(manifests, installation);
    if (!neighbour) return [];
    return {
      object,
      field: fieldOf('namespace'),
      message: `${can} So can anyone who may run Pods in ${namespace}, which ${neighbour}.`,
      fix: `Give the operator a namespace of its own, or suppress this rule. ${MOVING_DELETES_DATA}`,
    };
  });
}

const workloadsByPlace = derived((manifests: ManifestSet) =>
  groupBy(
    [...POD_PLACES.keys()].flatMap((kind) => manifests.ofKind(kind)),
    ({ target, namespace }) => `${target.name} ${namespace}`,
  ),
);

function neighbourOf(manifests: ManifestSet, { object, namespace }: Installation): string | undefined {
  if (namespace === 'default') return 'takes every Pod that names no namespace';
  const workload = workloadsByPlace(manifests).get(`${object.target.name} ${namespace}`)?.[0];
  return workload && `also holds ${describeObject(workload)}`;
}
