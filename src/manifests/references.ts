import { type GroupKind, groupKind, groupOf, namesOf, SECRET } from '../kubernetes/kinds';
import { POD_PLACES } from '../kubernetes/pod-places';
import { type FieldValue, textAt, valuesAt } from '../support/fields';
import { isObject, type JsonObject, textOf } from '../support/json';
import { groupBy } from '../support/maps';
import { derived } from '../support/on-first-use';
import type { Manifest } from './manifest';
import type { ManifestSet } from './manifest-set';
import { REFERENCES } from './reference-table';
import type { ReferenceRow } from './reference-table/row';

/** One place where an object names another on the same cluster. */
export interface Reference {
  readonly from: Manifest;
  readonly row: ReferenceRow;
  /** The field that the row reaches: a name, or an object that holds one. */
  readonly field: string;
  /** The field that holds the name itself. */
  readonly nameField: string;
  readonly groupKind: GroupKind;
  readonly kind: string;
  /** Set where the reference spells a version. */
  readonly apiVersion?: string;
  readonly namespace?: string;
  readonly name: string;
}

const rowsByKind = groupBy(REFERENCES, (row) => row.from);

/** The values that an object holds in the fields of the reference table, each with its row. */
export const mentionsIn = derived(({ groupKind: kind, json }: Manifest): (FieldValue & { row: ReferenceRow })[] =>
  (rowsByKind.get(kind) ?? []).flatMap((row) =>
    valuesAt(json, row.field).map(({ field, value }) => ({ row, field, value })),
  ),
);

/** What an object refers to, by the reference table. Its own namespace is not among them. */
export const referencesOf = derived((from: Manifest): readonly Reference[] =>
  mentionsIn(from)
    .map(({ row, field, value }) => read(from, row, field, value))
    .filter((each) => each !== undefined),
);

/** The references of every written object. */
export const allReferences = derived((manifests: ManifestSet): readonly Reference[] =>
  manifests.objects.flatMap(referencesOf),
);

export const secretReferences = derived((manifests: ManifestSet): readonly Reference[] =>
  allReferences(manifests).filter((reference) => reference.groupKind === SECRET),
);

/** The written or provided object that a reference names. */
export function resolveReference(manifests: ManifestSet, reference: Reference): Manifest | undefined {
  const { from, groupKind: kind, name, namespace } = reference;
  const found = manifests.find(from.target, kind, name, namespace);
  // An object of a kind whose scope is unknown has no namespace unless it spells one.
  return found ?? (namespace === 'default' && !namesOf(kind) ? manifests.find(from.target, kind, name) : undefined);
}

/** The object that the first reference to a kind leads to. */
export function follow(manifests: ManifestSet, from: Manifest, to: GroupKind): Manifest | undefined {
  const reference = referencesOf(from).find((each) => each.groupKind === to);
  return reference && resolveReference(manifests, reference);
}

/** What a row's references mean where they leave out their kind or group. */
const usualGroups = derived(({ to }: ReferenceRow) => {
  const parts = to.map((each) => [each.split('.', 1)[0], each.replace(/^[^.]*\.?/, '')] as const);
  return { firstKind: parts[0][0], firstGroup: parts[0][1], byKind: new Map(parts.reverse()) };
});

function read(from: Manifest, row: ReferenceRow, field: string, value: unknown): Reference | undefined {
  const spelt = isObject(value) ? value : BARE;
  const name = textOf(spelt === BARE ? value : spelt.name);
  if (!name || row.applies?.(value, from) === false) return undefined;

  const apiVersion = textOf(spelt.apiVersion);
  const usual = usualGroups(row);
  const kind = textOf(spelt.kind) ?? usual.firstKind;
  const group = apiVersion === undefined ? textOf(spelt.apiGroup) : groupOf(apiVersion);
  const target = groupKind(group ?? usual.byKind.get(kind) ?? usual.firstGroup, kind);

  const written = row.namespaceFrom?.map((each) => textAt(from.json, each)).find(Boolean) ?? textOf(spelt.namespace);
  // A custom workload has no namespace unless it spells one, yet its Pods run in `default`.
  const own = from.namespace ?? (POD_PLACES.has(from.groupKind) ? 'default' : undefined);
  const namespace = namesOf(target)?.namespaced === false ? undefined : written || own;
  const nameField = spelt === BARE ? field : `${field}.name`;
  return { from, row, field, nameField, groupKind: target, kind, apiVersion, namespace, name };
}

/** Stands for the other parts of a reference that is only a name. */
const BARE: JsonObject = {};
