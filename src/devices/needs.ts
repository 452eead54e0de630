import {
  DRA_FEATURES,
  DRA_SINCE,
  DRA_VERSIONS,
  DraFeature,
  FIRST_DRA_MINOR,
  type MinorRange,
} from '../kubernetes/dra-releases';
import type { ResourceClaimProps } from './claim-props';
import type { DeviceClassProps } from './device-class';
import type { DeviceRequestOptions } from './device-request';

/** Something in a construct's props that only some minors can express. */
export interface Need {
  readonly what: string;
  readonly minors: MinorRange;
}

const OLD_MODEL = DRA_VERSIONS.v1alpha2;
const NEW_MODEL: MinorRange = { first: DRA_VERSIONS.v1alpha3.first };
const ANY_MODEL: Need = { what: 'Dynamic Resource Allocation', minors: { first: FIRST_DRA_MINOR } };

/** Whether a prop says anything. An empty list or map does not. */
export function isSet(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

function need(value: unknown, what: string, minors: MinorRange): Need[] {
  return isSet(value) ? [{ what, minors }] : [];
}

export function classNeeds(props: DeviceClassProps): Need[] {
  return [
    ANY_MODEL,
    ...need(!props.driver, 'A class without a driver', NEW_MODEL),
    ...need(props.selectors, 'selectors', NEW_MODEL),
    ...need(props.config, 'config', NEW_MODEL),
    ...need(props.extendedResourceName, 'extendedResourceName', DRA_FEATURES[DraFeature.EXTENDED_RESOURCE]),
    ...need(props.parametersRef, 'parametersRef', OLD_MODEL),
    ...need(props.suitableNodeLabels, 'suitableNodeLabels', OLD_MODEL),
    ...need(props.structuredParameters, 'structuredParameters', { first: DRA_SINCE.structuredParameters }),
    ...need(props.structuredParameters === false, 'structuredParameters: false', OLD_MODEL),
  ];
}

export function claimNeeds({ requests, constraints = [], ...props }: ResourceClaimProps): Need[] {
  const distinct = constraints.some(({ distinctAttribute }) => distinctAttribute !== undefined);
  return [
    ANY_MODEL,
    ...need(requests.length !== 1, `A claim with ${requests.length} requests`, NEW_MODEL),
    ...requests.flatMap(({ firstAvailable = [], adminAccess, ...request }) => [
      ...requestNeeds(request, request.name),
      ...need(adminAccess, `adminAccess in request ${request.name}`, DRA_FEATURES[DraFeature.ADMIN_ACCESS]),
      ...need(firstAvailable, `firstAvailable in request ${request.name}`, DRA_FEATURES[DraFeature.PRIORITIZED_LIST]),
      ...firstAvailable.flatMap((alternative) => gatedNeeds(alternative, `${request.name}/${alternative.name}`)),
    ]),
    ...(distinct
      ? need(distinct, 'distinctAttribute', DRA_FEATURES[DraFeature.CONSUMABLE_CAPACITY])
      : need(constraints, 'constraints', NEW_MODEL)),
    ...need(props.config, 'config', NEW_MODEL),
    ...need(props.parametersRef, 'parametersRef', OLD_MODEL),
    ...need(props.allocateImmediately, 'allocateImmediately', OLD_MODEL),
  ];
}

function requestNeeds(request: DeviceRequestOptions, name: string): Need[] {
  return [
    ...need(request.selectors, `selectors in request ${name}`, NEW_MODEL),
    ...need((request.count ?? 1) !== 1, `count: ${request.count} in request ${name}`, NEW_MODEL),
    ...need(request.allDevices, `allDevices in request ${name}`, NEW_MODEL),
    ...gatedNeeds(request, name),
  ];
}

function gatedNeeds({ tolerations, capacity }: DeviceRequestOptions, name: string): Need[] {
  return [
    ...need(tolerations, `tolerations in request ${name}`, DRA_FEATURES[DraFeature.DEVICE_TAINTS]),
    ...need(capacity, `capacity in request ${name}`, DRA_FEATURES[DraFeature.CONSUMABLE_CAPACITY]),
  ];
}
