import * as kinds from '../../../kubernetes/device-kinds';
import {
  describeRange,
  DRA_FEATURES,
  DRA_GATE,
  DRA_SINCE,
  DraFeature,
  isWithin,
  type MinorRange,
} from '../../../kubernetes/dra-releases';
import type { GroupKind } from '../../../kubernetes/kinds';
import type { Manifest } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { below, type FieldValue } from '../../../support/fields';
import { groupBy } from '../../../support/maps';
import { machineGroups, nodeOf } from '../../../views/clusters';
import { canonicalValues, claims, minorOf, violation } from '../../devices/claims';
import { draObjects, featureUses, isServed } from '../../devices/features';
import { type IRule, Severity, type Violation } from '../../rule';

interface Use {
  readonly object: Manifest;
  readonly field: string;
  readonly what: string;
  readonly minors: MinorRange;
}

const FIRST_TAINTS = DRA_FEATURES[DraFeature.DEVICE_TAINTS].first;
const OLD_TAINTS: MinorRange = { first: FIRST_TAINTS, last: DRA_SINCE.revisedTaints - 1 };

/** The canonical fields whose minors are not those of a gate. */
const FIELD_MINORS: Readonly<Record<GroupKind, Readonly<Record<string, MinorRange>>>> = {
  [kinds.DEVICE_TAINT_RULE]: {
    'spec.deviceSelector.all': { first: DRA_SINCE.selectAll },
    'spec.deviceSelector.deviceClassName': OLD_TAINTS,
    'spec.deviceSelector.selectors': OLD_TAINTS,
  },
  [kinds.RESOURCE_CLASS]: { structuredParameters: { first: DRA_SINCE.structuredParameters } },
  [kinds.RESOURCE_SLICE]: {
    'spec.devices[].nodeAllocatableResourceMappings': {
      first: DRA_FEATURES[DraFeature.NODE_ALLOCATABLE_RESOURCES].first,
      last: DRA_SINCE.renamedNodeResources - 1,
    },
    'spec.devices[].nodeAllocatableResources': { first: DRA_SINCE.renamedNodeResources },
  },
};

export const draFeatureNotInVersion: IRule = {
  id: 'dra-feature-not-in-version',
  severity: Severity.ERROR,
  summary:
    "A device object has only the fields that its cluster's Kubernetes version knows, and no gate that has gone.",
  check(manifests) {
    const uses = [
      ...draObjects(manifests).filter(isServed).flatMap(fieldUses),
      ...featureUses(manifests).map((use) => ({ ...use, minors: DRA_FEATURES[use.feature] })),
      ...noEffectUses(manifests).filter(({ object }) => isServed(object) && (minorOf(object) ?? 0) >= FIRST_TAINTS),
    ].filter(({ object, minors }) => !isWithin(minorOf(object) ?? minors.first, minors));
    // A field can have both a gate and minors of its own.
    const once = [...groupBy(uses, ({ object }) => object).values()].flatMap((own) =>
      [...groupBy(own, ({ field }) => field).values()].map(([first]) => first),
    );
    return [
      ...once.map(({ object, field, what, minors }) => {
        const message = `${what} needs ${describeRange(minors)}, and the cluster runs 1.${minorOf(object)}.`;
        return violation(object, field, message, 'Leave it out, or move to a version that has it.');
      }),
      ...goneGate(manifests),
    ];
  },
};

function fieldUses(object: Manifest): Use[] {
  return Object.entries(FIELD_MINORS[object.groupKind] ?? {}).flatMap(([pattern, minors]) =>
    canonicalValues(object, pattern).map(({ field }) => ({ object, field, minors, what: pattern.replace(/.*\./, '') })),
  );
}

function noEffectUses(manifests: ManifestSet): Use[] {
  const noEffect = (object: Manifest, effects: readonly FieldValue[]): Use[] =>
    effects
      .filter(({ value }) => value === 'None')
      .map(({ field }) => ({ object, field, what: 'The effect None', minors: { first: DRA_SINCE.revisedTaints } }));
  const inKind = (kind: GroupKind, pattern: string): Use[] =>
    manifests.ofKind(kind).flatMap((object) => noEffect(object, canonicalValues(object, pattern)));
  return [
    ...claims(manifests).flatMap(({ object, demands }) =>
      demands.flatMap((demand) => noEffect(object, below(demand, 'tolerations[].effect'))),
    ),
    ...inKind(kinds.RESOURCE_SLICE, 'spec.devices[].taints[].effect'),
    ...inKind(kinds.DEVICE_TAINT_RULE, 'spec.taint.effect'),
  ];
}

function goneGate(manifests: ManifestSet): Violation[] {
  return machineGroups(manifests).flatMap((group) => {
    const { minor = 0, programs = [] } = nodeOf(group) ?? {};
    const program = minor >= DRA_SINCE.noGate && programs.find(({ gates }) => gates.has(DRA_GATE));
    if (!program || !group.kubeadm) return [];
    return {
      object: group.kubeadm.object,
      field: group.kubeadm.field(program.flags.get('feature-gates')?.field ?? program.field),
      message: `Kubernetes 1.${minor} no longer has the gate ${DRA_GATE}, so ${program.component} does not start.`,
      fix: 'Remove it. Dynamic Resource Allocation is always on.',
    };
  });
}
