import { App } from 'cdk8s';
import { ControlPlaneEndpoint, Inventory, PodSecurityLevel, PreprovisionedClusterStack } from 'cdk8s-preprovisioned';

const app = new App();
const inventory = Inventory.fromFile('hosts.csv');

const plant = new PreprovisionedClusterStack(app, 'plant', {
  kubernetesVersion: '1.34.3',
  endpoint: ControlPlaneEndpoint.virtualIp('192.0.2.10', { networkInterface: 'bond0' }),
  podCidrs: ['172.16.0.0/16'],

  // kubeadm's images by their new name, and every other image through the mirror.
  imageRepository: 'registry.example.com/kubernetes',
  registryMirrors: [{ url: 'https://registry.example.com' }],
  // The provider installs packages before any of that applies. This Secret says where they are.
  overrides: { secretName: 'plant-overrides', revision: '1' },

  controlPlane: {
    hosts: inventory.group('control_plane'),
    auditLog: {},
    encryptionAtRest: { secretName: 'plant-encryption' },
    podSecurity: { enforce: PodSecurityLevel.BASELINE, exemptNamespaces: ['tigera-operator', 'calico-system'] },
  },
});

const workers = inventory.group('workers');
for (const rack of workers.valuesOf('rack')) {
  plant.addWorkerPool(`rack-${rack}`, {
    hosts: workers.where('rack', rack),
    nodeLabels: { 'topology.kubernetes.io/zone': rack },
  });
}
plant.addAddon('cni', { manifests: ['addons'] });

app.synth();
