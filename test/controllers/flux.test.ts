import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { accepted } from '../support/control-plane';
import { addCluster, addObject, flux as fluxDelivery, newFleet, synth } from '../support/fleet';
import { describeUpstream } from '../support/upstream';
import { startFlux } from './support/flux';
import { playReadiness } from './support/readiness';
import { startServer } from './support/server';

/** A repository with a cluster, whose workload has a claim and some ConfigMaps. */
function repository(...configMaps: string[]): string {
  const app = newFleet(fluxDelivery());
  const chart = addCluster(app, 'prod').workload;
  addObject(chart, 'v1 Namespace', 'shop');
  const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
  addObject(chart, 'v1 PersistentVolumeClaim', 'orders', 'shop', { spec });
  for (const name of configMaps) addObject(chart, 'v1 ConfigMap', name, 'shop', { data: { name } });
  synth(app);
  return dirname(app.outdir);
}

describeUpstream('Flux', () => {
  test('applies a tree, prunes a ConfigMap that leaves it, and fails on a folder that is gone', async () => {
    const server = await startServer();
    const [flux] = await Promise.all([startFlux(server), playReadiness(server)]);
    const configMaps = async () =>
      accepted(await server.list({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { namespace: 'shop' } })).items;

    const first = repository('kept', 'removed');
    await flux.commit(first);
    await flux.bootstrap(join(first, 'dist', 'management'));
    expect(await flux.settle()).toEqual([]);
    const [kept, removed] = await configMaps();
    expect([kept.data, removed.data]).toEqual([{ name: 'kept' }, { name: 'removed' }]);

    const second = repository('kept');
    await flux.commit(second);
    expect(await flux.settle()).toEqual([]);
    expect(await configMaps()).toMatchObject([{ metadata: { uid: kept.metadata.uid } }]);
    expect(server.deletions()).toEqual([
      {
        uid: removed.metadata.uid,
        resource: 'configmaps',
        namespace: 'shop',
        name: 'removed',
        by: 'kustomize-controller',
      },
    ]);

    rmSync(join(second, 'dist', 'prod'), { recursive: true });
    await flux.commit(second);
    expect(await flux.settle()).toContainEqual(
      expect.objectContaining({ namespace: 'prod', message: expect.stringContaining('path not found') }),
    );
  }, 900_000);
});
