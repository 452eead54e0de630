// `prod.addDependency(staging)`, as docs/how-to/upgrade-in-waves.md describes it.
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Duration, JsonPatch } from 'cdk8s';
import { ClusterApiVersion, Delivery, type FleetApp, type FluxOptions } from '../../src';
import { accepted } from '../support/control-plane';
import { addCluster, addObject, addOperator, hostsNamed, newFleet, repositoryUrl, synth } from '../support/fleet';
import { describeUpstream } from '../support/upstream';
import { startClusterApi } from './support/cluster-api';
import { startFlux } from './support/flux';
import { playReadiness } from './support/readiness';
import { startServer } from './support/server';
import { conditionOf } from './support/stand-in';

const PATIENCE_MS = 600_000;

function repository(fill: (app: FleetApp) => void, options: FluxOptions = {}): string {
  const app = newFleet(Delivery.flux({ repositoryUrl, timeout: Duration.seconds(6), ...options }));
  fill(app);
  synth(app);
  return dirname(app.outdir);
}

/** Both clusters get the release on their Cluster, their Namespace and their operator. One server plays both. */
function release(version: string, isBroken = false): string {
  const fill = (app: FleetApp) => {
    const [staging, prod] = ['staging', 'prod'].map((name) => {
      const stack = addCluster(app, name, { clusterLabels: { version } });
      const shop = addObject(stack.workload, 'v1 Namespace', `${name}-shop`);
      shop.metadata.addLabel('version', version);
      const operator = addOperator(stack.workload, `${name}-widgets`, { version });
      if (isBroken && name === 'staging') {
        const labels = { app: 'broken' };
        const template = { metadata: { labels }, spec: { containers: [{ name: 'app', image: 'broken' }] } };
        const spec = { replicas: 1, selector: { matchLabels: labels }, template };
        // This makes a new last stage, which prod's Kustomizations did not know before the commit.
        addObject(stack.workload, 'apps/v1 Deployment', 'broken', shop.name, { spec }).addDependency(operator);
      }
      return stack;
    });
    prod.addDependency(staging);
  };
  const operations = [JsonPatch.add('/metadata/labels', { 'sharding.fluxcd.io/key': 'shard1' })];
  return repository(fill, { patches: [{ kind: 'Kustomization', cluster: 'prod', operations }] });
}

describeUpstream('a promotion under Flux', () => {
  test(
    'keeps from prod what staging has not taken or is not healthy on, across two shards',
    async () => {
      const server = await startServer();
      const flags = (shard: string) => ['--requeue-dependency=1s', `--watch-label-selector=${shard}`];
      const [flux] = await Promise.all([
        startFlux(server, flags('!sharding.fluxcd.io/key')),
        playReadiness(server, { isReady: ({ metadata }) => metadata.name !== 'broken' }),
      ]);
      flux.startShard(flags('sharding.fluxcd.io/key=shard1'));
      const read = async (apiVersion: string, kind: string, name: string, namespace?: string) =>
        accepted(await server.get({ apiVersion, kind, metadata: { name, namespace } }));
      const versionsOn = async (name: string) => [
        (await read('cluster.x-k8s.io/v1beta1', 'Cluster', name, name)).metadata.labels.version,
        (await read('v1', 'Namespace', `${name}-shop`)).metadata.labels.version,
        (await read('olm.operatorframework.io/v1', 'ClusterExtension', `${name}-widgets`)).spec.source.catalog.version,
      ];
      const all = (version: string) => [version, version, version];
      const allReady = () =>
        server.waitFor('every Kustomization', async () => (await flux.settle()).length === 0, PATIENCE_MS);

      const first = release('1.0.0');
      await flux.commit(first);
      await flux.bootstrap(join(first, 'dist', 'management'));
      await allReady();
      expect(await versionsOn('prod')).toEqual(all('1.0.0'));

      await flux.commit(release('2.0.0', true));
      expect(await flux.settle()).toContainEqual(
        expect.objectContaining({ name: 'fleet-staging-workload-02', reason: 'HealthCheckFailed' }),
      );
      expect([await versionsOn('staging'), await versionsOn('prod')]).toEqual([all('2.0.0'), all('1.0.0')]);

      await flux.commit(release('3.0.0'));
      await allReady();
      expect(await versionsOn('prod')).toEqual(all('3.0.0'));

      // A Kustomization that no controller looks at stays Ready for its present spec, on the commit before.
      const last = await read(
        'kustomize.toolkit.fluxcd.io/v1',
        'Kustomization',
        'fleet-staging-workload-01',
        'staging',
      );
      const moveTo = (shard: string | null) =>
        server.patch(last, { metadata: { labels: { 'sharding.fluxcd.io/key': shard } } });
      accepted(await moveTo('none'));
      await flux.commit(release('4.0.0'));
      const isStale = ({ message = '' }) => message.includes("fleet-staging-workload-01' revision is not up to date");
      await server.waitFor(
        'prod to be refused',
        async () => (await flux.states()).filter(isStale).length === 2,
        PATIENCE_MS,
      );
      expect(await versionsOn('prod')).toEqual(all('3.0.0'));
      accepted(await moveTo(null));
      await allReady();
      expect(await versionsOn('prod')).toEqual(all('4.0.0'));
    },
    3 * PATIENCE_MS,
  );

  test(
    "rolls a pool of prod only when Cluster API has replaced the machines of staging's",
    async () => {
      const server = await startServer();
      const [flux, clusterApi] = await Promise.all([startFlux(server), startClusterApi(server)]);
      const fleet = (kubeletArgs: Record<string, string>) =>
        repository((app) => {
          const [staging, prod] = ['staging', 'prod'].map((name) => {
            const externalEtcd = { endpoints: [`https://${name}-etcd.example.com:2379`] };
            const stack = addCluster(app, name, {
              clusterApiVersion: ClusterApiVersion.V1BETA2,
              paused: name === 'prod',
              controlPlane: { hosts: hostsNamed(`${name}-master`, 2), replicas: 1, externalEtcd },
            });
            stack.addWorkerPool('general', { hosts: hostsNamed(`${name}-general`, 2), spares: 1, kubeletArgs });
            return stack;
          });
          prod.addDependency(staging);
        });
      const pool = {
        apiVersion: 'cluster.x-k8s.io/v1beta2',
        kind: 'MachineDeployment',
        metadata: { name: 'prod-general', namespace: 'prod' },
      };
      const templateOfProd = async () => (await server.get(pool)).body.spec?.template.spec.bootstrap.configRef.name;
      /** Retries staging at once after each failure, which gives a stale status its best chance. */
      const machinesOnceProdLeaves = async (template?: string) => {
        const hasLeft = async () => {
          const request = { metadata: { annotations: { 'reconcile.fluxcd.io/requestedAt': `${Date.now()}` } } };
          const failed = (await flux.list()).filter(
            (each) => conditionOf(each, 'Ready')?.reason === 'HealthCheckFailed',
          );
          await Promise.all(failed.map((each) => server.patch(each, request)));
          return (await templateOfProd()) !== template || sleep(500, false);
        };
        await server.waitFor('the commit to reach prod', hasLeft, PATIENCE_MS);
        const machines = await clusterApi.machines({ name: 'staging', namespace: 'staging' });
        return machines.filter(({ status }) => status?.nodeRef).map(({ metadata }) => metadata.name);
      };

      const first = fleet({});
      await flux.commit(first);
      await flux.bootstrap(join(first, 'dist', 'management'));
      const before = await machinesOnceProdLeaves(undefined);
      expect(before).toHaveLength(2);

      const template = await templateOfProd();
      await flux.commit(fleet({ v: '3' }));
      const after = await machinesOnceProdLeaves(template);
      expect(after).toHaveLength(2);
      expect(after.filter((name) => before.includes(name))).toEqual([expect.stringContaining('control-plane')]);
    },
    3 * PATIENCE_MS,
  );
});
