import { accepted } from '../support/control-plane';
import { startServer } from './support/server';

test('a deletion is recorded when it begins, also through a Namespace, but not for a dry run', async () => {
  const server = await startServer();
  const create = async (kind: string, metadata: object) =>
    accepted(await server.create({ apiVersion: 'v1', kind, metadata: { ...metadata } }));
  const namespace = await create('Namespace', { name: 'shop' });
  const inside = await create('Secret', { name: 'inside', namespace: 'shop' });
  const held = await create('ConfigMap', { name: 'held', finalizers: ['example.com/hold'] });

  accepted(await server.delete(await create('ConfigMap', { name: 'tried' }), { dryRun: true }));
  for (const object of [held, held, namespace]) accepted(await server.delete(object));
  await server.waitFor('the Namespace to go', async () => (await server.get(namespace)).status === 404);

  expect(server.deletions()).toMatchObject([
    { uid: held.metadata.uid, resource: 'configmaps', namespace: 'default', name: 'held' },
    { uid: namespace.metadata.uid, resource: 'namespaces', namespace: undefined, name: 'shop' },
    { uid: inside.metadata.uid, resource: 'secrets', namespace: 'shop', by: 'kube-controller-manager' },
  ]);
});
