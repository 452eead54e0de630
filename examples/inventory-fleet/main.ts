import { ApiObject } from 'cdk8s';
import {
  AddonChart,
  ClusterApiVersion,
  ControlPlaneEndpoint,
  FleetApp,
  Inventory,
  PreprovisionedClusterStack,
  SshKey,
} from 'cdk8s-preprovisioned';

const app = new FleetApp();
const inventory = Inventory.fromFile('hosts.ini');
const controlPlanes = inventory.group('control_plane');

for (const name of inventory.group('all').valuesOf('cluster')) {
  const hosts = inventory.group(name);
  const [apiAddress] = hosts.valuesOf('api_address');

  const cluster = new PreprovisionedClusterStack(app, name, {
    namespace: 'clusters',
    clusterApiVersion: ClusterApiVersion.V1BETA2,
    kubernetesVersion: '1.34.3',
    endpoint: ControlPlaneEndpoint.virtualIp(apiAddress, { networkInterface: 'eth0' }),
    ssh: {
      privateKey: SshKey.fromExternalSecret({ storeName: 'vault', clusterStore: true, remoteKey: `ssh/${name}` }),
    },
    controlPlane: { hosts: hosts.within(controlPlanes) },
  });
  cluster.addWorkerPool('general', { hosts: hosts.without(controlPlanes), spares: 1 });
  cluster.addAddon('cni', { manifests: ['addons'] });

  // MetalLB itself would go beside its pool, as a Helm construct in this chart or as a file in `manifests`.
  const metalLb = new AddonChart('metallb', { namespace: 'metallb-system' });
  new ApiObject(metalLb, 'pool', {
    apiVersion: 'metallb.io/v1beta1',
    kind: 'IPAddressPool',
    metadata: { name: 'services' },
    spec: { addresses: hosts.valuesOf('service_addresses') },
  });
  new ApiObject(metalLb, 'advertisement', {
    apiVersion: 'metallb.io/v1beta1',
    kind: 'L2Advertisement',
    metadata: { name: 'all' },
  });
  cluster.addAddon('metallb', { charts: [metalLb] });
}

app.synth();
