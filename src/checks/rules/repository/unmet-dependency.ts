import { HELM_RELEASE, KUSTOMIZATION } from '../../../kubernetes/kinds';
import { layoutOf } from '../../../manifests/layout';
import { describeObject, type Manifest } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import type { Reference } from '../../../manifests/references';
import { textAt } from '../../../support/fields';
import { derived, remembered } from '../../../support/on-first-use';
import { type IRule, Severity, type Violation } from '../../rule';
import { unknownsOf } from '../../undecided';
import { likelyName, namesakes, unresolvedReferences } from '../../unresolved';
import { misspeltName } from '../references/misspelt-reference';

const DEPENDENTS: readonly string[] = [KUSTOMIZATION, HELM_RELEASE];

export const unmetDependency: IRule = {
  id: 'unmet-dependency',
  severity: Severity.WARNING,
  summary: 'What a Flux object waits for, a source or another of its own kind, is in the namespace where it looks.',
  check: (manifests) =>
    unresolvedReferences(manifests).flatMap((reference) => {
      const advice = reference.row.awaited && !misspeltName(manifests, reference) && adviceOn(manifests, reference);
      if (!advice) return [];
      const message = `It waits for ${describeObject(reference)}, which is not here. ${advice.message}`.trim();
      return { object: reference.from, field: reference.nameField, message, fix: advice.fix };
    }),
};

/** Says nothing where the target may well be kept elsewhere. The summary then lists it as a prerequisite. */
function adviceOn(manifests: ManifestSet, reference: Reference): Pick<Violation, 'message' | 'fix'> | undefined {
  const { from, groupKind, kind, name, namespace, row } = reference;
  const others = namesakes(manifests, reference).filter((each) => each !== from);
  const twins = others.filter((each) => each.groupKind === groupKind);
  if (twins.length > 0) {
    if (![from, ...twins].every(hasFinalNamespace)) return undefined;
    return {
      message: `The one of that name is in ${twins[0].namespace}.`,
      fix: `Set namespace: ${twins[0].namespace}.`,
    };
  }
  const isDependency = DEPENDENTS.includes(groupKind);
  const lookalike = others.find((each) =>
    isDependency
      ? DEPENDENTS.includes(each.groupKind)
      : row.to.includes(each.groupKind) && each.namespace === namespace,
  );
  if (lookalike) {
    const fix = isDependency ? `A ${kind} can wait only for a ${kind}. Name one.` : `Write kind: ${lookalike.kind}.`;
    return { message: `${name} is a ${lookalike.kind}.`, fix };
  }
  const isAllSeen = from._source.route?.applier && !layoutOf(manifests)?.partlySeen.has(from.target.name);
  if (!isDependency || !isAllSeen || !haveFinalNames(manifests)(groupKind)) return undefined;
  const meant = likelyName(manifests, reference, 'all');
  return { message: '', fix: meant ? `Did you mean ${meant}?` : 'Add it, or remove the dependency.' };
}

function hasFinalNamespace(object: Manifest): boolean {
  return (
    textAt(object.json, 'metadata.namespace') !== undefined &&
    !unknownsOf(object).some(({ field }) => field === 'metadata.namespace')
  );
}

const haveFinalNames = derived((manifests: ManifestSet) =>
  remembered((kind) => manifests.ofKind(kind).every(hasFinalName)),
);

function hasFinalName(object: Manifest): boolean {
  return !object._source.route?.affixes && !unknownsOf(object).some(({ field }) => field === 'metadata.name');
}
