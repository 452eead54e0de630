import { WORKLOAD } from '../core/pod-edits';
import {
  duration,
  type Fields,
  flag,
  having,
  listOf,
  map,
  number,
  oneOf,
  pinnedName,
  struct,
  text,
  texts,
} from '../core/prop-shape';
import type { AttachOptions } from './attachment';
import type { ClaimConfig, ResourceClaimProps, ResourceClaimTemplateProps } from './claim-props';
import type { DeviceClassProps } from './device-class';
import type { ClassParametersReference, DeviceObjectProps, DriverConfig, ParametersReference } from './device-options';
import {
  type DeviceAlternative,
  type DeviceConstraint,
  type DeviceRequest,
  type DeviceRequestOptions,
  DeviceTaintEffect,
  type DeviceToleration,
} from './device-request';
import type { PodSchedulingContextProps } from './pod-scheduling-context';
import type { ResourceSliceDumpProps } from './resource-slice-dump';

export const selectors = listOf(having('expression', 'a selector, such as DeviceSelector.cel(expression)'));
const deviceClass = having('name', 'a DeviceClass, or DeviceClass.fromName(name)');

const OBJECT: Fields<DeviceObjectProps> = { kubernetesVersion: text, metadata: map };
const CONFIG: Fields<DriverConfig> = { driver: text, parameters: map };
const PARAMETERS: Fields<ParametersReference> = { kind: text, name: text, apiGroup: text };

const toleration = struct<DeviceToleration>({
  key: text,
  value: text,
  effect: oneOf(DeviceTaintEffect),
  evictAfter: duration,
});
const REQUEST: Fields<DeviceRequestOptions> = {
  name: text,
  selectors,
  count: number,
  allDevices: flag,
  tolerations: listOf(toleration),
  capacity: map,
};
const alternative = struct<DeviceAlternative>({ ...REQUEST, deviceClass }, 'name', 'deviceClass');
const request = struct<DeviceRequest>(
  { ...REQUEST, deviceClass, firstAvailable: listOf(alternative), adminAccess: flag },
  'name',
);

const CLAIM: Fields<ResourceClaimProps> = {
  ...OBJECT,
  requests: listOf(request),
  constraints: listOf(struct<DeviceConstraint>({ matchAttribute: text, distinctAttribute: text, requests: texts })),
  config: listOf(struct<ClaimConfig>({ ...CONFIG, requests: texts }, 'driver', 'parameters')),
  parametersRef: struct<ParametersReference>(PARAMETERS, 'kind', 'name'),
  allocateImmediately: flag,
};

export const claimShape = struct<ResourceClaimProps>(CLAIM, 'requests');

export const templateShape = struct<ResourceClaimTemplateProps>(
  { ...CLAIM, claimLabels: map, claimAnnotations: map, pinnedName },
  'requests',
);

export const classShape = struct<DeviceClassProps>({
  ...OBJECT,
  driver: text,
  selectors,
  config: listOf(struct<DriverConfig>(CONFIG, 'driver', 'parameters')),
  extendedResourceName: text,
  parametersRef: struct<ClassParametersReference>({ ...PARAMETERS, namespace: text }, 'kind', 'name'),
  suitableNodeLabels: map,
  structuredParameters: flag,
});

export const contextShape = struct<PodSchedulingContextProps>({
  ...OBJECT,
  podName: text,
  podUid: text,
  potentialNodes: texts,
  selectedNode: text,
});

export const attachShape = struct<AttachOptions>({ ...WORKLOAD, containers: texts, requests: texts, name: text });

export const dumpShape = struct<ResourceSliceDumpProps>({ path: text }, 'path');
