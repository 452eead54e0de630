import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cachePath } from '../test/support/conda-tool';

const KUBECONFORM = 'github.com/yannh/kubeconform/cmd/kubeconform@v0.8.0';

/** The path of kubeconform, which is built on first use. */
export function kubeconform(): string {
  const GOBIN = cachePath('kubeconform-0.8.0');
  const path = join(GOBIN, 'kubeconform');
  if (!existsSync(path)) execFileSync('go', ['install', KUBECONFORM], { env: { ...process.env, GOBIN } });
  return path;
}
