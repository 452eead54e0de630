import { effectOfField } from '../../kubernetes/settings/field-effects';
import { wireField } from '../../manifests/canonical';
import type { Manifest } from '../../manifests/manifest';
import { hostFilesOf, kubeadmOf } from '../../views/clusters';
import type { Edit } from '../diff/edits';
import { type Harm, harmsBy, operationOf } from './harm';

/** What the table of fields says of some edits to a cluster's objects. */
export function harmsOfFields(edits: readonly Edit[]): Harm[] {
  return edits.flatMap(({ object, field, before, after }) => {
    // The table of flags speaks of one value.
    const isRepeatedFlag = /xtraArgs./.test(field) && Array.isArray(after);
    const effect = isRepeatedFlag ? undefined : effectOfField(object.groupKind, field);
    if (effect?.harmlessIf && effect.harmlessIf === directionOf(before, after)) return [];
    if (after === undefined && isEmptiedPatchFolder(object, field, before)) return [];
    // A field that comes or goes within a list's item changes that item.
    const operation = /\[\d+\]./.test(field) ? 'changed' : operationOf(before, after);
    return harmsBy(effect, { subject: wireField(object, field), operation });
  });
}

/** A folder of kubeadm's patches that goes with its last file is judged by that file. */
function isEmptiedPatchFolder(object: Manifest, field: string, folder: unknown): boolean {
  if (!field.endsWith('Configuration.patches.directory')) return false;
  return ![...hostFilesOf(kubeadmOf(object).shared).keys()].some((path) => path.startsWith(String(folder)));
}

/** Compares numbers, percentages and versions, each with its like. Zero has no direction, since it can mean "off". */
function directionOf(before: unknown, after: unknown): 'raised' | 'lowered' | undefined {
  const [older, newer] = [String(before), String(after)];
  if (!before || !after || older.replace(/\d+/g, '0') !== newer.replace(/\d+/g, '0')) return undefined;
  const [from, to] = [older, newer].map((text) => (text.match(/\d+/g) ?? []).map(Number));
  const step = to.map((number, at) => number - from[at]).find(Boolean);
  return step === undefined ? undefined : step > 0 ? 'raised' : 'lowered';
}
