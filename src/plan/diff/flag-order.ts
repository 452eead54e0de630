import { clusterApiShape } from '../../kubernetes/cluster-api-shapes';
import { CLUSTER_API_FIELDS, KUBEADM_FIELDS } from '../../manifests/canonical/cluster-api-fields';
import type { Manifest } from '../../manifests/manifest';
import { childField, listAt, objectAt, textAt, textsAt } from '../../support/fields';
import { compareText, isSame } from '../../support/json';
import { groupBy } from '../../support/maps';
import { isLive } from '../../views/live';
import type { Difference } from './field-diff';

/**
 * The lists of flags that are in a new order, or repeat a flag with other values. The canonical form has flags as maps, so that the order changes no
 * template's name, but a control plane's controller compares them as lists.
 */
export function reorderedFlags(before: Manifest, after: Manifest): Difference[] {
  const spec = CLUSTER_API_FIELDS[after.groupKind]?.kubeadmSpec;
  // A map that a server gave hides the order of the list that it stores.
  if (!spec || [before, after].some((each) => isLive(each) && clusterApiShape(each).flags === 'map')) return [];
  return KUBEADM_FIELDS.arguments.flatMap((path) => {
    const field = `${spec}.${path}`;
    const [older, newer] = [before, after].map((object) => storedOrder(object, field));
    const kept = (names: string[], others: string[]): string[] => names.filter((name) => others.includes(name));
    const moves = isSame(kept(older, newer), kept(newer, older)) ? [] : [{ field, before: older, after: newer }];
    return [...moves, ...repeatedFlags(before, after, field)];
  });
}

/** A list can give a flag more than once, and the canonical form keeps only its last value. */
function repeatedFlags(before: Manifest, after: Manifest, field: string): Difference[] {
  const sides = [before, after].map(({ json }) => groupBy(listAt(json, field), (flag) => textAt(flag, 'name') ?? ''));
  return [...new Set(sides.flatMap((flags) => [...flags.keys()]))].flatMap((name) => {
    const [older, newer] = sides.map((flags) => (flags.get(name) ?? []).map((flag) => textAt(flag, 'value')));
    return isSame(older.slice(0, -1), newer.slice(0, -1))
      ? []
      : { field: childField(field, name), before: older, after: newer };
  });
}

/** Cluster API sorts a map when it converts it to a list. */
function storedOrder(object: Manifest, field: string): string[] {
  if (clusterApiShape(object).flags === 'list') return textsAt(object.json, `${field}[].name`);
  return Object.keys(objectAt(object.json, field) ?? {}).sort(compareText);
}
