import { execFileSync } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { cachePath } from '../../support/conda-tool';

/** One module holds every program, so that the Kubernetes libraries are compiled once. */
const MODULE = join(__dirname, '..', 'go');

const PACKAGES = {
  'cluster-api-core': 'sigs.k8s.io/cluster-api/core',
  'cluster-api-bootstrap': 'sigs.k8s.io/cluster-api/bootstrap/kubeadm',
  'cluster-api-controlplane': 'sigs.k8s.io/cluster-api/controlplane/kubeadm',
  'kustomize-controller': 'github.com/fluxcd/kustomize-controller',
  'argo-sync': './argo-sync',
};
type Program = keyof typeof PACKAGES;

/** Only the standard library is optimized: it is quick to compile, and the programs spend much of their time in it. */
const FLAGS = [
  '-trimpath',
  '-buildvcs=false',
  '-tags=disable_grpc_modules',
  '-gcflags=all=-N -l -dwarf=false',
  '-gcflags=std=-dwarf=false',
  '-ldflags=-s -w',
];

/** The path of a built program. It changes with go.mod, go.sum, the flags and our own Go source. */
export function goProgram(name: Program): string {
  const source = PACKAGES[name];
  const own = source.startsWith('.') ? readdirSync(join(MODULE, source)).map((file) => join(source, file)) : [];
  const hash = createHash('sha256').update(FLAGS.join());
  for (const file of ['go.mod', 'go.sum', ...own.sort()]) hash.update(readFileSync(join(MODULE, file)));
  return cachePath(join('controllers', hash.digest('hex').slice(0, 16), name));
}

/** Builds the programs that the cache lacks. Each is renamed into place, so that no other run sees half a file. */
export function buildGoPrograms(): void {
  for (const name of Object.keys(PACKAGES) as Program[]) {
    const path = goProgram(name);
    if (existsSync(path)) continue;
    console.error(`Building ${name}`);
    const draft = `${path}.${randomUUID()}`;
    const env = { ...process.env, CGO_ENABLED: '0', GOGC: '400' };
    execFileSync('go', ['build', ...FLAGS, '-o', draft, PACKAGES[name]], { cwd: MODULE, env, stdio: 'inherit' });
    renameSync(draft, path);
  }
}
