import { DraFeature, draSwitches } from '../../src/kubernetes/dra-releases';

const apis = (...versions: string[]) => versions.map((version) => `resource.k8s.io/${version}=true`);

test.each([
  [27, apis('v1alpha2')],
  [30, apis('v1alpha2')],
  [31, apis('v1alpha3')],
  [32, apis('v1beta1')],
  [33, apis('v1beta1', 'v1beta2')],
])('1.%i needs the gate and its own API versions', (minor, runtimeConfig) => {
  expect(draSwitches(minor, [])).toEqual({ featureGates: { DynamicResourceAllocation: true }, runtimeConfig });
});

test('what is on by default is not written', () => {
  const none = { featureGates: {}, runtimeConfig: [] };
  expect(draSwitches(34, [DraFeature.ADMIN_ACCESS, DraFeature.PRIORITIZED_LIST])).toEqual(none);
  expect(draSwitches(36, [DraFeature.DEVICE_TAINTS])).toEqual(none);
});

test('a gate that a minor does not know is not written, since its components would not start', () => {
  expect(Object.keys(draSwitches(31, [DraFeature.ADMIN_ACCESS]).featureGates)).toEqual(['DynamicResourceAllocation']);
});

test('the order of the features changes nothing', () => {
  const features = [DraFeature.DEVICE_TAINTS, DraFeature.CONSUMABLE_CAPACITY];
  const switches = draSwitches(34, features);
  expect(JSON.stringify(switches)).toBe(JSON.stringify(draSwitches(34, [...features].reverse())));
  expect(switches.runtimeConfig).toEqual(apis('v1alpha3'));
});

test('a minor that cannot is told which can', () => {
  expect(() => draSwitches(26, [])).toThrow('needs Kubernetes 1.27 or later, not 1.26');
  expect(() => draSwitches(32, [DraFeature.PRIORITIZED_LIST])).toThrow('DRAPrioritizedList needs Kubernetes 1.33');
  expect(() => draSwitches(32, [DraFeature.CONTROL_PLANE_CONTROLLER])).toThrow('Kubernetes 1.27 to 1.31, not 1.32');
});
