import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** Builds validators/ if it is stale, and lib/bundle/ always, so that no test runs on older code than src/. */
export default function globalSetup(): void {
  require('../../projenrc/validators');
  execFileSync(process.execPath, ['--require', 'tsx/cjs', 'projenrc/bundle.ts'], { cwd: join(__dirname, '..', '..') });
}
