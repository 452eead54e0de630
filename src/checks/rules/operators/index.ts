import type { IRule } from '../../rule';
import { ambiguousCatalog } from './ambiguous-catalog';
import { bundleFileSkipped } from './bundle-file-skipped';
import { bundleMismatch } from './bundle-mismatch';
import { bundleNeedsCrd } from './bundle-needs-crd';
import { bundleNotForCluster } from './bundle-not-for-cluster';
import { bundleNotForNamespace } from './bundle-not-for-namespace';
import { bundleObjectExists } from './bundle-object-exists';
import { bundleRefused } from './bundle-refused';
import { catalogOutranksOpenShift } from './catalog-outranks-openshift';
import { deprecatedOperator } from './deprecated-operator';
import { extensionNameTooLong } from './extension-name-too-long';
import { floatingVersion } from './floating-version';
import { installerAccountIgnored } from './installer-account-ignored';
import { installerAccountRequired } from './installer-account-required';
import { installerCanEscalate } from './installer-can-escalate';
import { installerLacksPermission } from './installer-lacks-permission';
import { installerReadsAllSecrets } from './installer-reads-all-secrets';
import { invalidDeploymentConfig } from './invalid-deployment-config';
import { invalidVersionRange } from './invalid-version-range';
import { missingUpgradeEdge } from './missing-upgrade-edge';
import { noMatchingVersion } from './no-matching-version';
import { objectOwnedTwice } from './object-owned-twice';
import { olmApiVersion } from './olm-api-version';
import { olmFeatureUnavailable } from './olm-feature-unavailable';
import { olmReleaseConflict } from './olm-release-conflict';
import { openShiftVersionConflict } from './openshift-version-conflict';
import { operatorIsClusterAdmin } from './operator-is-cluster-admin';
import { packageInstalledTwice } from './package-installed-twice';
import { rangeOutgrowsRbac } from './range-outgrows-rbac';
import { unknownChannel } from './unknown-channel';
import { unknownExtensionConfig } from './unknown-extension-config';
import { unknownOlmRelease } from './unknown-olm-release';
import { unknownPackage } from './unknown-package';
import { unsafeCrdUpgrade } from './unsafe-crd-upgrade';
import { unsupportedInstallMode } from './unsupported-install-mode';

export const operatorsRules: readonly IRule[] = [
  olmApiVersion,
  olmReleaseConflict,
  unknownOlmRelease,
  openShiftVersionConflict,
  extensionNameTooLong,
  invalidVersionRange,
  floatingVersion,
  olmFeatureUnavailable,
  unknownExtensionConfig,
  invalidDeploymentConfig,
  installerAccountRequired,
  installerAccountIgnored,
  catalogOutranksOpenShift,
  bundleMismatch,
  unknownPackage,
  unknownChannel,
  noMatchingVersion,
  ambiguousCatalog,
  bundleRefused,
  unsupportedInstallMode,
  missingUpgradeEdge,
  unsafeCrdUpgrade,
  objectOwnedTwice,
  packageInstalledTwice,
  bundleObjectExists,
  bundleNeedsCrd,
  bundleNotForCluster,
  bundleNotForNamespace,
  bundleFileSkipped,
  deprecatedOperator,
  rangeOutgrowsRbac,
  operatorIsClusterAdmin,
  installerCanEscalate,
  installerReadsAllSecrets,
  installerLacksPermission,
];
