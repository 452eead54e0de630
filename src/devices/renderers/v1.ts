import * as v1Api from '../../../imports/resource_v1';
import * as v1beta2Api from '../../../imports/resource_v1beta2';
import type { DeviceRequest } from '../device-request';
import { alternativesOf, claimParts, classSpec, exactPart, POD_FORM } from './parts';
import { claimRenderer, type DeviceRenderer, ifSet, OBJECT_ID } from './renderer';

function requestOf(request: DeviceRequest): v1Api.DeviceRequest {
  const exactly = exactPart(request) as v1Api.ExactDeviceRequest;
  const isExact = Object.values(exactly).some((value) => value !== undefined);
  return { name: request.name, exactly: isExact ? exactly : undefined, firstAvailable: alternativesOf(request) };
}

/** v1beta2 became v1 unchanged. */
function rendererOf(api: typeof v1Api | typeof v1beta2Api): DeviceRenderer {
  return {
    podForm: POD_FORM,
    deviceClass: (scope, props) =>
      new api.DeviceClass(scope, OBJECT_ID, { metadata: props.metadata, spec: classSpec(props) }),
    ...claimRenderer<v1Api.ResourceClaimSpec>(api, (props) => ({
      devices: { ...claimParts(props), requests: ifSet(props.requests)?.map(requestOf) },
    })),
  };
}

export const v1 = rendererOf(v1Api);
export const v1beta2 = rendererOf(v1beta2Api);
