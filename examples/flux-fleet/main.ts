import {
  ControlPlaneEndpoint,
  core_v1,
  Delivery,
  FleetApp,
  Inventory,
  PreprovisionedClusterStack,
} from 'cdk8s-preprovisioned';

const app = new FleetApp({
  delivery: Delivery.flux({ repositoryUrl: 'https://git.example.com/fleet.git', path: 'dist' }),
});
const inventory = Inventory.fromFile('hosts.ini');

for (const [name, virtualIp] of [
  ['prod', '192.0.2.10'],
  ['staging', '198.51.100.10'],
]) {
  // These objects go to the management cluster, in dist/management/<name>/.
  const cluster = new PreprovisionedClusterStack(app, name, {
    namespace: name,
    kubernetesVersion: '1.34.3',
    endpoint: ControlPlaneEndpoint.virtualIp(virtualIp, { networkInterface: 'eth0' }),
    ssh: { user: 'konvoy', privateKeySecretName: `${name}-ssh-key` },
    controlPlane: { hosts: inventory.group(`${name}_control_plane`) },
  });
  cluster.addWorkerPool('general', { hosts: inventory.group(`${name}_workers`), spares: 1 });

  // These go to the new cluster, in dist/<name>/. Flux reaches it through its kubeconfig.
  new core_v1.Namespace(cluster.workload, 'shop', {});
  new core_v1.ConfigMap(cluster.workload, 'settings', { metadata: { namespace: 'shop' }, data: { environment: name } });
}

app.synth();
