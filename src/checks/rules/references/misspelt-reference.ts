import { APP_PROJECT } from '../../../kubernetes/kinds';
import { describeObject } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import type { Reference } from '../../../manifests/references';
import { type IRule, Severity } from '../../rule';
import { likelyName, mayLiveElsewhere, unresolvedReferences } from '../../unresolved';

/** Names that differ only in their numbers are those of different sites or clusters, far more often than typos. */
const unnumbered = (name: string): string => name.replace(/\d+/g, '0');

/** Many objects name one Flux source or one Argo CD project, so the one that was meant is mostly in use. */
function isShared({ groupKind }: Reference): boolean {
  return groupKind === APP_PROJECT || groupKind.endsWith('.source.toolkit.fluxcd.io');
}

/** The name of the unused or shared object that an unresolved reference is a near miss for. */
export function misspeltName(manifests: ManifestSet, reference: Reference): string | undefined {
  const among = isShared(reference) ? 'all' : 'unused';
  const meant = mayLiveElsewhere(manifests, reference) ? likelyName(manifests, reference, among) : undefined;
  return meant && unnumbered(meant) !== unnumbered(reference.name) ? meant : undefined;
}

export const misspeltReference: IRule = {
  id: 'misspelt-reference',
  severity: Severity.WARNING,
  summary:
    'A reference to something outside git is not a near miss for a written object that nothing uses, or for a Flux source or an Argo CD project.',
  check: (manifests) =>
    unresolvedReferences(manifests).flatMap((reference) => {
      const meant = misspeltName(manifests, reference);
      if (!meant) return [];
      const unused = isShared(reference) ? '' : ', and nothing refers to it';
      return {
        object: reference.from,
        field: reference.nameField,
        message: `${describeObject(reference)} is not written here, while ${meant} is${unused}.`,
        fix: `Did you mean ${meant}?`,
      };
    }),
};
