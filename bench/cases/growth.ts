import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { ClusterValues } from '../fleet/peers';
import { clusters, ours, writeValues } from '../fleet/workload';
import { type BenchCase, type Contender, measure, measureOnce, node, PROJECT } from '../measure';

const CLI = join(PROJECT, 'bin', 'cdk8s-preprovisioned');

/** Every command on one fleet. The plan is from a tree in which the first cluster has another last host. */
function commandsOn(folder: string, fleet: readonly ClusterValues[]): Record<string, Contender> {
  mkdirSync(folder);
  const [before, after, scratch, adopted] = ['before', 'after', 'scratch', 'adopted'].map((name) => join(folder, name));
  const [first, ...rest] = fleet;
  const changed = [{ ...first, hosts: [...first.hosts.slice(0, -1), '192.0.2.1'] }, ...rest];
  const [values, earlier] = [fleet, changed].map((each, index) => writeValues(folder, each, `values-${index}`));
  measureOnce(ours(earlier, before));
  measureOnce(ours(values, after));
  return {
    synthesis: ours(values, scratch),
    check: { command: node(CLI, 'check', after) },
    // The status shows that it found the change.
    plan: { command: node(CLI, 'plan', before, after, '--fail-on', 'destructive'), status: 1 },
    graph: { command: node(CLI, 'graph', after) },
    images: { command: node(CLI, 'images', after) },
    adopt: {
      command: node(CLI, 'adopt', after, '--out', adopted),
      prepare: () => rmSync(adopted, { recursive: true, force: true }),
    },
  };
}

function onePool(size: number): ClusterValues[] {
  const hosts = Array.from({ length: size }, (_, index) => `host-${index}.example.com`);
  return [{ ...clusters(1)[0], hosts }];
}

const SIZES: Readonly<Record<string, readonly ClusterValues[][]>> = {
  '100 and 1,000 clusters': [clusters(100), clusters(1000)],
  'A pool of 2,000 and 20,000 hosts': [onePool(2000), onePool(20_000)],
};

/** How each command's time grows when its input is ten times as large. */
export const run: BenchCase = (folder) => {
  for (const [index, [title, fleets]] of Object.entries(SIZES).entries()) {
    const [small, large] = fleets.map((fleet, size) => measure(commandsOn(join(folder, `${index}-${size}`), fleet)));
    console.log(`| ${title} | Seconds | At ten times the size | Ratio | Peak MB |\n${'| --- '.repeat(5)}|`);
    for (const name of Object.keys(small)) {
      const [few, many] = [small[name].elapsed, large[name].elapsed];
      const cells = [few.toFixed(2), many.toFixed(2), (many / few).toFixed(1), large[name].peakMegabytes.toFixed(0)];
      console.log(`| ${name} | ${cells.join(' | ')} |`);
    }
    console.log();
  }
};
