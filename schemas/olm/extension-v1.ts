import type { KindSchema } from '../api';
import { labelSelector } from '../kubernetes/meta';
import { choice, freeform, integer, list, required, struct, text } from '../schema';
import { conditions } from './conditions';
import { DNS_LABEL, DNS_SUBDOMAIN, IMMUTABLE, VERSION_RANGE } from './formats';

// Where upstream's CEL demands the only field that a struct can hold, that field is simply required.

const catalogFilter = struct('CatalogFilter', 'Which bundles of which catalogs may be installed.', {
  channels: list(
    'The channels to take bundles from. Without any, all channels count.',
    text(undefined, DNS_SUBDOMAIN),
    {
      maxItems: 256,
    },
  ),
  packageName: required(text('The package, as the catalogs name it.', { ...DNS_SUBDOMAIN, ...IMMUTABLE })),
  selector: labelSelector('The catalogs to look in. Without it, all of them.', { 'x-kubernetes-list-type': 'atomic' }),
  upgradeConstraintPolicy: choice(
    'UpgradeConstraintPolicy',
    'Whether an upgrade must follow an edge of the catalog, or you vouch for it yourself.',
    ['CatalogProvided', 'SelfCertified'],
    { default: 'CatalogProvided' },
  ),
  version: text('A version such as `1.2.3`, or a range. Without it, the highest version wins.', VERSION_RANGE),
});

const preflight = struct('PreflightConfig', 'The checks that run before a bundle is applied.', {
  crdUpgradeSafety: required(
    struct('CrdUpgradeSafetyConfig', 'The check that new CRDs still fit the stored objects.', {
      enforcement: required(choice('CrdUpgradeSafetyEnforcement', 'Whether the check runs.', ['None', 'Strict'])),
    }),
  ),
});

const spec = struct('ClusterExtensionSpec', 'What to install, where, and as whom.', {
  config: struct('ClusterExtensionConfig', 'Settings for the bundle. Only OLM 1.8 and preview installations have it.', {
    configType: required(choice('ConfigType', 'Where the settings are.', ['Inline'])),
    inline: required(freeform('The settings: `watchNamespace` and `deploymentConfig`.', { minProperties: 1 })),
  }),
  install: struct('ClusterExtensionInstallConfig', 'How the bundle is applied.', { preflight: required(preflight) }),
  namespace: required(
    text('The existing namespace that gets the namespaced objects of the bundle.', { ...DNS_LABEL, ...IMMUTABLE }),
  ),
  progressDeadlineMinutes: integer('How long a rollout may take. Only preview installations have it.', {
    format: 'int32',
    minimum: 10,
    maximum: 720,
  }),
  serviceAccount: struct(
    'ServiceAccountReference',
    'The account in the namespace that applies the bundle. It is required through OLM 1.10 and ignored from 1.11.',
    { name: required(text('The name of the account.', { ...DNS_SUBDOMAIN, minLength: 1, ...IMMUTABLE })) },
  ),
  source: required(
    struct('SourceConfig', 'Where the bundle comes from.', {
      catalog: required(catalogFilter),
      sourceType: required(choice('SourceType', 'The kind of source.', ['Catalog'])),
    }),
  ),
});

const status = struct('ClusterExtensionStatus', 'What OLM reports.', {
  activeRevisions: list(
    'The revisions that are installed or rolling out. Only preview installations have it.',
    struct('RevisionStatus', 'One revision.', { conditions, name: required(text('The name of the revision.')) }),
    { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] },
  ),
  conditions,
  install: struct('ClusterExtensionInstallStatus', 'What is installed.', {
    bundle: required(
      struct('BundleMetadata', 'The last bundle that was applied whole.', {
        name: required(text('The name of the bundle in its catalog.')),
        release: text('What tells rebuilds of one version apart.', { maxLength: 20 }),
        version: required(text('The semantic version of the bundle.')),
      }),
    ),
  }),
});

export const clusterExtensionV1: KindSchema = {
  kind: 'ClusterExtension',
  plural: 'clusterextensions',
  namespaced: false,
  schema: struct('ClusterExtension', 'An operator that OLM installs from a catalog.', { spec, status }),
};
