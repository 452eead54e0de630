import { deepStrictEqual } from 'node:assert';
import { join } from 'node:path';
import { loadManifests } from '../../src/trees/load';
import { condaTool } from '../../test/support/conda-tool';
import { withHashes, writeCdk8sProgram, writeHelmChart } from '../fleet/peers';
import { clusters, objectsIn, ours, writeValues, writing } from '../fleet/workload';
import { type BenchCase, measure, measureOnce, printCosts } from '../measure';

/** This library, with every check on, against plain cdk8s and Helm writing the same objects. */
export const run: BenchCase = (folder) => {
  const [tree, perCluster, oneChart, rendered] = ['tree', 'many', 'one', 'helm.yaml'].map((name) => join(folder, name));
  const helm = process.env.HELM ?? condaTool('kubernetes-helm', 'helm');
  const valuesFor = (count: number) => {
    measureOnce(ours(writeValues(folder, clusters(count)), tree));
    return clusters(count).map((values) => withHashes(values, tree));
  };

  const [sample] = valuesFor(1);
  const objects = loadManifests([tree]).manifests.objects.map(({ json }) => json);
  const [program, chart] = [writeCdk8sProgram(folder, objects, sample), writeHelmChart(folder, objects, sample)];
  const contenders = (count: number) => {
    const values = writeValues(folder, valuesFor(count));
    return {
      'cdk8s-preprovisioned': ours(values, tree),
      'cdk8s, a chart per cluster': writing(program, values, perCluster, 'many'),
      'cdk8s, one chart': writing(program, values, oneChart, 'one'),
      'helm template': { command: [helm, 'template', 'fleet', chart, '--values', values], stdout: rendered },
    };
  };

  measure(contenders(10), 1);
  for (const output of [perCluster, oneChart, rendered]) deepStrictEqual(objectsIn(output), objectsIn(tree));

  console.log(`Each cluster has 20 hosts and ${objects.length} objects. On 10 clusters all outputs are equal.\n`);
  printCosts('1 cluster', measure(contenders(1), 21));
  printCosts('1,000 clusters', measure(contenders(1000)));
};
