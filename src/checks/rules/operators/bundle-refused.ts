import type { Bundle } from '../../../inputs/olm/bundle';
import { refusalsOf, supportsSite } from '../../../inputs/olm/refusals';
import { orMoveTo } from '../../../inputs/olm/releases';
import { candidates } from '../../../inputs/olm/resolution';
import { listed } from '../../../support/wording';
import { type SitedExtension, sitedExtensionsIn } from '../../../views/operators/extensions';
import { bundleToInstall, lookupOf } from '../../../views/operators/lookups';
import { type IRule, Severity } from '../../rule';

export const bundleRefused: IRule = {
  id: 'bundle-refused',
  severity: Severity.ERROR,
  summary: "An extension's bundle is one that its OLM release can install.",
  check: (manifests) =>
    sitedExtensionsIn(manifests).flatMap((extension) => {
      const { object, fieldOf, release } = extension;
      const bundle = bundleToInstall(extension);
      const causes = bundle ? refusalsOf(bundle, release) : [];
      if (!bundle || causes.length === 0) return [];
      const version = newestWithoutFault(bundle, extension);
      const instead = version
        ? `Use ${version}, the newest version in which the catalog shows no such cause`
        : 'Install this operator without OLM v1';
      return {
        object,
        field: fieldOf('packageName'),
        message: `${release.label} cannot install ${bundle.name}: the bundle ${listed(causes, 5)}.`,
        fix: `${instead}${orMoveTo(release, (later) => refusalsOf(bundle, later).length === 0)}.`,
      };
    }),
};

function newestWithoutFault(refused: Bundle, extension: SitedExtension): string | undefined {
  const contents = lookupOf(extension)?.contents;
  const faults = (bundle: Bundle): number => refusalsOf(bundle, extension.release).length;
  // A catalog that hides a cause in this version, as most hide webhooks, would hide it in the others too.
  const entry = contents?.bundles.get(refused.name);
  if (!contents || !entry || faults(entry.open()) < faults(refused)) return undefined;
  const all = candidates(contents, { ...extension, range: undefined });
  return all.find(({ open }) => faults(open()) === 0 && supportsSite(open(), extension))?.version.text;
}
