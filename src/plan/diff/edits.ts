import { clusterApiShape } from '../../kubernetes/cluster-api-shapes';
import * as kinds from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import { isWithin } from '../../support/fields';
import { isSame } from '../../support/json';
import { isLive } from '../../views/live';
import { type Difference, differences } from './field-diff';
import { reorderedFlags } from './flag-order';
import { meaningOf } from './meaning';
import { isServersDoing } from './server-defaults';

/** A canonical field that differs, and the new object that it is in. */
export interface Edit extends Difference {
  readonly object: Manifest;
  /** The old object. */
  readonly older?: Manifest;
}

/** The fields in which the meaning of two objects differs. */
export function editsBetween(before: Manifest, after: Manifest): Edit[] {
  if (isSame(before.json, after.json)) return [];
  const isNoise = noiseBetween(before, after);
  return differences(meaningOf(before), meaningOf(after))
    .filter((difference) => !isNoise(difference))
    .concat(reorderedFlags(before, after))
    .map((difference) => ({ ...difference, object: after, older: before }));
}

/** The edits at or below any of some fields. */
export function editsWithin(edits: readonly Edit[], fields: readonly string[]): Edit[] {
  return edits.filter((edit) => fields.some((field) => isWithin(edit.field, field)));
}

function noiseBetween(older: Manifest, newer: Manifest): (difference: Difference) => boolean {
  const isConverted = older.apiVersion !== newer.apiVersion && kinds.groupOf(newer.apiVersion).endsWith('.x-k8s.io');
  const isGone = (field: string, object: Manifest): boolean =>
    isConverted && (clusterApiShape(object).droppedFields?.test(field) ?? false);
  const [wasLive, isNowLive] = [isLive(older), isLive(newer)];
  return ({ field, before, after }) => {
    if (isGone(field, older) || isGone(field, newer)) return true;
    if (wasLive === isNowLive) return false;
    return wasLive
      ? isServersDoing({ live: older, written: newer }, field, { live: before, written: after })
      : isServersDoing({ live: newer, written: older }, field, { live: after, written: before });
  };
}
