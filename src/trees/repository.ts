// Reads the files that no synthesis wrote as a repository: builds, each on a cluster, among files that are no objects.
import { statSync } from 'node:fs';
import { sep } from 'node:path';
import { CRD, KUSTOMIZATION, NAMESPACE } from '../kubernetes/kinds';
import { isEdited, type Layout, type Route } from '../manifests/layout';
import { Manifest } from '../manifests/manifest';
import { referencesOf } from '../manifests/references';
import { MANAGEMENT, type Target } from '../manifests/target';
import { objectAt, textAt, valueAt } from '../support/fields';
import { groupBy } from '../support/maps';
import { groupKindOf } from './appliers';
import { type Build, isTwin, type Item } from './builds';
import { isIgnored } from './ignore-rules';
import { type Root, Roots } from './roots';
import type { Survey } from './survey';

const SUBSTITUTE = 'kustomize.toolkit.fluxcd.io/substitute';

export interface Repository {
  readonly manifests: Manifest[];
  readonly layout: Layout;
}

/** @param targetNamed gives the one target of each name */
export function readRepository(
  survey: Survey,
  paths: readonly string[],
  files: readonly string[],
  isInTree: (path: string) => boolean,
  targetNamed: (name: string) => Target,
): Repository {
  const folders = paths.filter((path) => statSync(path).isDirectory());
  const roots = new Roots(survey, files, folders, new Set(paths), isInTree);
  survey.findConflicts();
  survey.excuse((path) => roots.sources.isSupplied(path));
  const builds = roots.found.flatMap((root) => root.builds);
  const usual = usualVariables(builds);
  const apart = placesApart(roots.found, targetNamed);

  const made = new Map<Item, Manifest>();
  const partlySeen = new Set<string>();
  let count = 0;
  for (const { place, builds: ofRoot } of roots.found) {
    // A bare name could also be that of a cluster.
    const folder = place.includes(sep) || place.startsWith('.') ? place : `.${sep}${place}`;
    for (const build of ofRoot) {
      const target = targetNamed(
        [...(apart.has(place) ? [folder] : []), ...(build.cluster ? [build.cluster] : [])].join(' ') || MANAGEMENT,
      );
      if (build.isPartial) partlySeen.add(target.name);
      const id = place === '' && !build.applier ? '' : String(++count);
      for (const item of build.items) {
        const { source, json, file, edits, affixes, isGenerated: provided } = item;
        const route: Route = {
          build: id,
          affixes,
          looseIn: build.looseIn,
          isIgnored: !!file && !build.applier && id !== '' && isIgnored(file, survey.sourceIgnores.rulesFor(file)),
          // The applier of a cluster's own folder is among the objects that it applies.
          get applier() {
            return build.applier && (made.get(build.applier) ?? made.get(twinOf(build.applier, build)));
          },
          written: source.json,
          edits,
          variables: item.hasVariables ? variablesOf(item, build, usual) : undefined,
        };
        made.set(item, Manifest._from({ json, originOf: source.originOf, target, file, provided, route }));
        if (file && survey.skipped.get(file) !== 'kustomize') survey.skipped.delete(file);
      }
    }
  }

  const manifests = [...made.values()];
  const asPart = { build: '', affixes: '', isPart: true, edits: [], variables: 'filled' } as const;
  const parts = [...survey.parts.values()].map(({ json, originOf }) =>
    Manifest._from({ json, originOf, target: targetNamed(MANAGEMENT), route: { ...asPart, written: json } }),
  );
  const missingPaths = roots.builder.missing.flatMap(({ applier: item, applied }) => {
    const applier = made.get(item);
    const [isSure, meant] = [roots.sources.isSure(applied), roots.sources.likelyPath(applied)];
    return applier ? { applier, field: applied.field, isSure, meant } : [];
  });
  return {
    manifests: apart.size > 0 ? manifests.concat(borrowed(manifests)) : manifests,
    layout: { skipped: survey.skipped, parts, faults: [...survey.faults.values()], missingPaths, partlySeen },
  };
}

function twinOf(item: Item, { items }: Build): Item {
  return items.find((each) => isTwin(each, item)) ?? item;
}

/** Two roots that have the same object cannot go to one cluster, so each gets a target of its own. */
function placesApart(roots: readonly Root[], targetNamed: (name: string) => Target): Set<string> {
  const apart = new Set<string>();
  if (roots.filter(({ builds }) => builds[0].items.length > 0).length < 2) return apart;
  const firstPlaces = new Map<string, string>();
  const target = targetNamed(MANAGEMENT);
  for (const { place, builds } of roots) {
    for (const { items, cluster = '' } of builds) {
      for (const { json, source } of items) {
        const { _identity, groupKind, name } = Manifest._from({ ...source, json, target });
        // Builds for one cluster often each have the Namespace that they share.
        if (groupKind === NAMESPACE || !name) continue;
        const key = `${cluster} ${_identity}`;
        const first = firstPlaces.get(key) ?? place;
        firstPlaces.set(key, first);
        if (first !== place) apart.add(first).add(place);
      }
    }
  }
  apart.delete('');
  return apart;
}

/**
 * Nothing says on which cluster a root runs that no applier takes. So what such objects refer to may be in any other
 * root, and they may be what any object refers to. Returns those objects as provided on the targets that need them.
 */
function borrowed(manifests: readonly Manifest[]): Manifest[] {
  const keyOf = (kind: string, name?: string, namespace = ''): string => `${kind} ${namespace}/${name}`;
  const lenders = groupBy(manifests, ({ groupKind, name, namespace, json }) =>
    groupKind === CRD
      ? keyOf(CRD, `${textAt(json, 'spec.names.kind')}.${textAt(json, 'spec.group')}`)
      : keyOf(groupKind, name, namespace),
  );
  const lent = new Map<string, Manifest | undefined>();
  for (const object of manifests) {
    const { target, groupKind, namespace, _source } = object;
    const wanted = referencesOf(object).map((each) => keyOf(each.groupKind, each.name, each.namespace));
    for (const key of [...wanted, keyOf(CRD, groupKind), keyOf(NAMESPACE, namespace)]) {
      const place = `${target.name} ${key}`;
      const candidates = lenders.get(key);
      if (!candidates || lent.has(place)) continue;
      const isHere = candidates.some((each) => each.target === target);
      const lender = isHere
        ? undefined
        : candidates.find((each) => !_source.route?.applier || !each._source.route?.applier);
      lent.set(place, lender && Manifest._from({ ...lender._source, target, provided: true }));
    }
  }
  return [...lent.values()].filter((each) => each !== undefined);
}

/** What becomes of variables in objects whose applier is not here, going by the rest of the repository. */
function usualVariables(builds: readonly Build[]): Route['variables'] {
  const appliers = builds.flatMap(({ applier }) => applier ?? []);
  if (appliers.some(substitutes)) return 'filled';
  const isFlux = ({ json }: Item): boolean => String(json.apiVersion).includes('.toolkit.fluxcd.io/');
  return builds.some(({ items }) => items.some(isFlux)) ? 'perhaps' : undefined;
}

function substitutes({ json, edits }: Item): boolean {
  return valueAt(json, 'spec.postBuild') !== undefined || isEdited(json, edits, 'spec.postBuild');
}

function variablesOf({ json }: Item, { applier, isKustomized }: Build, usual: Route['variables']): Route['variables'] {
  const marks = ['metadata.annotations', 'metadata.labels'].map((field) => objectAt(json, field)?.[SUBSTITUTE]);
  if (marks.includes('disabled')) return undefined;
  if (!applier) return usual ?? (isKustomized ? 'perhaps' : undefined);
  if (groupKindOf(applier.json) !== KUSTOMIZATION) return 'perhaps';
  return substitutes(applier) ? 'filled' : undefined;
}
