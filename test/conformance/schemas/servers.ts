import { APIS } from '../../../schemas';
import { type Api, apiVersionOf, type KindSchema } from '../../../schemas/api';
import type { ControlPlaneOptions } from '../../support/control-plane';

const GATES_1_34 = [
  'DRAAdminAccess',
  'DRAConsumableCapacity',
  'DRADeviceBindingConditions',
  'DRADeviceTaints',
  'DRAExtendedResource',
  'DRAPartitionableDevices',
  'DRAPrioritizedList',
  'DRAResourceClaimDeviceStatus',
];

const served = (...versions: string[]) =>
  `--runtime-config=${versions.map((version) => `resource.k8s.io/${version}=true`).join()}`;

export const SERVER_1_30: ControlPlaneOptions = {
  minor: '1.30',
  flags: ['--feature-gates=DynamicResourceAllocation=true', served('v1alpha2')],
};

export const SERVER_1_34: ControlPlaneOptions = {
  minor: '1.34',
  flags: [
    `--feature-gates=${GATES_1_34.map((gate) => `${gate}=true`).join()}`,
    served('v1alpha3', 'v1beta1', 'v1beta2'),
  ],
};

export interface Kind extends KindSchema {
  readonly api: Api;
  readonly apiVersion: string;
}

export const KINDS: readonly Kind[] = APIS.flatMap((api) =>
  api.kinds.map((kind) => ({ ...kind, api, apiVersion: apiVersionOf(api) })),
);

/** Of v1alpha3, 1.34 has kept only DeviceTaintRule, which it serves in no other version. */
export const BUILT_IN_1_34 = KINDS.filter(
  ({ api, kind }) =>
    api.builtIn && api.version !== 'v1alpha2' && (api.version === 'v1alpha3') === (kind === 'DeviceTaintRule'),
);

export const BUILT_IN_1_30 = KINDS.filter(({ api }) => api.builtIn && api.version === 'v1alpha2');
