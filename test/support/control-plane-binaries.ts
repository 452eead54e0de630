import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { condaBin } from './conda-tool';

/** The release that stands for each minor. */
export const RELEASES: Readonly<Record<string, string>> = {
  '1.30': '1.30.3',
  '1.31': '1.31.4',
  '1.32': '1.32.3',
  '1.33': '1.33.4',
  '1.34': '1.34.3',
};

let assetsMinor: string | undefined;

/** The path of etcd, kube-apiserver, kubectl, kubeadm, kubelet or another program of a minor such as `1.34`. */
export function kubernetesBinary(minor: string, name: string): string {
  const assets = process.env.KUBEBUILDER_ASSETS;
  if (assets && existsSync(join(assets, name)) && (assetsMinor ??= minorIn(assets)) === minor) {
    return join(assets, name);
  }
  const release = RELEASES[minor];
  if (!release) throw new Error(`No control plane for ${minor}. Use one of ${Object.keys(RELEASES).join(', ')}.`);
  const bin = condaBin(
    join('control-plane', release),
    [`kubernetes-server=${release}`, `kubernetes-client=${release}`, 'etcd'],
    `Or set KUBEBUILDER_ASSETS to a folder with etcd, kube-apiserver and ${name} of Kubernetes ${minor}.`,
  );
  return join(bin, name);
}

function minorIn(assets: string): string {
  const { stdout } = spawnSync(join(assets, 'kube-apiserver'), ['--version'], { encoding: 'utf8' });
  return /v(1\.\d+)\./.exec(stdout ?? '')?.[1] ?? 'none';
}
