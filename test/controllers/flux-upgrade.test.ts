// A release must not move an object or replace a machine. The objects of an earlier tree may have no guard.
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { accepted, type Reply } from '../support/control-plane';
import { objectsIn, PROJECT } from '../support/examples';
import { scratchFolder } from '../support/scratch';
import { describeUpstream } from '../support/upstream';
import { type ClusterName, startClusterApi } from './support/cluster-api';
import { startFlux } from './support/flux';
import { schemalessCrd } from './support/readiness';
import { type Server, startServer } from './support/server';
import { condition, conditionOf } from './support/stand-in';

const RELEASED = join(PROJECT, 'test', 'released');
/** The frozen program `clusters` is written for Flux. Each of these is for another tool, and has a cluster too. */
const OTHERS = ['adopted', 'argo-cd'];
const OF_FLUX: ClusterName[] = ['old', 'new'].map((name) => ({ name, namespace: 'clusters' }));
const CLUSTERS = [...OF_FLUX, { name: 'mill', namespace: 'plants' }, { name: 'prod', namespace: 'prod' }];

/** A repository with the Flux tree in `dist`, and each other tree under its program's name. */
function repository(treeOf: (program: string) => string): string {
  const folder = scratchFolder();
  cpSync(treeOf('clusters'), join(folder, 'dist'), { recursive: true });
  for (const program of OTHERS) cpSync(treeOf(program), join(folder, program), { recursive: true });
  return folder;
}

/** A user's own Kustomization for the folder of a cluster that another tool's tree holds. */
function kustomization(name: string, path: string) {
  const spec = { path, interval: '10m', prune: true, sourceRef: { kind: 'GitRepository', name: 'fleet' } };
  const metadata = { name, namespace: 'flux-system' };
  return { apiVersion: 'kustomize.toolkit.fluxcd.io/v1', kind: 'Kustomization', metadata, spec };
}

/** The body of a reply. A busy webhook's timeout is tried again. */
function patiently(server: Server, call: () => Promise<Reply>): Promise<any> {
  return server.waitFor('an answer', () => call().then((reply) => reply.status < 500 && accepted(reply)));
}

/** No etcd member answers here, so a stacked control plane is never ready. While it is paused, we can say that it is. */
async function playHealth(server: Server, objects: readonly any[]): Promise<void> {
  for (const written of objects.filter(({ apiVersion }) => apiVersion.includes('cluster.x-k8s.io'))) {
    // Flux reads the server's preferred version. The last release's tree looks for `Ready` there, which it never has.
    const object = { ...written, apiVersion: written.apiVersion.replace('v1beta1', 'v1beta2') };
    const { metadata, status } = await patiently(server, () => server.get(object));
    const isPlayed = conditionOf({ status }, 'Ready')?.reason === 'Played';
    if (!status || (isPlayed && status.observedGeneration === metadata.generation)) continue;
    const conditions = ['Ready', 'Available'].map((type) => condition(type, true, 'Played'));
    const patch = { status: { observedGeneration: metadata.generation, conditions } };
    await patiently(server, () => server.patch(object, patch, { subresource: 'status' }));
  }
}

describeUpstream('under Flux and Cluster API', () => {
  test.each(readdirSync(join(RELEASED, 'earlier')))(
    "the trees of %s take today's, and every object and machine stays",
    async (release) => {
      const before = repository((program) => join(RELEASED, 'earlier', release, program));
      const after = repository((program) => join(RELEASED, 'programs', program, 'written'));
      const server = await startServer();
      const [flux, clusterApi] = await Promise.all([
        startFlux(server),
        startClusterApi(server),
        server.installCrds([schemalessCrd('external-secrets.io', 'ExternalSecret', ['v1'])]),
      ]);
      const setPaused = async (paused: boolean) => {
        for (const metadata of OF_FLUX) {
          const cluster = { apiVersion: 'cluster.x-k8s.io/v1beta2', kind: 'Cluster', metadata: { ...metadata } };
          await patiently(server, () => server.patch(cluster, { spec: { paused: paused || null } }));
        }
        const hasNoticed = (pool: any) => (conditionOf(pool, 'Paused')?.status === 'True') === paused;
        const pools = async () => (await Promise.all(OF_FLUX.map((each) => clusterApi.pools(each)))).flat();
        await server.waitFor('the pause', async () => (await pools()).every(hasNoticed) || sleep(500, false));
      };
      const machines = async () => (await Promise.all(CLUSTERS.map((each) => clusterApi.machines(each)))).flat();

      // The frozen programs expect these to exist.
      accepted(await server.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'clusters' } }));
      accepted(await server.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'plants' } }));
      for (const name of ['encryption', 'tokens']) {
        const stringData = { a: 'stand-in', value: 'stand-in' };
        const metadata = { name, namespace: 'clusters' };
        accepted(await server.apply({ apiVersion: 'v1', kind: 'Secret', metadata, stringData }));
      }
      await flux.commit(before);
      await flux.bootstrap(join(before, 'dist', 'management'));
      const folders = { adopted: 'adopted/management', 'argo-cd': 'argo-cd/management/prod' };
      for (const [name, path] of Object.entries(folders)) accepted(await server.apply(kustomization(name, path)));
      await server.waitFor(
        'a control plane machine and a worker in every cluster',
        async () => {
          const all = await machines();
          const isControlPlane = ({ metadata }: any) => 'cluster.x-k8s.io/control-plane' in metadata.labels;
          const isUp = ({ name }: ClusterName) => {
            const own = all.filter(({ spec }) => spec.clusterName === name);
            return own.some((each) => isControlPlane(each) && each.status?.nodeRef) && !own.every(isControlPlane);
          };
          return CLUSTERS.every(isUp) || sleep(2000, false);
        },
        600_000,
      );
      await setPaused(true);
      const stages = objectsIn(join(before, 'dist', 'management'));
      // An apply in v1beta1 can raise an object's generation, which a paused controller does not observe.
      const settle = async () => {
        await playHealth(server, stages);
        const settled = flux.settle(600_000);
        while (await Promise.race([settled.then(() => false), sleep(3000, true)])) await playHealth(server, stages);
        return settled;
      };
      expect(await settle()).toEqual([]);

      const written = (folder: string) =>
        ['dist', ...Object.values(folders)].flatMap((each) => objectsIn(join(folder, each)));
      const live = (objects: any[]) => Promise.all(objects.map((each) => patiently(server, () => server.get(each))));
      const uids = (objects: any[]) => objects.map(({ kind, metadata }) => `${kind} ${metadata.name} ${metadata.uid}`);
      const [objectsBefore, machinesBefore] = [await live(written(before)), await machines()];

      await flux.commit(after);
      expect(await settle()).toEqual([]);
      await setPaused(false);
      for (const cluster of CLUSTERS) expect(uids(await clusterApi.outdated(cluster))).toEqual([]);
      const objectsAfter = await live(written(after));
      expect(uids(objectsAfter).sort()).toEqual(uids(objectsBefore).sort());
      expect(uids(await machines())).toEqual(expect.arrayContaining(uids(machinesBefore)));
      // Cluster API locks a new cluster with a ConfigMap while its first machine starts.
      expect(server.deletions().filter(({ name }) => !name.endsWith('-lock'))).toEqual([]);
      // The tree for kubectl had no guard, so this shows that the new one has arrived.
      expect(objectsAfter.find(({ kind, metadata }) => kind === 'Cluster' && metadata.name === 'mill')).toMatchObject({
        metadata: { annotations: { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' } },
      });
    },
    1_800_000,
  );
});
