import { Duration, JsonPatch } from 'cdk8s';
import * as pp from 'cdk8s-preprovisioned';

const app = new pp.FleetApp({ delivery: pp.Delivery.flux({ repositoryUrl: 'https://git.example.com/fleet.git' }) });
const inventory = pp.Inventory.fromFile('hosts.ini');

for (const [name, address, clusterApiVersion, kubernetesVersion] of [
  ['old', '192.0.2.10', undefined, '1.32.3'],
  ['new', '198.51.100.10', pp.ClusterApiVersion.V1BETA2, '1.34.3'],
] as const) {
  const stack = new pp.PreprovisionedClusterStack(app, name, {
    namespace: 'clusters',
    clusterApiVersion,
    kubernetesVersion,
    endpoint: pp.ControlPlaneEndpoint.virtualIp(address, { networkInterface: 'eth0' }),
    ssh: { privateKey: pp.SshKey.fromExternalSecret({ storeName: 'vault', remoteKey: name }) },
    overrides: { secretName: 'overrides', revision: '1' },
    dynamicResourceAllocation: true,
    proxy: { url: 'http://proxy.example.com:3128' },
    registryMirrors: [{ url: 'https://registry.example.com/hub' }],
    controlPlane: {
      hosts: inventory.group(`${name}_control`),
      auditLog: {},
      encryptionAtRest: { secretName: 'encryption' },
      healthCheck: {},
    },
  });
  const pool = stack.addWorkerPool('gpu', {
    hosts: inventory.group(`${name}_workers`),
    spares: 1,
    nodeLabels: { 'node-role.kubernetes.io/gpu': '', rack: 'r1' },
    taints: [{ key: 'example.com/gpu' }],
    files: [pp.NodeFile.fromText('/etc/motd', '{{ hello }}\n'), pp.NodeFile.fromSecret('/etc/token', 'tokens', 'a')],
    preKubeadmCommands: ['echo "${HOME}"'],
    drainTimeout: Duration.minutes(90),
  });
  pool.bootstrapTemplate.addJsonPatch(JsonPatch.add('/spec/template/spec/verbosity', 2));
  stack.addAddon('greeting', { manifests: ['addon.yaml'] });
  new pp.core_v1.ConfigMap(stack.workload, 'awkward', { data: { a: 'yes', b: '0o777', c: '1:20', d: ' x\ny\n' } });
  pp.Checks.of(stack).suppress('no-cni', 'Installed another way.');
}
app.synth();
