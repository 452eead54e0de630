import { distance } from 'fastest-levenshtein';
import { builtInKind, builtInVersions } from '../../../kubernetes/built-in';
import { isBuiltInGroup, kindCatalog } from '../../../kubernetes/kind-catalog';
import { groupOf } from '../../../kubernetes/kinds';
import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { entryOf } from '../../../support/maps';
import { nearest } from '../../../support/nearest';
import { type IRule, Severity } from '../../rule';
import { crdKinds } from '../../schema/crds';
import { faultsIn } from '../../schema/faults';

/** A known group can have kinds that this library lacks, so only a near miss counts as a mistake. */
const MOST_EDITS = 2;

export const unknownKind: IRule = {
  id: 'unknown-kind',
  severity: Severity.ERROR,
  summary: 'A kind and its group are not misspelt, and belong together.',
  check(manifests: ManifestSet) {
    const defined = crdKinds(manifests);
    const byKind = new Map<string, Fault[]>();
    const unknown = manifests.objects.filter(
      ({ _type, apiVersion, kind }) =>
        _type.namespaced === undefined && apiVersion && kind && !builtInKind(apiVersion, kind),
    );
    return faultsIn(unknown, (object) =>
      entryOf(byKind, object.groupKind, () => (defined.includes(object.groupKind) ? [] : faults(object, defined))),
    );
  },
};

function faults({ apiVersion, kind }: Manifest, defined: readonly string[]): Fault[] {
  const group = groupOf(apiVersion);
  const known = [
    ...[...kindCatalog()].flatMap(([each, kinds]) => [...kinds.keys()].map((name) => ({ group: each, kind: name }))),
    ...defined.map((each) => ({ group: each.slice(each.indexOf('.') + 1), kind: each.split('.')[0] })),
  ];
  const siblings = known.filter((each) => each.group === group).map((each) => each.kind);
  const homes = known.filter((each) => each.kind === kind).map((each) => each.group);

  const home = closeTo(group, homes) ?? (isWellKnown(group) ? homes[0] : undefined);
  if (home !== undefined) {
    const version = kindCatalog().get(home)?.get(kind)?.[0];
    const builtIn = builtInVersions(kind).find((each) => groupOf(each.apiVersion) === home && each.to === Infinity);
    const right = version ? `${home ? `${home}/` : ''}${version}` : builtIn?.apiVersion;
    const fix = right ? `Write ${right}.` : `Name that group in apiVersion.`;
    return [{ field: 'apiVersion', message: `${kind} is in ${named(home)}, not in ${named(group)}.`, fix }];
  }
  const meant = closeTo(kind, siblings);
  if (meant === undefined) return [];
  const message = `There is no kind "${kind}" in ${named(group)}. Did you mean "${meant}"?`;
  return [{ field: 'kind', message, fix: `Write ${meant}.` }];
}

function isWellKnown(group: string): boolean {
  const kinds = [...(kindCatalog().get(group)?.values() ?? [])];
  return isBuiltInGroup(group) || kinds.some((versions) => versions.length > 0);
}

function closeTo(word: string, candidates: readonly string[]): string | undefined {
  const best = nearest(word, candidates);
  return best && distance(word.toLowerCase(), best.toLowerCase()) <= MOST_EDITS ? best : undefined;
}

function named(group: string): string {
  return group ? `the group ${group}` : 'the core group';
}
