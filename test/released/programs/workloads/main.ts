import { ApiObject, Size } from 'cdk8s';
import * as pp from 'cdk8s-preprovisioned';

const app = new pp.FleetApp();
const argoCd = pp.Delivery.argoCd({ repositoryUrl: 'https://git.example.com/fleet.git' });
const memory = pp.DeviceSelector.capacity('gpu.example.com/memory', pp.Comparison.AT_LEAST, Size.gibibytes(40));

for (const [name, kubernetesVersion, olm, delivery] of [
  ['a', '1.30.3', pp.OlmRelease.openShift('4.17'), undefined],
  ['b', '1.31.4', pp.OlmRelease.openShift('4.18'), undefined],
  ['c', '1.32.3', pp.OlmRelease.upstream('1.11.0'), undefined],
  ['d', '1.34.3', pp.OlmRelease.upstream('1.10.0'), argoCd],
] as const) {
  const cluster = new pp.ExistingCluster(app, name, { kubernetesVersion, olm, delivery });
  new pp.OperatorExtension(cluster, 'queue', {
    installNamespace: 'queue',
    bundle: pp.OperatorBundle.fromDirectory('bundle'),
    catalog: new pp.OperatorCatalog(cluster, 'own', { image: 'registry.example.com/catalog:v1' }),
  });
  const pod = new ApiObject(cluster, 'trainer', {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'trainer' },
    spec: { containers: [{ name: 'main', image: 'registry.example.com/train:1' }] },
  });
  const deviceClass = new pp.DeviceClass(cluster, 'gpu', { driver: 'gpu.example.com' });
  const requests = [{ name: 'gpu', deviceClass, selectors: name === 'a' ? undefined : [memory] }];
  new pp.ResourceClaimTemplate(cluster, 'one-gpu', { requests }).attachTo(pod);
}
app.synth();
