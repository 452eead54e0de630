import { KUSTOMIZATION } from '../../../kubernetes/kinds';
import { FLUX_VARIABLE, isEdited, layoutOf } from '../../../manifests/layout';
import type { Manifest } from '../../../manifests/manifest';
import { isWithin, listAt, objectAt, textsIn } from '../../../support/fields';
import { nearest } from '../../../support/nearest';
import { type IRule, Severity, type Violation } from '../../rule';
import { unknownsOf } from '../../undecided';

const VARIABLES = new RegExp(FLUX_VARIABLE, 'g');

export const undefinedVariable: IRule = {
  id: 'undefined-variable',
  severity: Severity.WARNING,
  summary:
    'A Flux Kustomization that spells out all its variables has each one that its objects use without a default.',
  check: (manifests) =>
    layoutOf(manifests) && manifests.ofKind(KUSTOMIZATION).length > 0 ? manifests.objects.flatMap(undefinedIn) : [],
};

function undefinedIn(object: Manifest): Violation[] {
  const { applier, variables } = object._source.route ?? {};
  if (!applier || variables !== 'filled') return [];
  const known = Object.keys(objectAt(applier.json, 'spec.postBuild.substitute') ?? {});
  const mayHaveMore =
    listAt(applier.json, 'spec.postBuild.substituteFrom').length > 0 ||
    applier._source.route?.edits.some(({ isOpaque }) => isOpaque) ||
    isEdited(applier.json, applier._source.route?.edits ?? [], 'spec.postBuild');
  const isExempt = unknownsOf(object).some(({ field }) => isWithin(field, 'metadata') && field.includes('substitute'));
  if (known.length === 0 || mayHaveMore || isExempt) return [];
  const firstUnknown = (text: string): string | undefined =>
    [...text.matchAll(VARIABLES)].find(([, name, modifier]) => !modifier && !known.includes(name))?.[1];
  return textsIn(object.json, firstUnknown).map(({ field, value: name }) => {
    const meant = nearest(name, known);
    return {
      object,
      field,
      message: `Kustomization ${applier.name} has no variable ${name}. Flux 2.9 fails on that, and earlier ones put in nothing.`,
      fix: meant ? `Did you mean ${meant}?` : `Add it to postBuild.substitute, or write $\${${name}} to keep the text.`,
    };
  });
}
