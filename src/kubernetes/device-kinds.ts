import type { GroupKind } from './kinds';

export const DEVICE_CLASS = 'DeviceClass.resource.k8s.io';
export const DEVICE_TAINT_RULE = 'DeviceTaintRule.resource.k8s.io';
export const POD_SCHEDULING_CONTEXT = 'PodSchedulingContext.resource.k8s.io';
export const RESOURCE_CLAIM = 'ResourceClaim.resource.k8s.io';
export const RESOURCE_CLAIM_PARAMETERS = 'ResourceClaimParameters.resource.k8s.io';
export const RESOURCE_CLAIM_TEMPLATE = 'ResourceClaimTemplate.resource.k8s.io';
export const RESOURCE_CLASS = 'ResourceClass.resource.k8s.io';
export const RESOURCE_CLASS_PARAMETERS = 'ResourceClassParameters.resource.k8s.io';
export const RESOURCE_POOL_STATUS_REQUEST = 'ResourcePoolStatusRequest.resource.k8s.io';
export const RESOURCE_SLICE = 'ResourceSlice.resource.k8s.io';

/** Where the kinds that describe a claim keep its spec. */
export const CLAIM_SPEC_FIELDS: Readonly<Record<GroupKind, string>> = {
  [RESOURCE_CLAIM]: 'spec',
  [RESOURCE_CLAIM_TEMPLATE]: 'spec.spec',
};
