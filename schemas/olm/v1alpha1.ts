import type { Api } from '../api';
import { choice, flag, required, struct, text, use } from '../schema';
import { conditions } from './conditions';
import { DNS_LABEL, IMMUTABLE, VERSION_RANGE } from './formats';

const bundleMetadata = struct('BundleMetadata', 'One version of a package.', {
  name: required(text('The name of the bundle in its catalog.')),
  version: required(text('The semantic version of the bundle.')),
});

const extensionSpec = struct('ClusterExtensionSpec', 'What to install, where, and as whom.', {
  channel: text('The one channel to take bundles from. Without it, all channels count.', {
    maxLength: 48,
    pattern: '^[a-z0-9]+([\\.-][a-z0-9]+)*$',
  }),
  installNamespace: required(
    text('The existing namespace that gets the namespaced objects of the bundle.', { ...DNS_LABEL, ...IMMUTABLE }),
  ),
  packageName: required(
    text('The package, as the catalogs name it.', { maxLength: 48, pattern: '^[a-z0-9]+(-[a-z0-9]+)*$' }),
  ),
  preflight: struct('PreflightConfig', 'The checks that run before a bundle is applied.', {
    crdUpgradeSafety: struct('CrdUpgradeSafetyConfig', 'The check that new CRDs still fit the stored objects.', {
      disabled: flag('Whether to skip the check.'),
    }),
  }),
  serviceAccount: required(
    struct('ServiceAccountReference', 'The account in the install namespace that applies the bundle.', {
      name: required(
        text('The name of the account.', { maxLength: 253, pattern: '^[a-z0-9]+([.|-][a-z0-9]+)*$', ...IMMUTABLE }),
      ),
    }),
  ),
  upgradeConstraintPolicy: choice(
    'UpgradeConstraintPolicy',
    'Whether an upgrade must follow an edge of the catalog.',
    ['Enforce', 'Ignore'],
    { default: 'Enforce' },
  ),
  version: text('A version such as `1.2.3`, or a range. Without it, the highest version wins.', VERSION_RANGE),
});

export const olmV1alpha1: Api = {
  group: 'olm.operatorframework.io',
  version: 'v1alpha1',
  module: 'olm',
  kinds: [
    {
      kind: 'ClusterExtension',
      plural: 'clusterextensions',
      namespaced: false,
      list: true,
      schema: struct('ClusterExtension', 'An operator that OLM installs from a catalog, on OpenShift 4.17.', {
        spec: extensionSpec,
        status: struct('ClusterExtensionStatus', 'What OLM reports.', {
          conditions,
          installedBundle: use('The last bundle that was applied whole.', bundleMetadata),
          resolvedBundle: use('The bundle that the spec leads to.', bundleMetadata),
        }),
      }),
    },
  ],
};
