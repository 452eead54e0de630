import { Checks, core_v1, ExistingCluster, FleetApp, type ManifestSet, Severity } from '../../src';

test('a rule that changes the lists that it is given changes nothing for others', () => {
  const app = new FleetApp();
  const cluster = new ExistingCluster(app, 'edge');
  for (const name of ['a', 'b']) new core_v1.ConfigMap(cluster, name, {});
  const seen: unknown[] = [];
  const addRule = (id: string, read: (manifests: ManifestSet) => unknown) =>
    Checks.of(app).addRule({ id, severity: Severity.WARNING, summary: id, check: (each) => (read(each), []) });
  addRule('first', (manifests) => {
    manifests.ofKind('Secret').push(manifests.objects.pop()!);
    manifests.ofKind('ConfigMap').shift();
    seen.push(manifests.ofKind('ConfigMap').length, manifests.ofKind('Pod').length);
  });
  addRule('second', (manifests) => seen.push(manifests.objects.length));
  expect(app.synthYaml()).toMatch(/name: a[^]*name: b/);
  expect(seen).toEqual([2, 0, 2]);
});

test('find refuses a target without a name, in which it would find nothing', () => {
  const app = new FleetApp();
  const check = (manifests: ManifestSet) => (manifests.find({ nmae: 'edge' } as never, 'Secret', 'a'), []);
  Checks.of(app).addRule({ id: 'a', severity: Severity.WARNING, summary: 'a', check });
  expect(() => Checks.of(app).run()).toThrow('find needs a Target with a name');
});
