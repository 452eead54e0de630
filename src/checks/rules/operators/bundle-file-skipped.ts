import { installationsIn } from '../../../views/operators/installations';
import { type IRule, Severity } from '../../rule';

export const bundleFileSkipped: IRule = {
  id: 'bundle-file-skipped',
  severity: Severity.WARNING,
  summary: "A bundle's folder has no file that OLM passes over, which may be a sign of a bad copy.",
  check: (manifests) =>
    installationsIn(manifests).flatMap(({ object, bundle, upgradesFrom }) =>
      [bundle, ...upgradesFrom]
        .flatMap(({ skipped }) => skipped)
        .map((problem) => ({
          object,
          message: `${problem} OLM passes over it, and so do the checks and the derived RBAC.`,
          fix: 'Unpack the bundle again into an empty folder. If the image has the file so, delete it from your copy.',
        })),
    ),
};
