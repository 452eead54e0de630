import * as api from '../../../imports/resource_v1alpha3';
import type { ResourceClaimProps } from '../claim-props';
import { classSpec, POD_FORM } from './parts';
import { claimRenderer, type DeviceRenderer, OBJECT_ID } from './renderer';
import { flatClaimSpec } from './v1beta1';

/** v1beta1's shape, less what came with Kubernetes 1.34. */
function claimSpec(props: ResourceClaimProps): api.ResourceClaimSpec {
  return flatClaimSpec({
    ...props,
    constraints: props.constraints?.filter(({ distinctAttribute }) => distinctAttribute === undefined),
    requests: props.requests.map((request) => ({
      ...request,
      capacity: undefined,
      firstAvailable: request.firstAvailable?.map((alternative) => ({ ...alternative, capacity: undefined })),
    })),
  });
}

export const v1alpha3: DeviceRenderer = {
  podForm: POD_FORM,
  deviceClass: (scope, { extendedResourceName, ...props }) =>
    new api.DeviceClass(scope, OBJECT_ID, { metadata: props.metadata, spec: classSpec(props) }),
  ...claimRenderer(api, claimSpec),
};
