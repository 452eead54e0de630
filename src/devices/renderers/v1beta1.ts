import * as api from '../../../imports/resource_v1beta1';
import type { ResourceClaimProps } from '../claim-props';
import { alternativesOf, claimParts, classSpec, exactPart, POD_FORM } from './parts';
import { claimRenderer, type DeviceRenderer, ifSet, OBJECT_ID } from './renderer';

export function flatClaimSpec(props: ResourceClaimProps): api.ResourceClaimSpec {
  const requests = ifSet(props.requests)?.map((request) => ({
    name: request.name,
    ...exactPart(request),
    firstAvailable: alternativesOf(request),
  }));
  return { devices: { ...claimParts(props), requests } };
}

export const v1beta1: DeviceRenderer = {
  podForm: POD_FORM,
  deviceClass: (scope, props) =>
    new api.DeviceClass(scope, OBJECT_ID, { metadata: props.metadata, spec: classSpec(props) }),
  ...claimRenderer(api, flatClaimSpec),
};
