import { layoutOf } from '../../../manifests/layout';
import { type IRule, Severity } from '../../rule';

export const missingPath: IRule = {
  id: 'missing-path',
  severity: Severity.ERROR,
  summary:
    'The path of a Flux Kustomization or an Argo CD Application exists. Where its source may be another repository, it is a warning.',
  check: (manifests) =>
    (layoutOf(manifests)?.missingPaths ?? []).map(({ applier, field, isSure, meant }) => ({
      object: applier,
      field,
      message: `There is no ${applier.valueAt(field)} in this repository, ${
        isSure ? 'which is its source' : 'which has other paths of its source'
      }.`,
      fix: meant ? `Did you mean ${meant}?` : 'Correct the path, or add the folder.',
      severity: isSure ? Severity.ERROR : Severity.WARNING,
    })),
};
