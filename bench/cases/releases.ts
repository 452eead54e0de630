import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { kubeconform } from '../kubeconform';
import { type BenchCase, measure, node, printCosts, PROJECT } from '../measure';

const MINOR = '1.34';

type Schema = Record<string, unknown>;

/** Writes a strict schema for each kind, with only the definitions that it reaches, as kubeconform's own are. */
function writeSchemas(definitions: Record<string, Schema>, folder: string): void {
  const strict = (name: string, reached: Record<string, Schema>): Schema =>
    JSON.parse(JSON.stringify(definitions[name]), (key, value) => {
      if (key === '$ref' && typeof value === 'string') {
        const other = value.slice(value.lastIndexOf('/') + 1);
        if (!reached[other]) Object.assign((reached[other] = {}), strict(other, reached));
      }
      if (typeof value?.type !== 'string') return value;
      const type = [value.type, 'null', ...(/\.(Quantity|IntOrString)$/.test(name) ? ['number'] : [])];
      return { ...value, type, ...(value.properties && { additionalProperties: false }) };
    });
  for (const [name, definition] of Object.entries(definitions)) {
    const [id] = (definition['x-kubernetes-group-version-kind'] ?? []) as Record<string, string>[];
    if (!id) continue;
    const reached = {};
    const file = [id.kind.toLowerCase(), id.group.split('.')[0], id.version].filter(Boolean).join('-');
    writeFileSync(join(folder, `${file}.json`), JSON.stringify({ ...strict(name, reached), definitions: reached }));
  }
}

/** `check` on the release manifests of five projects, beside kubeconform, which checks only built-in schemas. */
export const run: BenchCase = (folder) => {
  if (!process.env.UPSTREAM_DIR) return console.log('Skipped: this case needs the upstream files. Set UPSTREAM_DIR.');
  const upstream = join(process.env.UPSTREAM_DIR, 'workloads');
  const unzipped = (...path: string[]): string => gunzipSync(readFileSync(join(upstream, ...path))).toString();
  const [files, schemas] = ['files', 'schemas'].map((name) => join(folder, name));
  [files, schemas].forEach((each) => mkdirSync(each));
  for (const name of readdirSync(join(upstream, 'releases'))) {
    writeFileSync(join(files, name.replace(/\.gz$/, '')), unzipped('releases', name));
  }
  writeSchemas(JSON.parse(unzipped('openapi', `${MINOR}.json.gz`)).definitions, schemas);

  const cli = join(PROJECT, 'bin', 'cdk8s-preprovisioned');
  const location = join(schemas, '{{ .ResourceKind }}{{ .KindSuffix }}.json');
  const summary = join(folder, 'summary');
  const costs = measure({
    check: { command: node(cli, 'check', files, '--kubernetes-version', MINOR, '--ignore', 'plain-text-secret') },
    kubeconform: {
      command: [kubeconform(), '-strict', '-summary', '-ignore-missing-schemas', '-schema-location', location, files],
      stdout: summary,
    },
  });
  printCosts('Five releases', costs);
  // A schema that kubeconform does not find would only make it faster.
  console.log(`kubeconform: ${readFileSync(summary, 'utf8')}`);
};
