import { nearest } from '../../../support/nearest';
import { extensionsIn } from '../../../views/operators/extensions';
import { type IRule, Severity } from '../../rule';

export const unknownPackage: IRule = {
  id: 'unknown-package',
  severity: Severity.ERROR,
  summary: "An extension's package is in its catalog.",
  check: (manifests) =>
    extensionsIn(manifests).flatMap(({ object, fieldOf, catalog, packageName }) => {
      if (!catalog || packageName === undefined || catalog.packages.has(packageName)) return [];
      const names = [...catalog.packages.keys()];
      const meant = nearest(packageName, names) ?? names.find((name) => name.startsWith(`${packageName}-`));
      return {
        object,
        field: fieldOf('packageName'),
        message: `The catalog in ${catalog.path} has no package ${packageName}.`,
        fix: meant ? `Did you mean ${meant}?` : 'Select the catalog that has it, or render this one again.',
      };
    }),
};
