import { App, Chart } from 'cdk8s';
import * as pp from 'cdk8s-preprovisioned';

const app = new App();
const stack = new pp.PreprovisionedClusterStack(app, 'lab', {
  kubernetesVersion: '1.34.3',
  endpoint: pp.ControlPlaneEndpoint.loadBalancer('api.example.com'),
  ssh: { user: 'konvoy' },
  controlPlane: { hosts: pp.Hosts.of(['192.0.2.11']) },
});
stack.addWorkerPool('general', { hosts: pp.Hosts.between('192.0.2.21', '192.0.2.22') });
new pp.OperatorExtension(new Chart(app, 'operators'), 'queue', {
  olm: pp.OlmRelease.openShift('4.17'),
  installNamespace: 'queue',
  packageName: 'queue-operator',
  permissions: pp.InstallerPermissions.clusterAdmin(),
});
pp.Checks.of(app).suppress('floating-version', 'It follows every release.');
app.synth();
