import { IN_EVERY_NAMESPACE } from '../../kubernetes/kind-traits';
import { POD_PLACES, type PodPlace, WITHOUT_NAMESPACE } from '../../kubernetes/pod-places';
import { textAt, valueAt } from '../../support/fields';
import { textOf } from '../../support/json';
import type { ReferenceRow } from './row';

/** A row whose field starts at a pod spec. */
export type PodRow = Omit<ReferenceRow, 'from' | 'applies'>;

/** Argo fills in a name such as `{{inputs.parameters.secret}}` when the workflow runs. */
export function isNeeded(value: unknown): boolean {
  const name = textAt(value, 'name') ?? textOf(value) ?? '';
  return valueAt(value, 'optional') !== true && !name.includes('{{') && !IN_EVERY_NAMESPACE.test(name);
}

/** The rows of what a pod spec names, for every kind whose Pods run in its own namespace. */
export function podRows(rowsOf: (place: PodPlace) => readonly PodRow[]): ReferenceRow[] {
  return [...POD_PLACES].flatMap(([from, places]) => {
    if (WITHOUT_NAMESPACE.has(from)) return [];
    const specs = new Map(places.flatMap((place) => [place.field, ...(place.inherits ?? [])].map((at) => [at, place])));
    return [...specs].flatMap(([spec, place]) =>
      rowsOf(place).map((row) => ({ ...row, from, field: `${spec}.${row.field}`, applies: isNeeded })),
    );
  });
}
