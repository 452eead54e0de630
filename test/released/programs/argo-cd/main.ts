import { ApiObject } from 'cdk8s';
import * as pp from 'cdk8s-preprovisioned';

const app = new pp.FleetApp({ delivery: pp.Delivery.argoCd({ repositoryUrl: 'https://git.example.com/fleet.git' }) });

const prod = new pp.PreprovisionedClusterStack(app, 'prod', {
  namespace: 'prod',
  kubernetesVersion: '1.34.3',
  endpoint: pp.ControlPlaneEndpoint.loadBalancer('prod.example.com'),
  ssh: { user: 'konvoy' },
  controlPlane: { hosts: pp.Hosts.of(['192.0.2.11', '192.0.2.12', '192.0.2.13']) },
});
prod.addWorkerPool('general', { hosts: pp.Hosts.of(['192.0.2.21', '192.0.2.22']) });

const add = (apiVersion: string, kind: string, name: string, body: object) =>
  new ApiObject(prod.workload, name, { apiVersion, kind, metadata: { name, namespace: 'shop' }, ...body });

new pp.core_v1.Namespace(prod.workload, 'shop', {});
const settings = add('v1', 'ConfigMap', 'settings', { data: { currency: 'EUR' } });
add('v1', 'PersistentVolumeClaim', 'orders', {
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '10Gi' } } },
});
add('v1', 'Service', 'web', { spec: { type: 'LoadBalancer', selector: { app: 'web' }, ports: [{ port: 80 }] } });
add('example.com/v1', 'Widget', 'blue', {}).addDependency(settings);
app.synth();
