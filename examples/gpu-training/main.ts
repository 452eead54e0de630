import { ApiObject, Size } from 'cdk8s';
import {
  Checks,
  Comparison,
  ControlPlaneEndpoint,
  core_v1,
  DeviceClass,
  DeviceSelector,
  FleetApp,
  Hosts,
  PreprovisionedClusterStack,
  ResourceClaimTemplate,
  ResourceSliceDump,
} from 'cdk8s-preprovisioned';

const app = new FleetApp();

// Change the version, and the gates, the claim's API version and the Job's reference follow.
const cluster = new PreprovisionedClusterStack(app, 'training', {
  kubernetesVersion: '1.34.3',
  dynamicResourceAllocation: true,
  endpoint: ControlPlaneEndpoint.virtualIp('192.0.2.10', { networkInterface: 'eth0' }),
  ssh: { user: 'konvoy', privateKeySecretName: 'training-ssh-key' },
  controlPlane: { hosts: Hosts.of(['192.0.2.11', '192.0.2.12', '192.0.2.13']) },
});
cluster.addWorkerPool('gpu', {
  hosts: Hosts.of(['192.0.2.41', '192.0.2.42']),
  spares: 1,
  // A trainer gets whole CPUs of its own, on as few NUMA nodes as can be.
  kubeletConfig: { cpuManagerPolicy: 'static', topologyManagerPolicy: 'best-effort', systemReserved: { cpu: '1' } },
});
Checks.of(cluster).suppress('no-cni', 'The network team installs the CNI.');

// With the cluster's devices at hand, a claim that no node can meet stops the synthesis.
new ResourceSliceDump(cluster.workload, 'devices', { path: 'slices.yaml' });

new core_v1.Namespace(cluster.workload, 'training', {});

const gpuPair = new ResourceClaimTemplate(cluster.workload, 'gpu-pair', {
  metadata: { namespace: 'training' },
  requests: [
    {
      name: 'gpus',
      deviceClass: DeviceClass.fromName('gpu.nvidia.com'),
      count: 2,
      selectors: [
        DeviceSelector.capacity('gpu.nvidia.com/memory', Comparison.AT_LEAST, Size.gibibytes(40)),
        DeviceSelector.versionAttribute('gpu.nvidia.com/cudaComputeCapability', Comparison.AT_LEAST, '8.0'),
      ],
    },
  ],
  constraints: [{ matchAttribute: 'resource.kubernetes.io/pcieRoot' }],
});

const trainer = new ApiObject(cluster.workload, 'trainer', {
  apiVersion: 'batch/v1',
  kind: 'Job',
  metadata: { name: 'trainer', namespace: 'training' },
  spec: {
    template: {
      spec: {
        restartPolicy: 'Never',
        containers: [
          { name: 'train', image: 'registry.example.com/trainer:1.4' },
          { name: 'upload', image: 'registry.example.com/uploader:2.0' },
        ],
      },
    },
  },
});
gpuPair.attachTo(trainer, { containers: ['train'] });

app.synth();
