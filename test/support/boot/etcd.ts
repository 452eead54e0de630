import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { cachePath } from '../conda-tool';

/** The release in etcd/go.mod. It is kubeadm 1.34's, and still takes the flags that earlier minors write. */
const RELEASE = '3.6.5';
const FLAGS = ['-trimpath', '-buildvcs=false', '-gcflags=all=-N -l -dwarf=false', '-gcflags=std=-dwarf=false'];

/** Builds etcd on first use. conda-forge has only 3.4, which exits on the flags of kubeadm 1.34. */
export function etcdBinary(): string {
  const path = cachePath(join('etcd', RELEASE, 'etcd'));
  if (existsSync(path)) return path;
  const draft = `${path}.${randomUUID()}`;
  execFileSync('go', ['build', ...FLAGS, '-ldflags=-s -w', '-o', draft, 'go.etcd.io/etcd/server/v3'], {
    cwd: join(__dirname, 'etcd'),
    env: { ...process.env, CGO_ENABLED: '0', GOGC: '400' },
  });
  renameSync(draft, path);
  return path;
}
