import { App, Chart } from 'cdk8s';
import {
  ControlPlaneEndpoint,
  Hosts,
  OlmRelease,
  OperatorBundle,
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

// A chart outside any cluster goes to the management cluster. The bundle gives the version and the installer's RBAC.
new OperatorExtension(new Chart(app, 'operators'), 'queue', {
  olm: OlmRelease.upstream('1.10.0'),
  installNamespace: 'queue',
  bundle: OperatorBundle.fromDirectory('bundle'),
});

app.synth();
