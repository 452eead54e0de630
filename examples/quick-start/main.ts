import { App, Chart } from 'cdk8s';
import {
  ControlPlaneEndpoint,
  Hosts,
  InstallerPermissions,
  OlmRelease,
  OperatorExtension,
  PreprovisionedClusterStack,
} from 'cdk8s-preprovisioned';

const app = new App();

const prod = new PreprovisionedClusterStack(app, 'prod', {
  namespace: 'clusters',
  kubernetesVersion: '1.34.3',
  endpoint: ControlPlaneEndpoint.virtualIp('192.0.2.10', { networkInterface: 'eth0' }),
  ssh: { user: 'konvoy', privateKeySecretName: 'prod-ssh-key' },
  controlPlane: { hosts: Hosts.of(['192.0.2.11', '192.0.2.12', '192.0.2.13']) },
});
prod.addWorkerPool('general', { hosts: Hosts.of(['192.0.2.21', '192.0.2.22', '192.0.2.23']), spares: 1 });
prod.addWorkerPool('gpu', {
  hosts: Hosts.of(['192.0.2.41', '192.0.2.42']),
  nodeLabels: { accelerator: 'a100' },
  taints: [{ key: 'nvidia.com/gpu' }],
});

// A chart outside any cluster goes to the management cluster.
new OperatorExtension(new Chart(app, 'operators'), 'argocd', {
  olm: OlmRelease.upstream('1.10.0'),
  installNamespace: 'argocd',
  packageName: 'argocd-operator',
  version: '0.6.0',
  permissions: InstallerPermissions.existingServiceAccount('argocd-installer'),
});

app.synth();
