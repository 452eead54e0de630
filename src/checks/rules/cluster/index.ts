import type { IRule } from '../../rule';
import { addressInClusterRange } from './address-in-cluster-range';
import { clusterNameMismatch } from './cluster-name-mismatch';
import { conflictingSettings } from './conflicting-settings';
import { damagedFile } from './damaged-file';
import { duplicateFile } from './duplicate-file';
import { emptyCluster } from './empty-cluster';
import { endpointIsHost } from './endpoint-is-host';
import { endpointUsedTwice } from './endpoint-used-twice';
import { endpointsDisagree } from './endpoints-disagree';
import { evenControlPlane } from './even-control-plane';
import { flagLimit } from './flag-limit';
import { harmfulFlag } from './harmful-flag';
import { hostInTwoPools } from './host-in-two-pools';
import { ignitionLimits } from './ignition-limits';
import { invalidCertificateName } from './invalid-certificate-name';
import { invalidCertificatePeriod } from './invalid-certificate-period';
import { invalidCidr } from './invalid-cidr';
import { invalidEndpoint } from './invalid-endpoint';
import { invalidHealthCheck } from './invalid-health-check';
import { invalidHostAddress } from './invalid-host-address';
import { invalidImageTag } from './invalid-image-tag';
import { invalidMachineMetadata } from './invalid-machine-metadata';
import { invalidNamingTemplate } from './invalid-naming-template';
import { invalidReplicas } from './invalid-replicas';
import { invalidRollout } from './invalid-rollout';
import { invalidSelector } from './invalid-selector';
import { invalidTaint } from './invalid-taint';
import { invalidVersion } from './invalid-version';
import { invalidVirtualIp } from './invalid-virtual-ip';
import { misfitRange } from './misfit-range';
import { missingKubeVipSwitch } from './missing-kube-vip-switch';
import { missingMoveLabel } from './missing-move-label';
import { missingProviderId } from './missing-provider-id';
import { nkpRelease } from './nkp-release';
import { noPoolFits } from './no-pool-fits';
import { noSpareHost } from './no-spare-host';
import { overlappingRanges } from './overlapping-ranges';
import { ownKubeVip } from './own-kube-vip';
import { refusedNodeLabel } from './refused-node-label';
import { scriptNotExecutable } from './script-not-executable';
import { selectorMissesTemplate } from './selector-misses-template';
import { misspeltFlag, refusedFlag, refusedGate, sharedPlaceholder, uncheckedVersion } from './settings';
import { strayTemplate } from './stray-template';
import { tooFewHosts } from './too-few-hosts';
import { unquotedText } from './unquoted-text';
import { unusableRange } from './unusable-range';
import { versionSkew } from './version-skew';
import { virtualIpIsHost } from './virtual-ip-is-host';

export const clusterRules: readonly IRule[] = [
  emptyCluster,
  clusterNameMismatch,
  invalidHostAddress,
  hostInTwoPools,
  invalidEndpoint,
  invalidVirtualIp,
  endpointsDisagree,
  virtualIpIsHost,
  endpointUsedTwice,
  endpointIsHost,
  invalidCidr,
  unusableRange,
  overlappingRanges,
  addressInClusterRange,
  invalidReplicas,
  evenControlPlane,
  tooFewHosts,
  invalidRollout,
  noSpareHost,
  noPoolFits,
  invalidVersion,
  versionSkew,
  nkpRelease,
  uncheckedVersion,
  invalidSelector,
  selectorMissesTemplate,
  invalidMachineMetadata,
  invalidNamingTemplate,
  invalidHealthCheck,
  invalidCertificatePeriod,
  conflictingSettings,
  duplicateFile,
  damagedFile,
  ignitionLimits,
  invalidImageTag,
  invalidCertificateName,
  missingProviderId,
  missingKubeVipSwitch,
  ownKubeVip,
  refusedFlag,
  misspeltFlag,
  flagLimit,
  refusedGate,
  harmfulFlag,
  sharedPlaceholder,
  misfitRange,
  refusedNodeLabel,
  invalidTaint,
  scriptNotExecutable,
  strayTemplate,
  unquotedText,
  missingMoveLabel,
];
