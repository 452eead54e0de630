import { join } from 'node:path';
import { clusters, ours, writeValues } from '../fleet/workload';
import { type BenchCase, measure, measureOnce, node, printCosts, PROJECT } from '../measure';

/** What a plan and the list of images cost beside a check, on a fleet in which one host is swapped. */
export const run: BenchCase = (folder) => {
  const [before, after] = ['before', 'after'].map((name) => join(folder, name));
  const fleet = clusters(1000);
  measureOnce(ours(writeValues(folder, fleet), before));
  const [first, ...rest] = fleet;
  const changed = { ...first, hosts: [...first.hosts.slice(0, -1), '192.0.2.1'] };
  measureOnce(ours(writeValues(folder, [changed, ...rest]), after));

  const program = join(PROJECT, 'bin', 'cdk8s-preprovisioned');
  const costs = measure({
    check: { command: node(program, 'check', after) },
    images: { command: node(program, 'images', after) },
    'images as JSON': { command: node(program, 'images', after, '--format', 'json') },
    // The status shows that it found the change.
    plan: { command: node(program, 'plan', before, after, '--fail-on', 'destructive'), status: 1 },
  });
  printCosts('1,000 clusters', costs);
};
