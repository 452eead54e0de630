import { quantityIn } from '../../inputs/dra/published-device';
import { RESOURCE_SLICE } from '../../kubernetes/device-kinds';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { childField, type FieldValue, objectAt, valueAt, valuesAt } from '../../support/fields';
import { isObject } from '../../support/json';
import { derived } from '../../support/on-first-use';
import type { Violation } from '../rule';
import { violation } from './claims';

/**
 * A written ResourceSlice from v1alpha3 on. Its fields are canonical, but its values are as written, since the server
 * refuses some empty ones.
 */
export interface Slice {
  readonly object: Manifest;
  readonly spec: FieldValue;
  /** Each device, or what it has under `basic`. */
  readonly devices: readonly FieldValue[];
}

export const slices = derived((manifests: ManifestSet): readonly Slice[] =>
  manifests.ofKind(RESOURCE_SLICE).flatMap((object) =>
    valuesAt(object.json, 'spec').map((spec) => ({
      object,
      spec,
      devices: valuesAt(object.json, 'spec.devices[]').map(({ field, value }) => ({
        field,
        value: objectAt(value, 'basic') ?? value,
      })),
    })),
  ),
);

/** One entry of a map. */
export interface Entry extends FieldValue {
  readonly name: string;
}

export function entriesOf({ field, value }: FieldValue, table: string): Entry[] {
  return Object.entries(objectAt(value, table) ?? {}).map(([name, each]) => ({
    field: childField(field, table, name),
    name,
    value: each,
  }));
}

/** Which of some fields are set. To the server, a null is not. */
export function setAmong({ value }: FieldValue, fields: readonly string[]): string[] {
  return fields.filter((field) => (valueAt(value, field) ?? null) !== null);
}

/** Returns a capacity's amount. v1alpha3 writes it without `value`, and the server reads a missing one as 0. */
export function amountOf({ value }: FieldValue): bigint | undefined {
  return quantityIn((isObject(value) ? value.value : value) ?? 0);
}

export function malformedQuantities(object: Manifest, values: readonly FieldValue[]): Violation[] {
  return values
    .filter(({ value }) => typeof value === 'string' && quantityIn(value) === undefined)
    .map(({ field, value }) => violation(object, field, `"${value}" is not a quantity.`, 'Write it like 10Gi or 10G.'));
}
