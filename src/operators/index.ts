export type { InstallerGrant, PolicyRule } from '../inputs/olm/installer-grants';
export { OlmRelease, type OlmReleaseOptions } from '../inputs/olm/olm-release';
export { InstallerPermissions, type InstallerRulesOptions } from './installer-permissions';
export { type BundleInstallOptions, OperatorBundle } from './operator-bundle';
export {
  type ExistingCatalogOptions,
  type IOperatorCatalog,
  OperatorCatalog,
  type OperatorCatalogProps,
} from './operator-catalog';
export { OperatorExtension } from './operator-extension';
export type { OperatorExtensionProps } from './operator-extension-props';
