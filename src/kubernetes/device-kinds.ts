import type { GroupKind } from './kinds';

export const DEVICE_CLASS = 'DeviceClass.resource.k8s.io';
export const DEVICE_TAINT_RULE = 'DeviceTaintRule.resource.k8s.io';
export const POD_SCHEDULING_CONTEXT = 'PodSchedulingContext.resource.k8s.io';
export const RESOURCE_CLAIM = 'ResourceClaim.resource.k8s.io';
export const RESOURCE_CLAIM_PARAMETERS = 'ResourceClaimParameters.resource.k8s.io';
export const RESOURCE_CLAIM_TEMPLATE = 'ResourceClaimTemplate.resource.k8s.io';
export const RESOURCE_CLASS = 'ResourceClass.resource.k8s.io';
export const RESOURCE_CLASS_PARAMETERS = 'ResourceClassParameters.resource.k8s.io';
export const RESOURCE_SLICE = 'ResourceSlice.resource.k8s.io';

/** Where the kinds that describe a claim keep its spec. */
export const CLAIM_SPEC_FIELDS: Readonly<Record<GroupKind, string>> = {
  [RESOURCE_CLAIM]: 'spec',
  [RESOURCE_CLAIM_TEMPLATE]: 'spec.spec',
};

/** Where most workloads, custom ones included, keep the spec of their Pods. */
export const USUAL_POD_SPEC_FIELD = 'spec.template.spec';

/** Where the built-in kinds that run Pods keep their spec. */
export const POD_SPEC_FIELDS: Readonly<Record<GroupKind, string>> = {
  'CronJob.batch': 'spec.jobTemplate.spec.template.spec',
  'DaemonSet.apps': USUAL_POD_SPEC_FIELD,
  'Deployment.apps': USUAL_POD_SPEC_FIELD,
  'Job.batch': USUAL_POD_SPEC_FIELD,
  Pod: 'spec',
  PodTemplate: 'template.spec',
  'ReplicaSet.apps': USUAL_POD_SPEC_FIELD,
  ReplicationController: USUAL_POD_SPEC_FIELD,
  'StatefulSet.apps': USUAL_POD_SPEC_FIELD,
};
