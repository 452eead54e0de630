import { duration, flag, having, listOf, map, number, shape, struct, text, texts } from '../core/prop-shape';
import { InstallerPermissions } from './installer-permissions';
import { OperatorBundle } from './operator-bundle';
import type { OperatorCatalogProps } from './operator-catalog';
import type { OperatorExtensionProps } from './operator-extension-props';

const olm = having('id', "an OlmRelease, such as OlmRelease.openShift('4.18')");
const bundle = shape(
  'a bundle, such as OperatorBundle.fromDirectory(path)',
  (value) => value instanceof OperatorBundle,
);

export const extensionShape = struct<OperatorExtensionProps>(
  {
    installNamespace: text,
    createNamespace: flag,
    name: text,
    olm,
    bundle,
    upgradesFrom: listOf(bundle),
    packageName: text,
    version: text,
    channels: texts,
    catalog: having('name', 'an OperatorCatalog, or OperatorCatalog.fromName(name)'),
    catalogLabels: map,
    permissions: shape(
      'InstallerPermissions.fromRules(), existingServiceAccount() or clusterAdmin()',
      (value) => value instanceof InstallerPermissions,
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
  { image: text, contents: text, labels: map, name: text, olm, pollInterval: duration, priority: number },
  'image',
);
