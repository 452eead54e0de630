import type { ClusterApiShape } from '../../kubernetes/cluster-api-shapes';
import { durationSeconds } from '../../kubernetes/duration';
import { valuesAt } from '../../support/fields';
import type { JsonObject } from '../../support/json';
import type { ClusterApiFields } from './cluster-api-fields';
import { dropDefaults, put, take } from './edit';

/** Moves v1beta2's fields to where v1beta1 has them, puts durations in seconds, and takes out the defaults. */
export function alignFields(
  json: JsonObject,
  { moved, durations, defaults }: ClusterApiFields,
  shape: ClusterApiShape,
): void {
  if (shape.layout === 'v1beta2') for (const from in moved) put(json, moved[from], take(json, from));
  durations?.forEach((pattern) =>
    valuesAt(json, shape.durations === 'seconds' ? `${pattern}Seconds` : pattern).forEach(({ field, value }) => {
      if (shape.durations === 'seconds') put(json, field.slice(0, -'Seconds'.length), take(json, field));
      else if (typeof value === 'string') put(json, field, durationSeconds(value));
    }),
  );
  if (defaults) dropDefaults(json, defaults);
}
