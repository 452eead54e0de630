import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const PROGRAM = 'cdk8s-preprovisioned';

export function packageVersion(): string {
  // The bundle lies as deep as this file.
  const path = join(__dirname, '..', '..', 'package.json');
  return JSON.parse(readFileSync(path, 'utf8')).version;
}
