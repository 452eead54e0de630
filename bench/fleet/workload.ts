import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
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
export function writing(program: string, values: string, outdir: string, variant: string): Contender {
  return {
    command: node(program, values, outdir, variant),
    prepare: () => rmSync(outdir, { recursive: true, force: true }),
  };
}

export function ours(values: string, outdir: string, variant = 'kubectl'): Contender {
  return writing(join(__dirname, 'program.js'), values, outdir, variant);
}
