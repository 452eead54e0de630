import { installModesOf } from '../../../inputs/olm/bundle';
import { installModeOf, supportsSite } from '../../../inputs/olm/refusals';
import { destinationOf, firstReleaseWith, priceOf } from '../../../inputs/olm/releases';
import { listed } from '../../../support/wording';
import { type SitedExtension, sitedExtensionsIn } from '../../../views/operators/extensions';
import { bundleToInstall } from '../../../views/operators/lookups';
import { type IRule, Severity } from '../../rule';

const HOW_TO_GET: ReadonlyMap<string, string> = new Map([
  ['AllNamespaces', 'leave watchNamespace out'],
  ['OwnNamespace', 'set watchNamespace to the install namespace'],
  ['SingleNamespace', 'set watchNamespace to a namespace other than the install namespace'],
]);

export const unsupportedInstallMode: IRule = {
  id: 'unsupported-install-mode',
  severity: Severity.ERROR,
  summary: 'An extension watches the namespaces that its bundle has an install mode for.',
  check: (manifests) =>
    sitedExtensionsIn(manifests).flatMap((extension) => {
      const { object, release, watchNamespace } = extension;
      const bundle = bundleToInstall(extension);
      if (!bundle || supportsSite(bundle, extension) || (watchNamespace && !release.watchNamespace)) return [];
      const modes = installModesOf(bundle) ?? [];
      return {
        object,
        message: `${bundle.name} has no ${installModeOf(extension)} install mode. It has ${listed(modes) || 'none'}.`,
        fix: advice(modes, extension),
      };
    }),
};

function advice(modes: readonly string[], { release }: SitedExtension): string {
  const ways = modes.flatMap((mode) => HOW_TO_GET.get(mode) ?? []).join(', or ');
  const first = firstReleaseWith(release, (each) => each.watchNamespace);
  if (!ways || !first) return 'Install this operator without OLM v1.';
  return release.watchNamespace
    ? `${ways[0].toUpperCase()}${ways.slice(1)}.`
    : `${release.label} installs for all namespaces only. Move to ${destinationOf(first)} and ${ways}${priceOf(first)}.`;
}
