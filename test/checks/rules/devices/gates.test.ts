import {
  Checks,
  DraFeature,
  FleetApp,
  type PreprovisionedClusterStackProps,
  resource_v1beta1,
  resource_v1beta2,
  ResourceClaimTemplate,
} from '../../../../src';
import { gpus, newPod, oneGpu } from '../../../support/devices';
import { hosts, newStack } from '../../../support/stack';

function cluster(props: Partial<PreprovisionedClusterStackProps>, claim: object = oneGpu, kubeletArgs = {}) {
  const stack = newStack(props, new FleetApp());
  stack.addWorkerPool('gpu', { hosts: hosts(41, 42), spares: 1, kubeletArgs });
  new ResourceClaimTemplate(stack.workload, 'gpu', { ...oneGpu, ...claim }).attachTo(newPod(stack.workload, 'trainer'));
  return stack;
}

const messages = (stack: ReturnType<typeof cluster>) =>
  Checks.of(stack)
    .run()
    .filter(({ rule }) => rule.startsWith('dra-'))
    .map(({ severity, message, fix }) => `${severity} ${message} ${fix}`);

test.each(['1.30.3', '1.31.4', '1.32.3', '1.33.4'])(
  'a claim on %s is one error until the one prop is set',
  (kubernetesVersion) => {
    expect(messages(cluster({ kubernetesVersion }))).toEqual([
      expect.stringMatching(/^error .* DynamicResourceAllocation off on kube-apiserver.*dynamicResourceAllocation/),
    ]);
    expect(messages(cluster({ kubernetesVersion, dynamicResourceAllocation: true }))).toEqual([]);
  },
);

test('1.34 needs nothing, unless the gate was turned off', () => {
  expect(messages(cluster({}))).toEqual([]);
  expect(messages(cluster({ featureGates: { DynamicResourceAllocation: false } }))).toHaveLength(1);
});

test('a pool whose kubelets lack the gate is named', () => {
  const props = { kubernetesVersion: '1.33.4', dynamicResourceAllocation: true };
  const stack = cluster(props, oneGpu, { 'feature-gates': 'DynamicResourceAllocation=false' });
  expect(messages(stack)).toEqual([expect.stringContaining('off on the kubelets of prod-gpu.')]);
});

test('a field needs its own gate', () => {
  const props = { kubernetesVersion: '1.33.4', dynamicResourceAllocation: true };
  const claim = { requests: [{ name: 'gpu', firstAvailable: [{ name: 'a', deviceClass: gpus }] }] };
  expect(messages(cluster(props, claim))).toEqual([expect.stringMatching(/^error .* DraFeature.PRIORITIZED_LIST/)]);
  expect(messages(cluster({ ...props, draFeatures: [DraFeature.PRIORITIZED_LIST] }, claim))).toEqual([]);
});

test('a beta version on 1.34 needs the runtime config', () => {
  const withBeta = (apiServerArgs: Record<string, string>) => {
    const stack = cluster({ controlPlane: { hosts: hosts(11, 12, 13), apiServerArgs } });
    new resource_v1beta1.DeviceClass(stack.workload, 'old', { spec: {} });
    return messages(stack);
  };
  expect(withBeta({})).toEqual([expect.stringContaining('does not serve resource.k8s.io/v1beta1')]);
  expect(withBeta({ 'runtime-config': 'resource.k8s.io/v1beta1' })).toEqual([]);
});

test('a taint rule needs a gate of its own on 1.36', () => {
  const withRule = (featureGates: Record<string, boolean>) => {
    const controlPlane = { hosts: hosts(11, 12, 13), apiServerArgs: { 'runtime-config': 'resource.k8s.io/v1beta2' } };
    const stack = cluster({ kubernetesVersion: '1.36.0', controlPlane, featureGates });
    const taint = { key: 'a', effect: resource_v1beta2.DeviceTaintEffect.NO_SCHEDULE };
    new resource_v1beta2.DeviceTaintRule(stack.workload, 'drain', { spec: { taint } });
    return messages(stack);
  };
  expect(withRule({})).toEqual([expect.stringMatching(/^error .* DRADeviceTaintRules off on kube-apiserver/)]);
  expect(withRule({ DRADeviceTaintRules: true })).toEqual([]);
});

describe('a pool that is held back', () => {
  const held = (server: number, pool: number, flag?: string) =>
    cluster({
      kubernetesVersion: `1.${server}.3`,
      workerKubernetesVersion: `1.${pool}.3`,
      dynamicResourceAllocation: true,
      controlPlane: { hosts: hosts(11, 12, 13), apiServerArgs: flag ? { 'runtime-config': flag } : {} },
    });
  const served = (stack: ReturnType<typeof cluster>) =>
    stack.controlPlane.kubeadmControlPlane
      .toJson()
      .spec.kubeadmConfigSpec.clusterConfiguration.apiServer?.extraArgs?.['runtime-config']?.replaceAll(
        'resource.k8s.io/',
        '',
      );

  test.each([
    [30, 29, undefined, 'v1alpha2=true'],
    [32, 31, undefined, 'v1alpha3=true,v1beta1=true'],
    [33, 32, undefined, 'v1beta1=true,v1beta2=true'],
    [34, 33, undefined, 'v1beta1=true'],
    [36, 33, 'batch/v1=true', 'v1beta1=true,batch/v1=true'],
    [35, 34, undefined, undefined],
    // A flag that already serves it stays as it was, and so do the machines.
    [34, 33, 'resource.k8s.io/v1beta1=true', 'v1beta1=true'],
    [34, 33, 'api/beta=true', 'api/beta=true'],
  ])('is served by 1.%i at 1.%i, with the flag %s', (server, pool, flag, expected) => {
    const stack = held(server, pool, flag);
    expect([served(stack), messages(stack)]).toEqual([expected, []]);
  });

  test('counts by its own version, unless it has no machines or the stack leaves DRA alone', () => {
    const withPool = (dynamicResourceAllocation: boolean, replicas: number) => {
      const stack = newStack({ dynamicResourceAllocation });
      stack.addWorkerPool('old', { hosts: hosts(21), kubernetesVersion: '1.33.4', replicas });
      return [served(stack), ...messages(stack)];
    };
    expect([withPool(true, 1), withPool(true, 0), withPool(false, 1)]).toEqual([
      ['v1beta1=true'],
      [undefined],
      [undefined],
    ]);
  });

  test('is a finding where the version is turned off, or where none serves both', () => {
    expect(messages(held(34, 33, 'resource.k8s.io/v1beta1=false'))).toEqual([
      expect.stringMatching(/^error .* Add resource.k8s.io\/v1beta1=true/),
    ]);
    for (const [server, pool] of [
      [31, 30],
      [34, 31],
    ]) {
      expect(messages(held(server, pool))).toEqual([expect.stringMatching(/^error .* No version serves both/)]);
    }
    const idle = newStack({ kubernetesVersion: '1.31.4', dynamicResourceAllocation: true });
    idle.addWorkerPool('old', { hosts: hosts(21), kubernetesVersion: '1.30.3' });
    expect(messages(idle)).toEqual([expect.stringMatching(/^warning .*v1alpha2/)]);
  });
});

test('1.38 has lost the gate', () => {
  const props = { kubernetesVersion: '1.38.0', dynamicResourceAllocation: true };
  expect(messages(cluster(props))).toEqual([]);
  expect(messages(cluster({ ...props, featureGates: { DynamicResourceAllocation: true } }))).toEqual(
    Array(2).fill(expect.stringContaining('no longer has the gate')),
  );
});
