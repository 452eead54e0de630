import type { IRule } from '../../rule';
import { adminAccessNotAllowed } from './admin-access-not-allowed';
import { claimBypassesScheduler } from './claim-bypasses-scheduler';
import { deviceLimitExceeded } from './device-limit-exceeded';
import { draFeatureNotInVersion } from './dra-feature-not-in-version';
import { draKubeletSkew } from './dra-kubelet-skew';
import { draOffByDefault } from './dra-off-by-default';
import { draSwitchedOff } from './dra-switched-off';
import { draVersionNotServed } from './dra-version-not-served';
import { invalidCapacityPolicy } from './invalid-capacity-policy';
import { invalidDeviceConstraint } from './invalid-device-constraint';
import { invalidDeviceCounter } from './invalid-device-counter';
import { invalidDeviceRequest } from './invalid-device-request';
import { invalidDeviceSelector } from './invalid-device-selector';
import { invalidDeviceToleration } from './invalid-device-toleration';
import { invalidDriverConfig } from './invalid-driver-config';
import { invalidNamedResources } from './invalid-named-resources';
import { invalidNodeSelector } from './invalid-node-selector';
import { invalidPodClaim } from './invalid-pod-claim';
import { invalidResourceSlice } from './invalid-resource-slice';
import { invalidSchedulingContext } from './invalid-scheduling-context';
import { noNodeMeetsClaim } from './no-node-meets-claim';
import { oversharedClaim } from './overshared-claim';
import { podClaimForm } from './pod-claim-form';
import { selectorFailsOnDevice } from './selector-fails-on-device';
import { tooManyDevices } from './too-many-devices';
import { uncountedGpus } from './uncounted-gpus';
import { unknownDeviceAttribute } from './unknown-device-attribute';
import { unknownDeviceRequest } from './unknown-device-request';
import { unusedPodClaim } from './unused-pod-claim';
import { writtenResourceSlice } from './written-resource-slice';

export const devicesRules: readonly IRule[] = [
  draVersionNotServed,
  draFeatureNotInVersion,
  draSwitchedOff,
  draKubeletSkew,
  draOffByDefault,
  deviceLimitExceeded,
  invalidDeviceRequest,
  invalidDeviceToleration,
  invalidDeviceConstraint,
  invalidDriverConfig,
  invalidDeviceSelector,
  tooManyDevices,
  adminAccessNotAllowed,
  invalidPodClaim,
  podClaimForm,
  unknownDeviceRequest,
  unusedPodClaim,
  uncountedGpus,
  claimBypassesScheduler,
  oversharedClaim,
  invalidSchedulingContext,
  invalidResourceSlice,
  invalidDeviceCounter,
  invalidCapacityPolicy,
  invalidNodeSelector,
  invalidNamedResources,
  writtenResourceSlice,
  unknownDeviceAttribute,
  noNodeMeetsClaim,
  selectorFailsOnDevice,
];
