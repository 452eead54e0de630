import { sitedExtensionsIn } from '../../../views/operators/extensions';
import { type IRule, Severity } from '../../rule';

export const installerAccountIgnored: IRule = {
  id: 'installer-account-ignored',
  severity: Severity.WARNING,
  summary: 'From upstream OLM 1.11, nothing relies on an installer account to limit an extension.',
  check: (manifests) =>
    sitedExtensionsIn(manifests)
      .filter(({ release }) => !release.usesInstaller)
      .filter(({ accountName, permissions }) => accountName || permissions === 'rules' || permissions === 'account')
      .map(({ object, release }) => ({
        object,
        field: 'spec.serviceAccount',
        message: `${release.label} installs as cluster-admin and ignores the installer account, so its permissions limit nothing.`,
        fix: 'Leave the account or the permissions prop out, and restrict who may write ClusterExtensions.',
      })),
};
