import { existsSync } from 'node:fs';
import { join } from 'node:path';

const root = process.env.UPSTREAM_DIR;
if (root && !existsSync(root)) throw new Error(`UPSTREAM_DIR names ${root}, which does not exist.`);

/** The path of a real upstream file. Call it inside `describeUpstream`. */
export function upstream(...parts: string[]): string {
  return join(root ?? '', ...parts);
}

/** A suite that reads upstream files, and is reported as skipped without them. */
export function describeUpstream(name: string, suite: () => void): void {
  if (root) describe(name, suite);
  else describe(name, () => test.skip('needs the upstream files: set UPSTREAM_DIR', () => undefined));
}
