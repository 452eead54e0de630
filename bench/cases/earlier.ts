import { join } from 'node:path';
import { clusters, ours, writeValues, writing } from '../fleet/workload';
import { type BenchCase, measure, printCosts } from '../measure';

/** This checkout beside a built checkout of another commit, which BENCH_EARLIER names. */
export const run: BenchCase = (folder) => {
  const checkout = process.env.BENCH_EARLIER;
  if (!checkout) return console.log('Skipped: set BENCH_EARLIER to a checkout in which `npm ci` has run.');
  const tree = join(folder, 'tree');
  for (const [title, count, rounds] of [
    ['1 cluster', 1, 21],
    ['1,000 clusters', 1000],
  ] as const) {
    const values = writeValues(folder, clusters(count));
    const earlier = writing(join(checkout, 'bench', 'fleet', 'program.js'), values, tree, 'kubectl');
    printCosts(title, measure({ earlier, 'this checkout': ours(values, tree) }, rounds));
  }
};
