// main.py, main.go and src/main/java/Main.java are this same program, and write the same bytes.
import { ApiObject, JsonPatch, Size } from 'cdk8s';
import {
  Checks,
  Comparison,
  ControlPlaneEndpoint,
  core_v1,
  DeviceClass,
  DeviceSelector,
  FleetApp,
  Inventory,
  type IRule,
  OlmRelease,
  OperatorBundle,
  OperatorExtension,
  PreprovisionedClusterStack,
  ResourceClaimTemplate,
  Severity,
} from 'cdk8s-preprovisioned';

const clusterOwner: IRule = {
  id: 'cluster-owner',
  severity: Severity.WARNING,
  summary: 'Every cluster names its owner.',
  check: (manifests) =>
    manifests
      .ofKind('Cluster.cluster.x-k8s.io')
      .filter((cluster) => cluster.valueAt('metadata.labels.owner') === undefined)
      .map((cluster) => ({
        object: cluster,
        field: 'metadata.labels',
        message: `Nobody owns ${cluster.name}.`,
        fix: 'Add the label owner.',
      })),
};

const app = new FleetApp();
Checks.of(app).addRule(clusterOwner);

const inventory = Inventory.fromFile('hosts.ini');
const prod = new PreprovisionedClusterStack(app, 'prod', {
  kubernetesVersion: '1.34.3',
  endpoint: ControlPlaneEndpoint.virtualIp('192.0.2.10', { networkInterface: 'eth0' }),
  controlPlane: { hosts: inventory.group('control_plane') },
  olm: OlmRelease.upstream('1.10.0'),
});
prod.addWorkerPool('gpu', {
  hosts: inventory.group('workers'),
  spares: 1,
  nodeLabels: { rack: 'r1', accelerator: 'a100' },
});

new OperatorExtension(prod.workload, 'queue', {
  installNamespace: 'queue',
  bundle: OperatorBundle.fromDirectory('bundle'),
});

const trainer = new ApiObject(prod.workload, 'trainer', {
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'trainer' },
});
trainer.addJsonPatch(JsonPatch.add('/spec', { containers: [{ name: 'main', image: 'registry.example.com/train:1' }] }));
new ResourceClaimTemplate(prod.workload, 'one-gpu', {
  requests: [
    {
      name: 'gpu',
      deviceClass: DeviceClass.fromName('gpu.nvidia.com'),
      selectors: [DeviceSelector.capacity('gpu.nvidia.com/memory', Comparison.AT_LEAST, Size.gibibytes(40))],
    },
  ],
}).attachTo(trainer);

const settings = new core_v1.ConfigMap(prod.workload, 'settings', { data: { resume: 'yes' } });
settings.addJsonPatch(JsonPatch.add('/data/epochs', '1_000'));

app.synth();
