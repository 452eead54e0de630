import { readdirSync } from 'node:fs';
import {
  DeviceClass,
  type DeviceRequest,
  DeviceSelector,
  DeviceTaintEffect,
  ResourceClaim,
  ResourceClaimTemplate,
  type ResourceClaimProps,
} from '../../src';
import { runRules } from '../../src/checks/engine';
import { canonicalSpec } from '../../src/manifests/canonical';
import { loadManifests } from '../../src/trees/load';
import { readObjects } from '../../src/files/object-reader';
import { newChart } from '../support/devices';
import { describeUpstream, upstream } from '../support/upstream';

const MINORS: Record<string, string> = {
  v1alpha2: '1.30',
  v1alpha3: '1.31',
  v1beta1: '1.32',
  v1beta2: '1.33',
  v1: '1.34',
};

/** The files that a real server refuses. */
const BROKEN = [
  'v1/intel-match-attribute.yaml',
  'v1/website-claim-template.yaml',
  'v1alpha3/intel-admin-access.yaml',
  'v1beta1/slice-intel-gpu.yaml',
];

function errorsIn(file: string, kubernetesVersion?: string, provided: string[] = []) {
  const { manifests } = loadManifests([upstream('dra', file)], {
    kubernetesVersion,
    provided: provided.map((each) => upstream('dra', each)),
  });
  return runRules(manifests).findings.filter(({ severity }) => severity === 'error');
}

const of = (name: string, className: string, fields: Partial<DeviceRequest> = {}) => ({
  name,
  deviceClass: DeviceClass.fromName(className),
  ...fields,
});
const example = (name: string, fields?: Partial<DeviceRequest>) => of(name, 'gpu.example.com', fields);
const cel = (...expressions: string[]) => ({ selectors: expressions.map(DeviceSelector.cel) });
const model = (name: string) => `device.attributes['gpu.example.com'].model == '${name}'`;
const memory = (size: string) => `device.capacity['gpu.example.com'].memory.compareTo(quantity('${size}')) >= 0`;
const sharing = (request: string, strategy: string, settings: object) => ({
  requests: [request],
  driver: 'gpu.example.com',
  parameters: {
    apiVersion: 'gpu.resource.example.com/v1alpha1',
    kind: 'GpuConfig',
    sharing: { strategy, ...settings },
  },
});
const mig = {
  requests: [
    ['1g-5gb-0', '1g.5gb'],
    ['1g-5gb-1', '1g.5gb'],
    ['2g-10gb', '2g.10gb'],
    ['3g-20gb', '3g.20gb'],
  ].map(([name, profile]) =>
    of(`mig-${name}`, 'mig.nvidia.com', cel(`device.attributes['gpu.nvidia.com'].profile == '${profile}'`)),
  ),
  constraints: [{ matchAttribute: 'gpu.nvidia.com/parentUUID' }],
};
const configured = {
  requests: [example('ts-gpu'), example('sp-gpu')],
  config: [
    sharing('ts-gpu', 'TimeSlicing', { timeSlicingConfig: { interval: 'Long' } }),
    sharing('sp-gpu', 'SpacePartitioning', { spacePartitioningConfig: { partitionCount: 10 } }),
  ],
};
const preferred = {
  requests: [
    { name: 'gpu', firstAvailable: [example('latest-gpu', cel(model('LATEST-GPU-MODEL'))), example('older-gpu')] },
  ],
};
const unhealthy = { key: 'gpu.example.com/unhealthy', value: 'true', effect: DeviceTaintEffect.NO_EXECUTE };

/** The last claim of each file, as props. */
const CLAIMS: [string, ResourceClaimProps][] = [
  ['v1/example-admin-access', { requests: [example('admin-gpu', { allDevices: true, adminAccess: true })] }],
  ['v1/example-cel-selector', { requests: [example('gpu', cel(model('LATEST-GPU-MODEL'), memory('4Gi')))] }],
  [
    'v1/example-consumable-capacity',
    { requests: [of('nic', 'net.example.com', { capacity: { ingressBandwidth: '5G', egressBandwidth: '5G' } })] },
  ],
  ['v1/example-first-available', preferred],
  ['v1/example-opaque-config', configured],
  ['v1/example-toleration', { requests: [example('gpu', { tolerations: [unhealthy] })] }],
  ['v1/nvidia-mig', mig],
  ['v1beta2/converted-first-available', preferred],
  ['v1beta2/converted-mig', mig],
  ['v1beta2/website-claim-and-pod', { requests: [example('some-gpu', cel(memory('10Gi')))] }],
  ['v1beta1/example-two-requests', { requests: [example('gpus', { count: 2 })] }],
  ['v1beta1/intel-admin-access', { requests: [of('gpu', 'gpu.intel.com', { allDevices: true, adminAccess: true })] }],
  ['v1alpha3/nvidia-mig', mig],
  [
    'v1alpha2/example-parameters-ref',
    {
      requests: [example('gpu')],
      parametersRef: { apiGroup: 'gpu.resource.example.com', kind: 'GpuClaimParameters', name: 'multiple-gpus' },
    },
  ],
  [
    'v1alpha2/intel-immediate-claim',
    {
      requests: [of('gpu', 'intel-gpu')],
      allocateImmediately: true,
      parametersRef: {
        apiGroup: 'gpu.resource.intel.com/v1alpha2',
        kind: 'GpuClaimParameters',
        name: 'immediate-gpu-mem',
      },
    },
  ],
];

describeUpstream('real DRA manifests', () => {
  test('have errors exactly where a real server refuses them', () => {
    const files = Object.keys(MINORS).flatMap((version) =>
      readdirSync(upstream('dra', version)).map((name) => `${version}/${name}`),
    );
    expect(files.length).toBeGreaterThan(50);
    expect(files.filter((file) => errorsIn(file).length > 0).sort()).toEqual(BROKEN);
  });

  test('are refused where their minor refuses them', () => {
    const file = 'v1beta1/converted-first-available.yaml';
    expect(errorsIn(file, '1.32')[0].message).toContain('needs Kubernetes 1.33');
    expect(errorsIn(file, '1.34')).toEqual([]);
  });

  test("NVIDIA's sample reads an attribute that its driver no longer publishes", () => {
    const errors = errorsIn('v1/nvidia-cel-selector.yaml', '1.34', ['v1/slice-nvidia-a100.yaml']);
    expect(errors).toMatchObject([{ rule: 'unknown-device-attribute', message: expect.stringContaining('/index') }]);
    expect(errorsIn('v1/example-cel-selector.yaml', '1.34', ['v1/slice-example.yaml'])).toEqual([]);
  });

  test.each(CLAIMS)('%s is reproduced', (file, props) => {
    const objects = readObjects(upstream('dra', `${file}.yaml`)).map(({ json }) => json);
    const original = objects.filter(({ kind }) => /^ResourceClaim(Template)?$/.test(String(kind))).pop()!;
    const Claim = original.kind === 'ResourceClaim' ? ResourceClaim : ResourceClaimTemplate;
    const ours = new Claim(newChart(), 'claim', {
      ...props,
      kubernetesVersion: MINORS[file.split('/')[0]],
    }).apiObject.toJson();
    expect(ours.apiVersion).toBe(original.apiVersion);
    expect(original.spec).toMatchObject(ours.spec);
    expect(canonicalSpec(ours)).toEqual(canonicalSpec(original));
  });
});
