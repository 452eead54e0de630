import { join } from 'node:path';
import { clusters, ours, writeValues } from '../fleet/workload';
import { type BenchCase, measure, printCosts } from '../measure';

/** How the cost of a synthesis grows with the fleet, with its dependencies and with its delivery. */
export const run: BenchCase = (folder) => {
  const [thousand, tenThousand] = [1000, 10_000].map((count) => writeValues(folder, clusters(count)));
  const tree = join(folder, 'tree');
  const [first, ...rest] = clusters(1000);
  const grown = writeValues(folder, [{ ...first, hosts: [...first.hosts, '192.0.2.1'] }, ...rest], 'grown');
  const costs = measure({
    '1,000 clusters': ours(thousand, tree),
    'the same again, onto the unchanged tree': { ...ours(thousand, tree), prepare: undefined },
    'one more host in one cluster, onto that tree': { ...ours(grown, tree), prepare: undefined },
    '1,000 clusters, each depending on the one before': ours(thousand, tree, 'chain'),
    '1,000 clusters for Flux': ours(thousand, tree, 'flux'),
    '1,000 clusters for Argo CD': ours(thousand, tree, 'argocd'),
    '10,000 clusters': ours(tenThousand, tree),
  });
  printCosts('Fleet', costs);
};
