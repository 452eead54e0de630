import type { Construct } from 'constructs';
import type { UnknownProp } from '../checks/rules/props/unknown-prop';
import { nearest } from '../manifests/nearest';
import type { ResourceClaimProps, ResourceClaimTemplateProps } from './claim-props';
import type { DeviceRequest } from './device-request';
import type { DeviceSelector } from './device-selector';

// tsx runs a program without checking its types, so the usual slips are named here.

const CLAIM_NAMES = Object.keys({
  allocateImmediately: 0,
  claimAnnotations: 0,
  claimLabels: 0,
  config: 0,
  constraints: 0,
  kubernetesVersion: 0,
  metadata: 0,
  parametersRef: 0,
  pinnedName: 0,
  requests: 0,
} satisfies Record<keyof ResourceClaimTemplateProps, 0>);

const REQUEST_NAMES = Object.keys({
  adminAccess: 0,
  allDevices: 0,
  capacity: 0,
  count: 0,
  deviceClass: 0,
  firstAvailable: 0,
  name: 0,
  selectors: 0,
  tolerations: 0,
} satisfies Record<keyof DeviceRequest, 0>);

/** The props of a claim and its requests that nothing reads. */
export function unknownIn(props: ResourceClaimProps): UnknownProp[] {
  const among = (names: readonly string[], given: object, prefix: string): UnknownProp[] =>
    Object.entries(given)
      .filter(([key, value]) => value !== undefined && !names.includes(key))
      .map(([key]) => ({ path: prefix + key, similar: nearest(key, names) }));
  return [
    ...among(CLAIM_NAMES, props, ''),
    ...props.requests.flatMap((request, index) => [
      ...among(REQUEST_NAMES, request, `requests[${index}].`),
      ...(request.firstAvailable ?? []).flatMap((alternative, rank) =>
        among(REQUEST_NAMES, alternative, `requests[${index}].firstAvailable[${rank}].`),
      ),
    ]),
  ];
}

export function refuseWrongSelectors(where: string, selectors: readonly DeviceSelector[] | undefined): void {
  const list = selectors ?? [];
  if (Array.isArray(list) && list.every((each) => typeof each?.expression === 'string')) return;
  throw new Error(`${where}: selectors go in a list, such as [DeviceSelector.cel(expression)].`);
}

export function refuseWrongRequests({ node }: Construct, { requests }: ResourceClaimProps): void {
  if (!Array.isArray(requests)) throw new Error(`${node.path}: requests takes a list of { name, deviceClass }.`);
  for (const { deviceClass, selectors } of requests.flatMap((each) => [each, ...(each.firstAvailable ?? [])])) {
    refuseWrongSelectors(node.path, selectors);
    if (typeof deviceClass === 'string') {
      throw new Error(`${node.path}: deviceClass takes a DeviceClass, or DeviceClass.fromName('${deviceClass}').`);
    }
  }
}
