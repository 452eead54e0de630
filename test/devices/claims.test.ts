import { Duration, JsonPatch } from 'cdk8s';
import {
  Checks,
  DeviceClass,
  type DeviceClassProps,
  DeviceSelector,
  DeviceTaintEffect,
  ExistingCluster,
  FleetApp,
  ResourceClaim,
  type ResourceClaimProps,
  ResourceClaimTemplate,
  type ResourceClaimTemplateProps,
  ResourceSliceDump,
} from '../../src';
import { DRIVER, gpus, newChart, oneGpu, sliceOf } from '../support/devices';
import { scratchFile } from '../support/scratch';

const request = (fields: object) => ({ requests: [{ ...oneGpu.requests[0], ...fields }] });
const template = (props: Partial<ResourceClaimTemplateProps>) =>
  new ResourceClaimTemplate(newChart(), 'gpu', { ...oneGpu, ...props });
const messagesOf = (construct: DeviceClass | ResourceClaim) =>
  Checks.of(construct)
    .run()
    .map(({ message }) => message);

test.each([
  ['1.30', 'v1alpha2', { resourceClassName: DRIVER }],
  ['1.31', 'v1alpha3', { devices: { requests: [{ name: 'gpu', deviceClassName: DRIVER }] } }],
  ['v1.32.3', 'v1beta1', { devices: { requests: [{ name: 'gpu', deviceClassName: DRIVER }] } }],
  ['1.33', 'v1beta2', { devices: { requests: [{ name: 'gpu', exactly: { deviceClassName: DRIVER } }] } }],
  [undefined, 'v1', { devices: { requests: [{ name: 'gpu', exactly: { deviceClassName: DRIVER } }] } }],
])('a claim on a cluster of %s is written in %s', (kubernetesVersion, version, spec) => {
  const claim = new ResourceClaim(new ExistingCluster(new FleetApp(), 'lab', { kubernetesVersion }), 'gpu', oneGpu);
  const apiVersion = `resource.k8s.io/${version}`;
  expect(claim.apiObject.toJson()).toEqual({ apiVersion, kind: 'ResourceClaim', metadata: { name: 'gpu' }, spec });
  expect(messagesOf(claim)).toEqual([]);
});

test.each<[string, Partial<ResourceClaimProps>, string]>([
  ['1.26', {}, '1.27 or later'],
  ['1.30', request({ count: 2 }), '1.31 or later'],
  ['1.30', request({ allDevices: true }), '1.31 or later'],
  ['1.30', request({ adminAccess: true }), '1.31 or later'],
  ['1.30', request({ selectors: [DeviceSelector.driver(DRIVER)] }), '1.31 or later'],
  ['1.30', { requests: [...oneGpu.requests, { name: 'b', deviceClass: gpus }] }, '1.31 or later'],
  ['1.30', { constraints: [{ matchAttribute: 'a.b/c' }] }, '1.31 or later'],
  ['1.30', { config: [{ driver: DRIVER, parameters: {} }] }, '1.31 or later'],
  ['1.30', { requests: [{ name: 'gpu', firstAvailable: oneGpu.requests }] }, '1.33 or later'],
  ['1.32', { requests: [{ name: 'gpu', firstAvailable: oneGpu.requests }] }, '1.33 or later'],
  ['1.32', request({ tolerations: [{}] }), '1.33 or later'],
  ['1.31', request({ capacity: { memory: '1Gi' } }), '1.34 or later'],
  ['1.31', { constraints: [{ distinctAttribute: 'a.b/c' }] }, '1.34 or later'],
  ['1.31', { parametersRef: { kind: 'ConfigMap', name: 'p' } }, '1.27 to 1.30'],
  ['1.34', { allocateImmediately: true }, '1.27 to 1.30'],
])(
  'what %s cannot express in a claim (%#) is one error that names the versions that can',
  (kubernetesVersion, props, versions) => {
    const claim = new ResourceClaim(new ExistingCluster(new FleetApp(), 'lab', { kubernetesVersion }), 'gpu', {
      ...oneGpu,
      ...props,
    });
    expect(messagesOf(claim)).toEqual([expect.stringContaining(`needs Kubernetes ${versions}`)]);
  },
);

test.each<[string, DeviceClassProps, string]>([
  ['1.30', { driver: undefined }, '1.31 or later'],
  ['1.30', { selectors: [DeviceSelector.cel('true')] }, '1.31 or later'],
  ['1.29', { structuredParameters: true }, '1.30 or later'],
  ['1.31', { extendedResourceName: 'example.com/gpu' }, '1.34 or later'],
  ['1.32', { structuredParameters: false }, '1.27 to 1.30'],
])('what %s cannot express in a class (%#) is one error too', (kubernetesVersion, props, versions) => {
  const deviceClass = new DeviceClass(newChart(), 'gpu', { kubernetesVersion, driver: DRIVER, ...props });
  expect(messagesOf(deviceClass)).toEqual([expect.stringContaining(`needs Kubernetes ${versions}`)]);
});

test('a class before 1.30 leaves allocation to its driver, on the nodes that it names', () => {
  const props = { kubernetesVersion: '1.29', driver: DRIVER, suitableNodeLabels: { gpu: 'yes' } };
  const { kind, structuredParameters, suitableNodes } = new DeviceClass(newChart(), 'gpu', props).apiObject.toJson();
  expect([kind, structuredParameters]).toEqual(['ResourceClass', undefined]);
  expect(suitableNodes.nodeSelectorTerms).toEqual([
    { matchExpressions: [{ key: 'gpu', operator: 'In', values: ['yes'] }] },
  ]);
});

test('a toleration without a value tolerates any', () => {
  const tolerations = [{ key: 'hot', effect: DeviceTaintEffect.NO_EXECUTE, evictAfter: Duration.minutes(2) }];
  expect(
    template(request({ tolerations })).apiObject.toJson().spec.spec.devices.requests[0].exactly.tolerations,
  ).toEqual([{ key: 'hot', operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 120 }]);
});

test('a version that is none is refused with the path', () => {
  expect(() => template({ kubernetesVersion: 'latest' })).toThrow('devices/gpu: kubernetesVersion "latest"');
});

describe("a template's name", () => {
  const { name } = template({});

  test('stays through API versions, defaults and its own labels', () => {
    expect(name).toMatch(/^gpu-[0-9a-f]{8}$/);
    const same = [
      ...['1.31', '1.32', '1.33'].map((kubernetesVersion) => ({ kubernetesVersion })),
      request({ count: 1, selectors: [] }),
    ];
    for (const props of [...same, { metadata: { labels: { a: 'b' } } }]) expect(template(props).name).toBe(name);
  });

  test('changes with whatever the server would refuse to update', () => {
    const patched = template({});
    patched.apiObject.addJsonPatch(JsonPatch.add('/spec/spec/devices/requests/0/exactly/count', 3));
    const edited = [template(request({ count: 2 })), template({ claimLabels: { a: 'b' } }), patched];
    expect(new Set([name, ...edited.map((each) => each.name)]).size).toBe(4);
  });

  test('can be pinned until the next edit', () => {
    const pinnedName = { name: 'old', specHash: name.slice(-8) };
    expect(template({ pinnedName }).name).toBe('old');
    expect(template({ pinnedName, ...request({ count: 2 }) }).name).toMatch(/^gpu-/);
  });
});

test("a dump is tried against its own cluster's claims only, and must hold a slice", () => {
  const app = new FleetApp();
  const [small, other] = ['small', 'other'].map((id) => new ExistingCluster(app, id));
  const dump = (...items: object[]) => ({
    path: scratchFile('dump.json', JSON.stringify({ apiVersion: 'v1', kind: 'List', items })),
  });
  new ResourceSliceDump(small, 'devices', dump(sliceOf('node', [{ name: 'only' }])));
  for (const cluster of [small, other]) new ResourceClaim(cluster, 'pair', request({ count: 2 }));
  expect(Checks.of(app).run()).toMatchObject([
    { rule: 'no-node-meets-claim', origin: expect.stringMatching(/^small\/pair/) },
  ]);
  expect(() => new ResourceSliceDump(other, 'devices', dump())).toThrow('holds no ResourceSlice');
});
