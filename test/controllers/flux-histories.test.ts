import { setTimeout as sleep } from 'node:timers/promises';
import { accepted } from '../support/control-plane';
import { scratchFolder } from '../support/scratch';
import { describeUpstream } from '../support/upstream';
import { startFlux } from './support/flux';
import { COMMITS, History } from './support/histories';
import { playReadiness, schemalessCrd } from './support/readiness';
import { startServer } from './support/server';

const COUNT = Number(process.env.FLUX_HISTORIES ?? 3);
const FIRST_SEED = Number(process.env.FLUX_SEED ?? 1);
/** Flux unpacks the whole repository for each Kustomization, so only a few histories share one. */
const SIDE_BY_SIDE = 10;

/** What holds neither data nor hosts. The deletion of anything else is a loss. */
const ORDINARY = /^(configmaps|secrets|serviceaccounts)$|\.(rbac\.authorization\.k8s|toolkit\.fluxcd)\.io$/;

const batches = Array.from({ length: Math.ceil(COUNT / SIDE_BY_SIDE) }, (_, index) => [
  FIRST_SEED + index * SIDE_BY_SIDE,
  FIRST_SEED + Math.min(COUNT, (index + 1) * SIDE_BY_SIDE) - 1,
]);

describeUpstream('under Flux', () => {
  test.each(batches)(
    'the histories %i to %i lose nothing that was not freed',
    async (first, last) => {
      const histories = Array.from({ length: last - first + 1 }, (_, index) => new History(first + index));
      const server = await startServer();
      try {
        const [flux] = await Promise.all([
          startFlux(server, ['--requeue-dependency=1m', '--concurrent=12']),
          playReadiness(server, { keepsKubeconfigs: true }),
          server.installCrds([schemalessCrd('db.example.com', 'Database', ['v1'])]),
        ]);
        const storyOf = (name: string) => histories.find(({ id }) => name.match(/\bh\d+/)?.[0] === id);
        const losses = () =>
          server
            .deletions()
            .filter(({ resource }) => !ORDINARY.test(resource))
            .filter(({ resource, name }) => !storyOf(name)?.freed.has(`${resource.split('.')[0]} ${name}`))
            .map(({ resource, name }) => `${resource} ${name} after: ${storyOf(name)?.log.join('; ')}`);

        for (let commit = 0; commit < COMMITS; commit++) {
          const repository = scratchFolder();
          if (commit > 0) histories.forEach((history) => history.advance());
          const trees = histories.map((history) => ({ history, objects: history.write(repository).objects() }));
          const ofFlux = trees.flatMap(({ history, objects }) => (history.usesFlux ? objects : []));
          await flux.commit(repository);
          // The user starts each Flux that is new, or whose path has changed.
          const live = new Map((await flux.list()).map(({ metadata, spec }) => [metadata.name, spec.path]));
          for (const root of ofFlux.filter(({ spec }) => spec?.path?.endsWith('/_flux'))) {
            if (live.get(root.metadata.name) === root.spec.path) continue;
            const source = ofFlux.find(
              (each) => each.kind === 'GitRepository' && each.metadata.name === root.metadata.name,
            );
            for (const object of [source, root]) accepted(await server.apply(object, { fieldManager: 'kubectl' }));
          }
          const failing = await flux.settle(900_000);
          expect(losses()).toEqual([]);

          // Flux would also lose nothing by applying nothing.
          const written = new Set(ofFlux.map(({ kind, metadata }) => `${kind} ${metadata.namespace}/${metadata.name}`));
          const stuck = failing.filter(({ namespace, name }) => written.has(`Kustomization ${namespace}/${name}`));
          expect(stuck.map((each) => ({ ...each, after: storyOf(each.name)?.log }))).toEqual([]);
        }

        // The user gives up Flux, and deletes its Kustomizations without suspending them.
        await server.waitFor(
          'the Kustomizations to go',
          async () => {
            const left = await flux.list();
            await Promise.all(left.map((each) => each.metadata.deletionTimestamp ?? server.delete(each)));
            return left.length === 0 || sleep(2000, false);
          },
          600_000,
        );
        expect(losses()).toEqual([]);
        const deleted = server.deletions().map(({ resource }) => resource);
        expect(deleted).toContain('configmaps');
        const freed = deleted.filter((resource) => !ORDINARY.test(resource));
        process.stdout.write(
          `Flux deleted ${deleted.length} objects. Those that may hold data or hosts had been freed: ${freed.join(', ') || 'none'}.\n`,
        );
      } finally {
        await server.stop();
      }
    },
    3_600_000,
  );
});
