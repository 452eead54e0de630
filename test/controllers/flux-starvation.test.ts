import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { accepted } from '../support/control-plane';
import { addCluster, addObject, flux as fluxDelivery, newFleet, synth } from '../support/fleet';
import { describeUpstream } from '../support/upstream';
import { startFlux } from './support/flux';
import { playReadiness } from './support/readiness';
import { startServer } from './support/server';

const HEALTHY = Number(process.env.FLUX_HEALTHY ?? 2);
/** Flux has four workers. */
const UNREADY = Number(process.env.FLUX_UNREADY ?? 5);
const TWO_INTERVALS_MS = 20 * 60_000;

const named = (prefix: string, count: number) => Array.from({ length: count }, (_, index) => `${prefix}-${index}`);
const [healthy, unready] = [named('healthy', HEALTHY), named('unready', UNREADY)];

/** A repository in which each Cluster, and a ConfigMap on it, has the label `edition`. */
function repository(edition: string): string {
  const app = newFleet(fluxDelivery());
  for (const name of [...healthy, ...unready]) {
    const { workload } = addCluster(app, name, { namespace: 'default', clusterLabels: { edition } });
    addObject(workload, 'v1 ConfigMap', name, 'default').metadata.addLabel('edition', edition);
  }
  synth(app);
  return dirname(app.outdir);
}

describeUpstream('Flux with its default flags', () => {
  test(
    `brings a commit to ${HEALTHY} healthy and ${UNREADY} unready clusters within two intervals`,
    async () => {
      const server = await startServer();
      const isReady = ({ metadata }: any) => !unready.includes(metadata.name);
      const [flux] = await Promise.all([startFlux(server, []), playReadiness(server, { isReady })]);
      const [first, second] = ['first', 'second'].map(repository);
      await flux.commit(first);
      await flux.bootstrap(join(first, 'dist', 'management'));
      const failing = await flux.settle(TWO_INTERVALS_MS);
      expect(failing.filter(({ reason }) => reason === 'HealthCheckFailed')).toHaveLength(UNREADY);

      // From here on, nothing prompts Flux.
      await flux.commit(second);
      const reached = async (apiVersion: string, kind: string) => {
        const { items } = accepted(
          await server.list({ apiVersion, kind }, { query: { labelSelector: 'edition=second' } }),
        );
        return items.length;
      };
      const hasArrived = async () =>
        ((await reached('cluster.x-k8s.io/v1beta1', 'Cluster')) === HEALTHY + UNREADY &&
          (await reached('v1', 'ConfigMap')) === HEALTHY) ||
        sleep(2000, false);
      const begun = Date.now();
      await server.waitFor(
        'the commit to reach every Cluster and every healthy workload',
        hasArrived,
        TWO_INTERVALS_MS,
      );
      process.stdout.write(`The commit arrived after ${Math.round((Date.now() - begun) / 1000)} s.\n`);
    },
    3 * TWO_INTERVALS_MS,
  );
});
