import { listedVersions } from '../../../inputs/olm/version-range';
import { compareVersions } from '../../../kubernetes/semver';
import { hasDerivedRbac, type Installation, installationsIn } from '../../../views/operators/installations';
import { type IRule, Severity } from '../../rule';

export const rangeOutgrowsRbac: IRule = {
  id: 'range-outgrows-rbac',
  severity: Severity.WARNING,
  summary: 'An extension with derived RBAC admits only the versions that it was derived from.',
  check: (manifests) =>
    installationsIn(manifests)
      .filter((installation) => hasDerivedRbac(installation) && !admitsOnlyItsBundles(installation))
      .map(({ object, fieldOf, version = '*', bundle }) => ({
        object,
        field: fieldOf('version'),
        message: `${JSON.stringify(version)} lets OLM take other versions, but the RBAC names the objects of ${bundle.version.text}. Generated names change, so such an upgrade stops halfway.`,
        fix: 'Leave version out, and upgrade by changing bundle and upgradesFrom.',
      })),
};

function admitsOnlyItsBundles({ range, bundle, upgradesFrom }: Installation): boolean {
  const known = [bundle, ...upgradesFrom];
  const versions = range && listedVersions(range);
  return versions?.every((version) => known.some((each) => compareVersions(each.version, version) === 0)) ?? false;
}
