import * as api from '../../../imports/resource_v1';
import type { ResourceClaimProps } from '../claim-props';
import type { DeviceClassProps } from '../device-class';
import type { DriverConfig } from '../device-options';
import type { DeviceAlternative, DeviceRequest, DeviceRequestOptions, DeviceToleration } from '../device-request';
import { DeviceSelector } from '../device-selector';
import { ifSet, type PodForm } from './renderer';

// The parts that have had one shape since Kubernetes 1.31.

export const POD_FORM: PodForm = { entry: (name, reference) => ({ name, ...reference }), namesRequests: true };

export function classSpec({ driver, selectors = [], config, ...props }: DeviceClassProps): api.DeviceClassSpec {
  return {
    selectors: selectorsOf([...(driver ? [DeviceSelector.driver(driver)] : []), ...selectors]),
    config: ifSet(config)?.map(opaqueOf),
    extendedResourceName: props.extendedResourceName,
  };
}

/** What a claim has beside its requests. */
export function claimParts({ constraints, config }: ResourceClaimProps): Omit<api.DeviceClaim, 'requests'> {
  return {
    constraints: ifSet(constraints)?.map((constraint) => ({ ...constraint, requests: ifSet(constraint.requests) })),
    config: ifSet(config)?.map((each) => ({ ...opaqueOf(each), requests: ifSet(each.requests) })),
  };
}

/** What a request asks for by itself, without alternatives. */
export function exactPart(request: DeviceRequest): Partial<api.ExactDeviceRequest> {
  return { ...demandOf(request), deviceClassName: request.deviceClass?.name, adminAccess: ifSet(request.adminAccess) };
}

export function alternativesOf({ firstAvailable }: DeviceRequest): api.DeviceSubRequest[] | undefined {
  return ifSet(firstAvailable)?.map((alternative: DeviceAlternative) => ({
    name: alternative.name,
    deviceClassName: alternative.deviceClass?.name,
    ...demandOf(alternative),
  }));
}

function demandOf(request: DeviceRequestOptions): Partial<api.ExactDeviceRequest> {
  const amounts = Object.entries(request.capacity ?? {}).map(([key, each]) => [key, api.IntOrString.fromString(each)]);
  return {
    selectors: selectorsOf(request.selectors),
    allocationMode: request.allDevices ? 'All' : undefined,
    count: request.count,
    tolerations: ifSet(request.tolerations)?.map(tolerationOf),
    capacity: ifSet(amounts) && { requests: Object.fromEntries(amounts) },
  };
}

function selectorsOf(selectors: DeviceSelector[] | undefined): api.DeviceSelector[] | undefined {
  return ifSet(selectors)?.map(({ expression }) => ({ cel: { expression } }));
}

function opaqueOf({ driver, parameters }: DriverConfig): api.DeviceClassConfiguration {
  return { opaque: { driver, parameters } };
}

function tolerationOf({ key, value, effect, evictAfter }: DeviceToleration): api.DeviceToleration {
  return {
    key,
    value,
    operator: value === undefined ? api.DeviceTolerationOperator.EXISTS : undefined,
    effect: effect as string as api.DeviceTaintEffect,
    tolerationSeconds: evictAfter?.toSeconds(),
  };
}
