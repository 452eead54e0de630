import { rangeAdmits } from '../../../inputs/olm/version-range';
import { type SitedExtension, sitedExtensionsIn } from '../../../views/operators/extensions';
import { type IRule, Severity, type Violation } from '../../rule';

export const bundleMismatch: IRule = {
  id: 'bundle-mismatch',
  severity: Severity.ERROR,
  summary: "An extension's package and version admit the bundles that it is given.",
  check: (manifests) => sitedExtensionsIn(manifests).flatMap(mismatches),
};

function mismatches(extension: SitedExtension): Violation[] {
  const { object, fieldOf, bundle, upgradesFrom = [], packageName, range, release } = extension;
  const foreign = [bundle, ...upgradesFrom].find((each) => each && each.packageName !== packageName);
  if (foreign) {
    const message = `The extension installs ${packageName}, but ${foreign.name} belongs to ${foreign.packageName}.`;
    return [{ object, field: fieldOf('packageName'), message, fix: 'Give it bundles of its own package only.' }];
  }
  if (!bundle || !range || rangeAdmits(range, bundle.version, release)) return [];
  return [
    {
      object,
      field: fieldOf('version'),
      message: `${JSON.stringify(extension.version)} leaves out ${bundle.version.text}, the version of the bundle. OLM would install another.`,
      fix: 'Leave version out, or give the bundle that it means.',
    },
  ];
}
