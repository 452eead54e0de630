// Usage: node program.js VALUES OUTDIR [kubectl|flux|argocd|chain] [CNI]
const { readFileSync } = require('node:fs');
const { ControlPlaneEndpoint, Delivery, FleetApp, Hosts, PreprovisionedClusterStack } = require('cdk8s-preprovisioned');

const [values, outdir, variant, cni = `${__dirname}/cni.yaml`] = process.argv.slice(2);
const repository = { repositoryUrl: 'https://git.example.com/fleet.git' };
const deliveries = { flux: () => Delivery.flux(repository), argocd: () => Delivery.argoCd(repository) };
const app = new FleetApp({ outdir, delivery: deliveries[variant]?.() });

let previous;
for (const { name, endpoint, hosts } of JSON.parse(readFileSync(values, 'utf8')).clusters) {
  const cluster = new PreprovisionedClusterStack(app, name, {
    namespace: name,
    kubernetesVersion: '1.34.3',
    endpoint: ControlPlaneEndpoint.virtualIp(endpoint, { networkInterface: 'eth0' }),
    ssh: { user: 'konvoy', privateKeySecretName: 'ssh-key' },
    controlPlane: { hosts: Hosts.of(hosts.slice(0, 3)) },
  });
  cluster.addWorkerPool('general', { hosts: Hosts.of(hosts.slice(3)), spares: 1 });
  cluster.addAddon('cni', { manifests: [cni] });
  if (variant === 'chain' && previous) cluster.addDependency(previous);
  previous = cluster;
}
app.synth();
