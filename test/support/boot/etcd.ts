import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { cachePath } from '../conda-tool';

/** The release of each series that kubeadm installs, and the folder whose go.mod pins it. */
export const ETCD_RELEASES: Readonly<Record<string, { release: string; folder: string }>> = {
  '3.5': { release: '3.5.37', folder: 'etcd-3.5' },
  '3.6': { release: '3.6.5', folder: 'etcd' },
};
const FLAGS = ['-trimpath', '-buildvcs=false', '-gcflags=all=-N -l -dwarf=false', '-gcflags=std=-dwarf=false'];

/** Builds etcd on first use. conda-forge has only 3.4, which exits on the flags of kubeadm 1.34. */
export function etcdBinary(series = '3.6'): string {
  const { release, folder } = ETCD_RELEASES[series];
  const path = cachePath(join('etcd', release, 'etcd'));
  if (existsSync(path)) return path;
  const draft = `${path}.${randomUUID()}`;
  execFileSync('go', ['build', ...FLAGS, '-ldflags=-s -w', '-o', draft, 'go.etcd.io/etcd/server/v3'], {
    cwd: join(__dirname, folder),
    env: { ...process.env, CGO_ENABLED: '0', GOGC: '400' },
  });
  renameSync(draft, path);
  return path;
}
