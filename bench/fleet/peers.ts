import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toYaml } from '../../src/files/yaml-writer';
import { PROJECT } from '../measure';

/** What differs from one cluster to the next. The peers get the hashes of the templates' names for free. */
export interface ClusterValues {
  readonly name: string;
  readonly endpoint: string;
  readonly hosts: readonly string[];
  readonly hashes?: readonly string[];
}

export function clusterValues(index: number): ClusterValues {
  const address = (host: number): string => `10.${index >> 11}.${(index >> 3) & 255}.${(index & 7) * 32 + host}`;
  const hosts = Array.from({ length: 20 }, (_, host) => address(host + 10));
  return { name: `site-${String(index).padStart(5, '0')}`, endpoint: address(30), hosts };
}

export function withHashes(values: ClusterValues, tree: string): ClusterValues {
  const folder = join(tree, 'management', values.name, '01_stage');
  const text = readdirSync(folder).map((file) => readFileSync(join(folder, file), 'utf8'));
  return { ...values, hashes: [...new Set(text.join().match(/(?<=name: \S+-)[0-9a-f]{8}$/gm))] };
}

/** Puts an expression in place of each of one cluster's values. */
function generalize(text: string, sample: ClusterValues, expression: (key: string, index?: number) => string): string {
  const expressions = new Map([
    [sample.name, expression('name')],
    [sample.endpoint, expression('endpoint')],
    ...sample.hosts.map((host, index) => [host, expression('hosts', index)] as const),
    ...(sample.hashes ?? []).map((hash, index) => [hash, expression('hashes', index)] as const),
  ]);
  return text.replace(/site-\d+|\b10\.\d+\.\d+\.\d+|\b[0-9a-f]{8}\b/g, (value) => expressions.get(value) ?? value);
}

/** A plain cdk8s program for the objects of any cluster. Usage: node cdk8s.js VALUES OUTDIR one|many */
export function writeCdk8sProgram(folder: string, objects: readonly object[], sample: ClusterValues): string {
  const splice = (key: string, index?: number): string => `" + c.${key}${index === undefined ? '' : `[${index}]`} + "`;
  const statements = objects.map(
    (object, index) =>
      `new ApiObject(chart, c.name + '-${index}', ${generalize(JSON.stringify(object), sample, splice)});`,
  );
  const program = `
    const { ApiObject, App, Chart } = require(${JSON.stringify(require.resolve('cdk8s', { paths: [PROJECT] }))});
    const [values, outdir, charts] = process.argv.slice(2);
    const app = new App({ outdir });
    const shared = charts === 'one' ? new Chart(app, 'fleet') : undefined;
    for (const c of JSON.parse(require('node:fs').readFileSync(values, 'utf8')).clusters) {
      const chart = shared ?? new Chart(app, c.name);
      ${statements.join('\n')}
    }
    app.synth();`;
  writeFileSync(join(folder, 'cdk8s.js'), program);
  return join(folder, 'cdk8s.js');
}

/** A Helm chart for the objects of every cluster in its values. */
export function writeHelmChart(folder: string, objects: readonly object[], sample: ClusterValues): string {
  const chart = join(folder, 'chart');
  const action = (key: string, index?: number): string =>
    index === undefined ? `{{ .${key} }}` : `{{ index .${key} ${index} }}`;
  const documents = objects.map((object) => `---\n${toYaml(object).replaceAll('{{', '{{ "{{" }}')}`).join('');
  mkdirSync(join(chart, 'templates'), { recursive: true });
  writeFileSync(join(chart, 'Chart.yaml'), toYaml({ apiVersion: 'v2', name: 'fleet', version: '1.0.0' }));
  writeFileSync(
    join(chart, 'templates', 'clusters.yaml'),
    `{{- range .Values.clusters }}\n${generalize(documents, sample, action)}{{- end }}\n`,
  );
  return chart;
}
