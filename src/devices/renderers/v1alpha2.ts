import * as api from '../../../imports/resource_v1alpha2';
import { DRA_SINCE } from '../../kubernetes/dra-releases';
import type { ResourceClaimProps } from '../claim-props';
import { claimRenderer, type DeviceRenderer, ifSet, OBJECT_ID } from './renderer';

function claimSpec({ requests, parametersRef, allocateImmediately }: ResourceClaimProps): api.ResourceClaimSpec {
  const deviceClass = requests[0]?.deviceClass ?? requests[0]?.firstAvailable?.[0]?.deviceClass;
  return {
    resourceClassName: deviceClass?.name as string,
    parametersRef,
    allocationMode: allocateImmediately ? 'Immediate' : undefined,
  };
}

function nodesLabelled(labels: Record<string, string> = {}): api.NodeSelector | undefined {
  const matchExpressions = Object.keys(labels)
    .sort()
    .map((key) => ({ key, operator: api.NodeSelectorOperator.IN, values: [labels[key]] }));
  return ifSet(matchExpressions) && { nodeSelectorTerms: [{ matchExpressions }] };
}

export const v1alpha2: DeviceRenderer = {
  podForm: { entry: (name, source) => ({ name, source }), namesRequests: false },
  deviceClass: (scope, props, minor) =>
    new api.ResourceClass(scope, OBJECT_ID, {
      metadata: props.metadata,
      // A missing driver is a finding already, which the schema need not repeat.
      driverName: props.driver || 'unknown',
      parametersRef: props.parametersRef,
      structuredParameters: ifSet(props.structuredParameters ?? minor >= DRA_SINCE.structuredParameters),
      suitableNodes: nodesLabelled(props.suitableNodeLabels),
    }),
  ...claimRenderer(api, claimSpec),
};
