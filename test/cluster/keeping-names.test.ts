import { join } from 'node:path';
import { ApiObject, JsonPatch, Testing } from 'cdk8s';
import { bootstrap_v1beta1, ControlPlaneEndpoint, TemplateName } from '../../src';
import { collectManifests } from '../../src/core/collect';
import { specHash } from '../../src/core/content-name';
import { scratchFolder } from '../support/scratch';
import { newStack, objectsOf } from '../support/stack';

test('a folder becomes a ConfigMap of its name, and what it holds is provided', () => {
  const data = { 'a.json': '[{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "mesh"}}]', b: 'a: [\r\n' };
  const folder = scratchFolder({ 'mesh/a.json': data['a.json'], 'mesh/b': data.b, 'mesh/.DS_Store': '' });
  const stack = newStack();
  const addon = stack.addAddon('cni', { configMaps: [join(folder, 'mesh/')], clusterSelector: { cni: 'mesh' } });
  expect(addon.payloads.map((each) => each.toJson().data)).toEqual([data]);
  expect(addon.clusterResourceSet.toJson().spec).toMatchObject({
    clusterSelector: { matchLabels: { cni: 'mesh', 'konvoy.d2iq.io/cluster-name': 'prod' } },
    resources: [{ kind: 'ConfigMap', name: 'mesh' }],
  });
  expect(collectManifests(stack.node.root).provided.map(({ kind, target }) => [kind, target.name])).toEqual([
    ['Namespace', 'prod'],
  ]);
  expect(() => stack.addAddon('none', { configMaps: [scratchFolder()] })).toThrow('holds no file');
});

test('a virtual IP can do without the kubeconfig switch', () => {
  const endpoint = ControlPlaneEndpoint.virtualIp('192.0.2.10', { networkInterface: 'eth0', switchKubeconfig: false });
  expect(JSON.stringify(objectsOf(newStack()))).toContain('super-admin.conf');
  expect(JSON.stringify(objectsOf(newStack({ endpoint })))).not.toContain('super-admin.conf');
});

test('a pinned L1 keeps its name until its spec changes', () => {
  const chart = Testing.chart();
  const template = new bootstrap_v1beta1.KubeadmConfigTemplate(chart, 'old', { spec: { template: { spec: {} } } });
  TemplateName.pin(template, specHash(template.toJson()));
  expect(template.name).toBe('old');
  template.addJsonPatch(JsonPatch.add('/spec/template/spec/verbosity', 2));
  expect(template.name).toMatch(/^old-[0-9a-f]{8}$/);
  expect(() => TemplateName.pin(new ApiObject(chart, 'a', { apiVersion: 'v1', kind: 'A' }), '')).toThrow('only an L1');
});
