import { dirname } from 'node:path';
import { Chart } from 'cdk8s';
import { accepted } from '../support/control-plane';
import { addObject, addWidgetCrd, argoCd, newFleet, synth, WIDGET } from '../support/fleet';
import { scratchFolder } from '../support/scratch';
import { syncApplication, syncFolder } from './support/argo-cd';
import { type Server, startServer } from './support/server';

let server: Server;
beforeAll(async () => {
  server = await startServer();
}, 900_000);

function inWave(wave: number, kind: string, name: string, body: object = {}) {
  return {
    apiVersion: 'v1',
    kind,
    metadata: { name, annotations: { 'argocd.argoproj.io/sync-wave': `${wave}` } },
    ...body,
  };
}

function folderOf(...objects: object[]): string {
  return scratchFolder(Object.fromEntries(objects.map((object, index) => [`${index}.json`, JSON.stringify(object)])));
}

test('waves are applied in order, and each waits until the one before is healthy', async () => {
  const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
  const claim = inWave(0, 'PersistentVolumeClaim', 'data', { spec });
  const [first, last] = [inWave(-1, 'ConfigMap', 'first'), inWave(2, 'ConfigMap', 'last')];
  const options = { name: 'waves', folder: folderOf(last, claim, first), prune: true };

  expect(await syncFolder(server, { ...options, stallSeconds: 8 })).toMatchObject({
    phase: 'Running',
    message: 'waiting for healthy state of /PersistentVolumeClaim/data',
    waves: [-1, 0],
    resources: [{ name: 'first' }, { name: 'data', health: 'Progressing' }],
  });
  expect((await server.get(last)).status).toBe(404);

  accepted(await server.patch(claim, { status: { phase: 'Bound' } }, { subresource: 'status' }));
  expect(await syncFolder(server, options)).toMatchObject({ phase: 'Succeeded', waves: [-1, 0, 2] });
  const { uid } = accepted(await server.get(last)).metadata;

  const { resources } = await syncFolder(server, { ...options, folder: folderOf(claim, first) });
  expect(resources.filter(({ status }) => status === 'Pruned')).toMatchObject([{ name: 'last' }]);
  expect(server.deletions()).toMatchObject([{ uid, resource: 'configmaps', name: 'last' }]);
});

test("a tree's Application brings a CRD before its custom resource", async () => {
  const app = newFleet(argoCd());
  const chart = new Chart(app, 'widgets');
  addObject(chart, WIDGET, 'blue', 'default');
  addWidgetCrd(chart);
  const application = synth(app)
    .objects()
    .find(({ kind, spec }) => kind === 'Application' && spec.source.directory);

  expect(await syncApplication(server, dirname(app.outdir), application)).toMatchObject({
    phase: 'Succeeded',
    resources: [
      { kind: 'CustomResourceDefinition', status: 'Synced' },
      { kind: 'Widget', name: 'blue', status: 'Synced' },
    ],
  });
});
