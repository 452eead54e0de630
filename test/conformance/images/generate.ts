// Writes the tags that each real kubeadm gives its images. Usage: npm run generate:images
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cachePath, condaBin } from '../../support/conda-tool';
import { kubernetesBinary, RELEASES } from '../../support/control-plane-binaries';

/** The other releases that conda-forge has. */
const PACKAGED = ['1.29.4', '1.32.2', '1.34.0'];
/** Releases that it lacks, which are built from their Go module. */
const BUILT = [
  '1.29.6',
  '1.31.0',
  '1.33.13',
  '1.34.1',
  '1.34.2',
  '1.34.4',
  '1.35.0',
  '1.35.4',
  '1.35.12',
  '1.36.1',
  '1.36.2',
  '1.36.8',
  '1.37.1',
  '1.37.3',
];

function built(version: string): string {
  const cwd = cachePath(join('kubeadm', version));
  if (existsSync(join(cwd, 'kubeadm'))) return join(cwd, 'kubeadm');
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd, { recursive: true });
  const env = { ...process.env, CGO_ENABLED: '0' };
  const go = (...args: string[]) => execFileSync('go', args, { cwd, env, encoding: 'utf8' });
  const { GoMod } = JSON.parse(go('list', '-m', '-json', `k8s.io/kubernetes@v${version}`));
  const staged = [...readFileSync(GoMod, 'utf8').matchAll(/(\S+) => \.\/staging/g)];
  const replaced = staged.map(([, name]) => `replace ${name} => ${name} v0${version.slice(1)}\n`);
  writeFileSync(join(cwd, 'go.mod'), `module kubeadm\nrequire k8s.io/kubernetes v${version}\n${replaced.join('')}`);
  const stamps = { gitVersion: `v${version}`, gitMajor: '1', gitMinor: version.split('.')[1] };
  const flags = Object.entries(stamps).map(([name, value]) => `-X k8s.io/component-base/version.${name}=${value}`);
  go('build', '-mod=mod', '-ldflags', flags.join(' '), '-o', 'kubeadm', 'k8s.io/kubernetes/cmd/kubeadm');
  return join(cwd, 'kubeadm');
}

function packaged(version: string): string {
  return join(condaBin(join('kubeadm', `conda-${version}`), [`kubernetes-node=${version}`]), 'kubeadm');
}

function tagsOf(version: string, kubeadm: string): object {
  const list = execFileSync(kubeadm, ['config', 'images', 'list', '--kubernetes-version', version]).toString();
  const tagOf = (name: string) => new RegExp(`/${name}:(.+)`).exec(list)![1];
  return { coredns: tagOf('coredns'), etcd: tagOf('etcd'), pause: tagOf('pause') };
}

const programs = [
  ...Object.entries(RELEASES).map(([minor, version]) => [version, kubernetesBinary(minor, 'kubeadm')]),
  ...PACKAGED.map((version) => [version, packaged(version)]),
  ...BUILT.map((version) => [version, built(version)]),
].sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }));
const table = Object.fromEntries(programs.map(([version, kubeadm]) => [version, tagsOf(version, kubeadm)]));
writeFileSync(join(__dirname, '../../../src/images/kubeadm-tags.json'), `${JSON.stringify(table, undefined, 2)}\n`);
