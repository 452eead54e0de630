import { duration, flag, having, instanceOf, listOf, map, number, struct, text, texts } from '../core/prop-shape';
import { olmShape } from '../inputs/olm/olm-release';
import { InstallerPermissions } from './installer-permissions';
import { OperatorBundle } from './operator-bundle';
import type { ExistingCatalogOptions, OperatorCatalogProps } from './operator-catalog';
import type { OperatorExtensionProps } from './operator-extension-props';

const bundle = instanceOf(OperatorBundle, 'a bundle, such as OperatorBundle.fromDirectory(path)');

export const extensionShape = struct<OperatorExtensionProps>(
  {
    installNamespace: text,
    createNamespace: flag,
    name: text,
    olm: olmShape,
    bundle,
    upgradesFrom: listOf(bundle),
    packageName: text,
    version: text,
    channels: texts,
    catalog: having('name', 'an OperatorCatalog, or OperatorCatalog.fromName(name)'),
    catalogLabels: map,
    permissions: instanceOf(
      InstallerPermissions,
      'InstallerPermissions.fromRules(), existingServiceAccount() or clusterAdmin()',
    ),
    serviceAccountName: text,
    watchNamespace: text,
    deploymentConfig: map,
    selfCertified: flag,
    crdUpgradeSafety: flag,
    allowPrune: flag,
  },
  'installNamespace',
);

export const catalogShape = struct<OperatorCatalogProps>(
  { image: text, contents: text, labels: map, name: text, olm: olmShape, pollInterval: duration, priority: number },
  'image',
);

export const existingCatalogShape = struct<ExistingCatalogOptions>({ contents: text });
