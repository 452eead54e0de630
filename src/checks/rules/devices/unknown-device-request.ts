import type { Manifest } from '../../../manifests/manifest';
import { below, type FieldValue } from '../../../support/fields';
import { workloads } from '../../../views/workloads';
import { claimOf, claims, draVersionIn, violation } from '../../devices/claims';
import { repeated, useInstead } from '../../devices/names';
import { type IRule, Severity, type Violation } from '../../rule';

export const unknownDeviceRequest: IRule = {
  id: 'unknown-device-request',
  severity: Severity.ERROR,
  summary: 'Constraints, config and containers name only requests that the claim has.',
  check: (manifests) => [
    ...claims(manifests).flatMap(({ object, requests, demands, constraints, config }) => {
      const existing = [...new Set([...requests, ...demands].map(({ name }) => name))];
      return [...constraints, ...config]
        .map((entry) => below(entry, 'requests[]'))
        .flatMap((names) => [...unknown(object, names, existing, 'The claim'), ...repeated(object, names, 'request')]);
    }),
    ...workloads(manifests).flatMap(({ object, containers }) =>
      containers.flat().flatMap(({ field, request, entry }) => {
        if (!request || !entry?.claim || draVersionIn(entry.claim) === 'v1alpha2') return [];
        const existing = claimOf(entry.claim).requests.map(({ name }) => name);
        return unknown(object, [{ field: `${field}.request`, value: request }], existing, entry.claim.name);
      }),
    ),
  ],
};

function unknown(object: Manifest, names: readonly FieldValue[], existing: string[], claim: string): Violation[] {
  // A request without a name is a finding of its own, and may be the one that is meant.
  if (existing.includes('')) return [];
  return names.flatMap(({ field, value }) =>
    typeof value !== 'string' || existing.includes(value)
      ? []
      : violation(object, field, `${claim} has no request ${value}.`, useInstead(value, existing, 'Add the request.')),
  );
}
