import { sitedExtensionsIn } from '../../../views/operators/extensions';
import { type IRule, Severity } from '../../rule';

export const installerAccountRequired: IRule = {
  id: 'installer-account-required',
  severity: Severity.ERROR,
  summary: 'An extension names an installer account, on OpenShift and through upstream OLM 1.10.',
  check: (manifests) =>
    sitedExtensionsIn(manifests)
      .filter(({ release, accountName }) => release.usesInstaller && accountName === undefined)
      .map(({ object, release }) => ({
        object,
        field: 'spec.serviceAccount',
        message: `${release.label} refuses an extension without an account to install it with.`,
        fix: 'Name a ServiceAccount in the install namespace.',
      })),
};
