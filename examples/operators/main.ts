import { ApiObject } from 'cdk8s';
import {
  ExistingCluster,
  FleetApp,
  OlmRelease,
  OperatorBundle,
  OperatorCatalog,
  OperatorExtension,
} from 'cdk8s-preprovisioned';

const app = new FleetApp();
const previous = OperatorBundle.fromDirectory('bundles/backup-operator/1.0.0');
const bundle = OperatorBundle.fromDirectory('bundles/backup-operator/1.1.0');
const inHouse = { image: 'registry.example.com/catalog:v1', contents: 'catalog.yaml', priority: -500 };

// A first install. The bundle gives the package, the version and the installer's RBAC.
const lab = new ExistingCluster(app, 'lab', { kubernetesVersion: '1.34.3', olm: OlmRelease.upstream('1.10.0') });
new OperatorExtension(lab, 'backup', {
  installNamespace: 'backup',
  catalog: new OperatorCatalog(lab, 'in-house', inHouse),
  bundle,
});

// The bundle's CRD checks this object, and it is applied after the operator.
new ApiObject(lab, 'nightly', {
  apiVersion: 'backup.example.com/v1',
  kind: 'Backup',
  metadata: { name: 'nightly', namespace: 'backup' },
  spec: { schedule: '0 2 * * *', keep: 7 },
});

// An upgrade. The installer may also remove what 1.0.0 installed, and the edge and the CRD change are checked.
const ocp = new ExistingCluster(app, 'ocp', { kubernetesVersion: '1.31.4', olm: OlmRelease.openShift('4.18') });
new OperatorExtension(ocp, 'backup', {
  installNamespace: 'backup',
  catalog: new OperatorCatalog(ocp, 'in-house', inHouse),
  channels: ['stable'],
  bundle,
  upgradesFrom: [previous],
});

app.synth();
