import { CLAIM_SPEC_FIELDS, DEVICE_CLASS, DEVICE_TAINT_RULE } from '../../kubernetes/device-kinds';
import { DRA_GROUP } from '../../kubernetes/dra-releases';
import { parseKubernetesVersion } from '../../kubernetes/kubernetes-version';
import { canonicalOf, wireField } from '../../manifests/canonical';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { below, type FieldValue, listAt, numberAt, textAt, textsAt, valuesAt } from '../../support/fields';
import { derived } from '../../support/on-first-use';
import type { Violation } from '../rule';

/** A request or one of its alternatives. */
export interface Demand extends FieldValue {
  /** `request` or `request/alternative`. */
  readonly name: string;
}

export interface Request extends Demand {
  /** Its alternatives, or else the request itself. */
  readonly ways: readonly Demand[];
  readonly hasAlternatives: boolean;
}

/** A ResourceClaim or a template in canonical form, whose fields `violation` turns back into the written ones. */
export interface Claim {
  readonly object: Manifest;
  /** The field of its `devices`. */
  readonly root: string;
  readonly requests: readonly Request[];
  /** The ways of all its requests. */
  readonly demands: readonly Demand[];
  readonly constraints: readonly FieldValue[];
  readonly config: readonly FieldValue[];
}

/** The values that a pattern reaches in an object's canonical form. */
export function canonicalValues(object: Manifest, pattern: string): FieldValue[] {
  return valuesAt(canonicalOf(object), pattern);
}

/** A violation at a canonical field. */
export function violation(object: Manifest, field: string, message: string, fix: string): Violation {
  return { object, field: wireField(object, field), message, fix };
}

/** The minor of an object's cluster, where it is known. */
export function minorOf({ target }: Manifest): number | undefined {
  return parseKubernetesVersion(target.kubernetesVersion)?.minor;
}

export function draVersionIn({ apiVersion }: Manifest): string {
  return apiVersion.slice(DRA_GROUP.length + 1);
}

export const claimOf = derived((object: Manifest): Claim => {
  const root = `${CLAIM_SPEC_FIELDS[object.groupKind]}.devices`;
  const requests = canonicalValues(object, `${root}.requests[]`).map((request): Request => {
    const name = textAt(request.value, 'name') ?? '';
    const alternatives = below(request, 'firstAvailable[]').map((each) => ({
      ...each,
      name: `${name}/${textAt(each.value, 'name') ?? ''}`,
    }));
    const hasAlternatives = alternatives.length > 0;
    return { ...request, name, hasAlternatives, ways: hasAlternatives ? alternatives : [{ ...request, name }] };
  });
  return {
    object,
    root,
    requests,
    demands: requests.flatMap(({ ways }) => ways),
    constraints: canonicalValues(object, `${root}.constraints[]`),
    config: canonicalValues(object, `${root}.config[]`),
  };
});

export const claims = derived((manifests: ManifestSet): readonly Claim[] =>
  Object.keys(CLAIM_SPEC_FIELDS).flatMap((kind) => manifests.ofKind(kind).map(claimOf)),
);

export function takesAll({ value }: Demand): boolean {
  return textAt(value, 'allocationMode') === 'All';
}

/** The fewest devices that meet a demand. */
export function countOf(demand: Demand): number {
  return takesAll(demand) ? 1 : Math.max(1, numberAt(demand.value, 'count') ?? 1);
}

/** The attributes that a demand computes for its constraints. */
export function derivedNames({ value }: FieldValue): string[] {
  return textsAt(value, 'derivedAttributes[].name');
}

/** Whether a constraint or a config entry is about a demand. */
export function covers({ value }: FieldValue, { name }: Demand): boolean {
  const names = listAt(value, 'requests');
  return names.length === 0 || names.includes(name) || names.includes(name.split('/')[0]);
}

/** A part of an object that has `selectors`. */
export interface Selecting extends FieldValue {
  readonly object: Manifest;
}

export const selectingParts = derived((manifests: ManifestSet): readonly Selecting[] => {
  const parts = (kind: string, field: string): Selecting[] =>
    manifests.ofKind(kind).flatMap((object) => canonicalValues(object, field).map((part) => ({ ...part, object })));
  return [
    ...claims(manifests).flatMap(({ object, demands }) => demands.map((demand) => ({ ...demand, object }))),
    ...parts(DEVICE_CLASS, 'spec'),
    ...parts(DEVICE_TAINT_RULE, 'spec.deviceSelector'),
  ];
});

/** The most bytes that the server takes in an expression, or in a driver's parameters. */
export const MAX_TEXT_BYTES = 10_240;

/** The expressions of a part's selectors, less those that are too long to be worth reading. */
export function expressionsOf(part: FieldValue): { field: string; expression: string }[] {
  return below(part, 'selectors[].cel.expression').flatMap(({ field, value }) =>
    typeof value === 'string' && value.length <= MAX_TEXT_BYTES ? [{ field, expression: value }] : [],
  );
}
