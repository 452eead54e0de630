import { namesOf } from '../../../kubernetes/kinds';
import type { Manifest } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { allReferences, type Reference, resolveReference } from '../../../manifests/references';
import { textAt, valueAt } from '../../../support/fields';
import { derived } from '../../../support/on-first-use';
import { mayLiveElsewhere, namesakes, unresolvedReferences } from '../../unresolved';

/** The single fault of a reference, so that only one rule reports it. */
export interface Diagnosis {
  readonly reference: Reference;
  readonly fault: 'kind' | 'namespace' | 'name';
  /** The object that was probably meant. */
  readonly meant?: Manifest;
}

const diagnoses = derived((manifests: ManifestSet): readonly Diagnosis[] => {
  const unresolved = new Set(unresolvedReferences(manifests));
  return allReferences(manifests)
    .filter((reference) => !isExpected(reference) || strays(reference) || unresolved.has(reference))
    .flatMap((reference) => diagnose(manifests, reference, unresolved.has(reference)) ?? []);
});

export function referencesWithFault(manifests: ManifestSet, fault: Diagnosis['fault']): Diagnosis[] {
  return diagnoses(manifests).filter((each) => each.fault === fault);
}

/** Returns the field of a part such as `kind` if the reference has that part, else the reference's field. */
export function partField({ from, field }: Reference, part: string): string {
  return textAt(valueAt(from.json, field), part) === undefined ? field : `${field}.${part}`;
}

function isExpected({ row, groupKind }: Reference): boolean {
  return row.to.includes(groupKind);
}

function strays({ from, row, namespace }: Reference): boolean {
  return row.sameNamespace === true && namespace !== undefined && namespace !== from.namespace;
}

function diagnose(manifests: ManifestSet, reference: Reference, isUnresolved: boolean): Diagnosis | undefined {
  const { row, groupKind, namespace } = reference;
  const expected = isExpected(reference);
  if (expected && !strays(reference) && mayLiveElsewhere(manifests, reference)) return undefined;

  const sameName = isUnresolved ? namesakes(manifests, reference) : [];
  const otherKind = sameName.find(
    (each) => each.groupKind !== groupKind && row.to.includes(each.groupKind) && each.namespace === namespace,
  );
  if (!expected && (!row.anyKind || isOursAndNoProvider(reference)))
    return { reference, fault: 'kind', meant: otherKind };
  if (strays(reference)) return { reference, fault: 'namespace' };
  if (resolveReference(manifests, reference) || !isUnresolved || mayLiveElsewhere(manifests, reference))
    return undefined;
  if (otherKind) return { reference, fault: 'kind', meant: otherKind };
  const elsewhere = sameName.find((each) => each.groupKind === groupKind);
  return { reference, fault: elsewhere ? 'namespace' : 'name', meant: elsewhere };
}

/** This field accepts other providers' kinds, so an unknown kind passes. A known, unlisted kind is an error. */
function isOursAndNoProvider({ row, groupKind }: Reference): boolean {
  return row.mustSpell?.includes('kind') === true && namesOf(groupKind) !== undefined;
}
