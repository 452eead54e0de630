import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const PROGRAM = 'cdk8s-preprovisioned';

export function packageVersion(): string {
  // Compiled, this file lies one folder deeper.
  const beside = join(__dirname, '..', '..', 'package.json');
  const path = existsSync(beside) ? beside : join(__dirname, '..', '..', '..', 'package.json');
  return JSON.parse(readFileSync(path, 'utf8')).version;
}
