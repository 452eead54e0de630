import { deepStrictEqual, ok } from 'node:assert';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { APIS } from '../../schemas';
import type { Schema } from '../../schemas/schema';
import { loadManifests } from '../../src/trees/load';
import { condaTool } from '../../test/support/conda-tool';
import { withHashes, writeHelmChart } from '../fleet/peers';
import { writeRealCni } from '../fleet/real-cni';
import { clusters, objectsIn, ours, writeValues } from '../fleet/workload';
import { kubeconform } from '../kubeconform';
import { type BenchCase, type Cost, measure, measureOnce, node, printCosts, PROJECT } from '../measure';

const CLUSTERS = 300;
const NEW_HOST = '192.0.2.1';

/** Writes our schemas as kubeconform reads them, so that it validates every kind. Returns its `-schema-location`. */
function writeSchemas(folder: string): string {
  mkdirSync(folder);
  const strict = (_: string, value?: Schema): unknown =>
    value?.type === 'object' && value.properties ? { ...value, additionalProperties: false } : value;
  for (const { group, version, kinds } of APIS) {
    for (const { kind, schema } of kinds) {
      const root = { ...schema, properties: { ...schema.properties, apiVersion: {}, kind: {}, metadata: {} } };
      const name = [kind.toLowerCase(), group.split('.')[0], version].filter(Boolean).join('-');
      writeFileSync(join(folder, `${name}.json`), JSON.stringify(root, strict));
    }
  }
  return join(folder, '{{ .ResourceKind }}{{ .KindSuffix }}.json');
}

/** Steps that run one after the other. */
function inAll(...steps: readonly Cost[]): Cost {
  const sum = (key: keyof Cost): number => steps.reduce((total, step) => total + step[key], 0);
  const peakMegabytes = Math.max(...steps.map((step) => step.peakMegabytes));
  return { elapsed: sum('elapsed'), cpu: sum('cpu'), peakMegabytes };
}

/** What a pull request that adds one host waits for. Both sides find the base's output on disk. */
export const run: BenchCase = (folder) => {
  const at = (name: string): string => join(folder, name);
  const cni = writeRealCni(folder);
  const fleet = clusters(CLUSTERS);
  const [first, ...rest] = fleet;
  measureOnce(ours(writeValues(folder, fleet), at('base'), 'kubectl', cni));
  const hashed = fleet.map((values) => withHashes(values, at('base')));
  const objects = loadManifests([at(`base/management/${first.name}`)]).manifests.objects.map(({ json }) => json);
  const chart = writeHelmChart(folder, objects, hashed[0]);

  const helm = process.env.HELM ?? condaTool('kubernetes-helm', 'helm');
  const template = (values: string): string[] => [helm, 'template', 'fleet', chart, '--values', values];
  measureOnce({ command: template(writeValues(folder, hashed, 'hashed')), stdout: at('base.yaml') });
  measureOnce({ command: template(writeValues(folder, hashed.slice(-1), 'hashed')), stdout: at('last.yaml') });
  deepStrictEqual(objectsIn(at('last.yaml')), objectsIn(at(`base/management/${fleet[CLUSTERS - 1].name}`)));

  const grown = writeValues(folder, [{ ...first, hosts: [...first.hosts, NEW_HOST] }, ...rest], 'grown');
  // The chart has a fixed number of hosts, so there the new one takes another's place.
  const swapped = writeValues(
    folder,
    [{ ...hashed[0], hosts: [...first.hosts.slice(0, -1), NEW_HOST] }, ...hashed.slice(1)],
    'swapped',
  );
  const checkOut = (): void => {
    rmSync(at('dist'), { recursive: true, force: true });
    cpSync(at('base'), at('dist'), { recursive: true });
  };
  const cli = join(PROJECT, 'bin', 'cdk8s-preprovisioned');
  const { synthesis, plan, ...peers } = measure({
    synthesis: { ...ours(grown, at('dist'), 'kubectl', cni), prepare: checkOut },
    plan: { command: node(cli, 'plan', at('base'), at('dist')), stdout: at('plan.txt') },
    'helm template': { command: template(swapped), stdout: at('head.yaml') },
    kubeconform: {
      command: [kubeconform(), '-strict', '-schema-location', writeSchemas(at('schemas')), at('head.yaml')],
    },
    diff: { command: ['diff', '-u', at('base.yaml'), at('head.yaml')], stdout: at('diff.txt'), status: 1 },
  });
  for (const output of ['plan.txt', 'diff.txt']) ok(readFileSync(at(output), 'utf8').includes(NEW_HOST));

  const [mine, theirs] = [inAll(synthesis, plan), inAll(...Object.values(peers))];
  const costs = { 'This library': mine, synthesis, plan, "Helm's pipeline": theirs, ...peers };
  printCosts(`${CLUSTERS} clusters, one host added`, costs);
  const ratio = (theirs.elapsed / mine.elapsed).toFixed(2);
  console.log(`${ratio} times as fast as Helm's pipeline, in ${mine.peakMegabytes.toFixed(0)} MB.`);
};
