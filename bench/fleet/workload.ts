import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadManifests } from '../../src/trees/load';
import { type Contender, node } from '../measure';
import { type ClusterValues, clusterValues } from './peers';

export function clusters(count: number): ClusterValues[] {
  return Array.from({ length: count }, (_, index) => clusterValues(index));
}

export function writeValues(folder: string, values: readonly ClusterValues[], name = 'values'): string {
  const file = join(folder, `${name}-${values.length}.json`);
  writeFileSync(file, JSON.stringify({ clusters: values }));
  return file;
}

/** A Node program that reads values and writes into a folder, which is removed before each run. */
export function writing(program: string, values: string, outdir: string, ...more: string[]): Contender {
  return {
    command: node(program, values, outdir, ...more),
    prepare: () => rmSync(outdir, { recursive: true, force: true }),
  };
}

export function ours(values: string, outdir: string, variant = 'kubectl', ...cni: string[]): Contender {
  return writing(join(__dirname, 'program.js'), values, outdir, variant, ...cni);
}

export function objectsIn(path: string): Map<string, object> {
  return new Map(loadManifests([path]).manifests.objects.map(({ _identity, json }) => [_identity, json]));
}
