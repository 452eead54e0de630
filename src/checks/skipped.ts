// Says what a repository holds that was not judged, or only in part, so that "0 errors" does not hide it.
import { InputError } from '../files/input-error';
import { type FileRole, layoutOf } from '../manifests/layout';
import type { ManifestSet } from '../manifests/manifest-set';
import { groupBy } from '../support/maps';
import { counted, listed } from '../support/wording';
import { unknownsOf } from './undecided';

const NOUNS: Readonly<Record<FileRole, string>> = {
  unreadable: 'unreadable file',
  kustomize: 'kustomize file',
  remote: 'remote source',
  helm: 'Helm file',
  template: 'template',
  encrypted: 'encrypted file',
  other: 'other file',
};

export const RENDER_FIRST = 'Pipe in the output of helm template or kustomize build, with - as the path.';

interface Skipped {
  /** The files, or for `remote` the lines that name a source, by what they are. */
  readonly files: Partial<Record<FileRole, string[]>>;
  /** How many patches and unlisted objects were checked for field names and types alone. */
  readonly parts: number;
  /** The origins of the objects that get values from a patch, a variable or SOPS. */
  readonly partlyChecked: readonly string[];
}

export function skippedIn(manifests: ManifestSet): Skipped {
  const { skipped = new Map<string, FileRole>(), parts = [] } = layoutOf(manifests) ?? {};
  const byRole = groupBy([...skipped.keys()].sort(), (file) => skipped.get(file));
  return {
    files: Object.fromEntries(byRole),
    parts: parts.length,
    partlyChecked: [...new Set(partlyChecked(manifests).map((each) => each.originOf()))],
  };
}

function partlyChecked(manifests: ManifestSet): ManifestSet['objects'] {
  if (!layoutOf(manifests)) return [];
  return manifests.objects.filter(
    (each) => unknownsOf(each).length > 0 || each._source.route?.edits.some(({ isOpaque }) => isOpaque),
  );
}

export function skippedLines(manifests: ManifestSet): string[] {
  const layout = layoutOf(manifests);
  if (!layout) return [];
  const roles = groupBy([...layout.skipped.keys()], (file) => layout.skipped.get(file));
  const counts = Object.entries(NOUNS).flatMap(([role, noun]) => {
    const files = roles.get(role as FileRole) ?? [];
    const example = ['template', 'other'].includes(role) ? ` (${listed(files, 1)})` : '';
    return files.length > 0 ? counted(files.length, noun) + example : [];
  });
  const [partly, parts] = [partlyChecked(manifests).length, layout.parts.length];
  return [
    ...(partly > 0
      ? [`Values that a patch, a variable or SOPS gives were not checked, in ${counted(partly, 'object')}.`]
      : []),
    ...(parts > 0
      ? [`Only field names and types were checked in patches, literals and unlisted objects: ${parts}.`]
      : []),
    ...(counts.length > 0 ? [`Not read as objects: ${listed(counts, Infinity)}.`] : []),
  ];
}

export function refuseUnreadable(manifests: ManifestSet): void {
  const [first, ...others] = layoutOf(manifests)?.faults.filter(({ rule }) => rule === 'unreadable-file') ?? [];
  if (first)
    throw new InputError(
      first.origin,
      first.message,
      others.map(({ origin, message }) => `${origin}: ${message}`),
    );
}

/** Refuses input without any object, which would otherwise pass without anything having been looked at. */
export function refuseEmpty(manifests: ManifestSet, paths: readonly string[], verb: string): void {
  if (manifests.objects.length > 0) return;
  refuseUnreadable(manifests);
  const lines = skippedLines(manifests);
  const faults = layoutOf(manifests)?.faults.map(({ origin, message }) => `${origin}: ${message}`) ?? [];
  const advice = lines.length > 0 ? [RENDER_FIRST] : [];
  throw new InputError(paths.join(', '), `there is no object to ${verb}.`, [...faults, ...lines, ...advice]);
}
