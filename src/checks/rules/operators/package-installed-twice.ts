import { groupBy } from '../../../support/maps';
import { extensionsIn } from '../../../views/operators/extensions';
import { installedBy } from '../../../views/operators/installations';
import { type IRule, Severity } from '../../rule';

export const packageInstalledTwice: IRule = {
  id: 'package-installed-twice',
  severity: Severity.WARNING,
  summary: 'A package is installed once on a cluster.',
  check(manifests) {
    const named = extensionsIn(manifests).filter(({ packageName }) => packageName !== undefined);
    const alike = groupBy(named, ({ object, packageName }) => `${object.target.name} ${packageName}`);
    return [...alike.values()].flatMap(([first, ...others]) =>
      others
        .filter(({ object }) => object.name !== first.object.name)
        // If both bundles are known, another rule compares their objects.
        .filter(({ object }) => ![first.object, object].every((each) => installedBy(manifests).has(each)))
        .map(({ object, fieldOf, packageName }) => ({
          object,
          field: fieldOf('packageName'),
          message: `The extension ${first.object.name} also installs ${packageName}. If it has a CRD or a ClusterRole, the second install fails.`,
          fix: 'Keep one of the two extensions on this cluster.',
        })),
    );
  },
};
