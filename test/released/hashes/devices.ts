import { objectsOfType, type Row } from './row';

const template = (version: string) => objectsOfType(`resource.k8s.io/${version}`, 'ResourceClaimTemplate', 'spec.');
const claim = objectsOfType('resource.k8s.io/v1', 'ResourceClaim');
const slice = (version: string, ...devices: unknown[]) =>
  objectsOfType(`resource.k8s.io/${version}`, 'ResourceSlice')({ devices });

const requests = (...items: unknown[]) => template('v1')({ 'devices.requests': items });
/** One request in every version that has requests: flat in the first two, and under `exactly` since. */
const request = (fields: object) => [
  ...['v1alpha3', 'v1beta1'].map((version) => template(version)({ 'devices.requests': [{ name: 'a', ...fields }] })),
  ...['v1beta2', 'v1'].map((version) => template(version)({ 'devices.requests': [{ name: 'a', exactly: fields }] })),
];
const configured = (parameters: object) =>
  template('v1')({ 'devices.config': [{ opaque: { driver: 'gpu.example.com', parameters } }] });

const gpu = { deviceClassName: 'gpu' };
const defaults = { adminAccess: false, allocationMode: 'ExactCount', count: 1 };

export const DEVICES: Row[] = [
  [
    "a request's defaults",
    '985305ae',
    ...request(gpu),
    ...request({ ...gpu, ...defaults }),
    ...request({ ...gpu, count: 0 }),
  ],
  ['two devices', '05a8c912', ...request({ ...gpu, count: 2 }), ...request({ ...gpu, ...defaults, count: 2 })],
  [
    'all devices',
    '3a1ab323',
    ...request({ ...gpu, allocationMode: 'All' }),
    ...request({ ...gpu, allocationMode: 'All', count: 0 }),
  ],
  ['all devices, with a count', '871c2821', ...request({ ...gpu, allocationMode: 'All', count: 1 })],
  ['admin access', '7a41b5f6', ...request({ ...gpu, adminAccess: true })],
  [
    'a selector',
    '5234740b',
    ...request({ ...gpu, selectors: [{ cel: { expression: 'device.driver == "gpu.example.com"' } }] }),
  ],
  [
    "a toleration's default",
    '9f2a234d',
    ...request({ tolerations: [{ key: 'a' }] }),
    ...request({ tolerations: [{ key: 'a', operator: 'Equal' }] }),
  ],
  ['a toleration of any value', '13eb6bd3', ...request({ tolerations: [{ key: 'a', operator: 'Exists' }] })],
  [
    'the defaults of alternatives',
    '46c2c35d',
    requests({ name: 'a', firstAvailable: [{ ...gpu, tolerations: [{ key: 'a' }] }] }),
    template('v1beta1')({
      'devices.requests': [
        {
          name: 'a',
          deviceClassName: '',
          firstAvailable: [{ ...gpu, ...defaults, tolerations: [{ key: 'a', operator: 'Equal' }] }],
        },
      ],
    }),
  ],
  [
    'requests that are no objects',
    '7e8ca867',
    requests(null, 'a', { firstAvailable: [null] }),
    requests(null, 'a', { exactly: 'b', firstAvailable: [null] }),
  ],
  ["a driver's parameters", '71022a93', configured({ kind: 'GpuConfig' })],
  ["an empty value in a driver's parameters", '0d4c7f20', configured({ kind: 'GpuConfig', sharing: {} })],
  [
    "v1alpha2's default",
    '3e8d6039',
    template('v1alpha2')({ resourceClassName: 'gpu' }),
    template('v1alpha2')({ resourceClassName: 'gpu', allocationMode: 'WaitForFirstConsumer' }),
  ],
  [
    'immediate allocation in v1alpha2',
    '16b2bcaa',
    template('v1alpha2')({ resourceClassName: 'gpu', allocationMode: 'Immediate' }),
  ],
  [
    'a claim',
    'b45c2679',
    claim({ 'devices.requests': [gpu] }),
    claim({ 'devices.requests': [{ exactly: { ...gpu, ...defaults } }] }),
  ],
  [
    "a slice's devices",
    'e86d34ba',
    slice('v1alpha3', { name: 'a', basic: { capacity: { memory: '8Gi' } } }),
    slice('v1beta1', { name: 'a', basic: { capacity: { memory: { value: '8Gi' } } } }),
    slice('v1', { name: 'a', capacity: { memory: { value: '8Gi' } } }),
  ],
  ['devices without capacity, or that are no objects', 'd0be3ef1', slice('v1', { name: 'a' }, null, 'b')],
];
