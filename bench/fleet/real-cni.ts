import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toYaml } from '../../src/files/yaml-writer';

const BYTES = 230_000;

const sentence = (words: string): string =>
  `${words} sets how the agent on each node treats the traffic that it matches.\nWhen it is left out, the value of the pool applies.`;

function schemaOf(path: string, depth: number): object {
  if (depth === 0) return { description: sentence(path), type: path.length % 2 ? 'string' : 'boolean' };
  const names = ['source', 'destination', 'selector', 'ports', 'limits'];
  const properties = Object.fromEntries(names.map((name) => [name, schemaOf(`${path}.${name}`, depth - 1)]));
  return { description: sentence(path), type: 'object', properties };
}

function crdOf(index: number): object {
  const [kind, plural, group] = [`Policy${index}`, `policy${index}s`, 'cni.example.com'];
  const openAPIV3Schema = { type: 'object', properties: { spec: schemaOf(kind, 2) } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      names: { kind, plural },
      scope: 'Cluster',
      versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }],
    },
  };
}

/** Writes the small CNI with CRDs added until it has the size of a real one, which is also mostly CRDs. */
export function writeRealCni(folder: string): string {
  let text = readFileSync(join(__dirname, 'cni.yaml'), 'utf8');
  for (let index = 1; text.length < BYTES - 5000; index++) text += `---\n${toYaml(crdOf(index))}`;
  writeFileSync(join(folder, 'cni.yaml'), text);
  return join(folder, 'cni.yaml');
}
