import { DEVICE_TAINT_RULE, RESOURCE_SLICE } from '../../../kubernetes/device-kinds';
import {
  describeRange,
  DRA_FEATURES,
  DRA_SINCE,
  DraFeature,
  isWithin,
  type MinorRange,
} from '../../../kubernetes/dra-releases';
import type { Manifest } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { below, type FieldValue } from '../../../support/fields';
import { canonicalValues, claims, minorOf, violation } from '../../devices/claims';
import { featureUses, isServed } from '../../devices/features';
import { type IRule, Severity } from '../../rule';

interface Use {
  readonly object: Manifest;
  readonly field: string;
  readonly what: string;
  readonly minors: MinorRange;
}

const FIRST_TAINTS = DRA_FEATURES[DraFeature.DEVICE_TAINTS].first;

export const draFeatureNotInVersion: IRule = {
  id: 'dra-feature-not-in-version',
  severity: Severity.ERROR,
  summary: "A device object has only the fields that its cluster's Kubernetes version knows.",
  check: (manifests) =>
    [
      ...featureUses(manifests).map((use) => ({ ...use, minors: DRA_FEATURES[use.feature] })),
      ...taintUses(manifests).filter(({ object }) => isServed(object) && (minorOf(object) ?? 0) >= FIRST_TAINTS),
    ].flatMap(({ object, field, what, minors }) => {
      const minor = minorOf(object);
      if (minor === undefined || isWithin(minor, minors)) return [];
      const message = `${what} needs ${describeRange(minors)}, and the cluster runs 1.${minor}.`;
      return violation(object, field, message, 'Leave it out, or move to a version that has it.');
    }),
};

/** Returns the uses of taint settings that 1.35 added or removed. They have no gate of their own. */
function taintUses(manifests: ManifestSet): Use[] {
  const noEffect = (object: Manifest, effects: readonly FieldValue[]): Use[] =>
    effects
      .filter(({ value }) => value === 'None')
      .map(({ field }) => ({ object, field, what: 'The effect None', minors: { first: DRA_SINCE.revisedTaints } }));
  const dropped = (object: Manifest, what: string): Use[] =>
    canonicalValues(object, `spec.deviceSelector.${what}`).map(({ field }) => ({
      object,
      field,
      what,
      minors: { first: FIRST_TAINTS, last: DRA_SINCE.revisedTaints - 1 },
    }));
  return [
    ...claims(manifests).flatMap(({ object, demands }) =>
      demands.flatMap((demand) => noEffect(object, below(demand, 'tolerations[].effect'))),
    ),
    ...manifests
      .ofKind(RESOURCE_SLICE)
      .flatMap((object) => noEffect(object, canonicalValues(object, 'spec.devices[].taints[].effect'))),
    ...manifests
      .ofKind(DEVICE_TAINT_RULE)
      .flatMap((object) => [
        ...noEffect(object, canonicalValues(object, 'spec.taint.effect')),
        ...['deviceClassName', 'selectors'].flatMap((field) => dropped(object, field)),
      ]),
  ];
}
