import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

/** A place in the user's cache, where tools stay between runs. */
export function cachePath(name: string): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), name);
}

/**
 * The `bin` folder of some conda-forge packages, which are installed under the user's cache on first use.
 * `otherwise` tells someone without micromamba what else would do.
 */
export function condaBin(name: string, packages: readonly string[], otherwise = ''): string {
  const prefix = cachePath(name);
  if (!existsSync(join(prefix, 'bin'))) install(prefix, packages, otherwise);
  return join(prefix, 'bin');
}

/** The path of a program from conda-forge: `condaTool('kustomize')`, `condaTool('kubernetes-helm=3', 'helm')`. */
export function condaTool(spec: string, program = spec.replace(/[=<>].*/, '')): string {
  return join(condaBin(join('conda-tools', spec.replace(/[^\w.-]+/g, '-')), [spec]), program);
}

/** Installs beside the prefix and then links it, so that parallel workers never see half an installation. */
function install(prefix: string, packages: readonly string[], otherwise: string): void {
  const own = `${prefix}.${randomUUID()}`;
  const discard = () => rmSync(own, { recursive: true, force: true });
  mkdirSync(dirname(prefix), { recursive: true });
  const create = ['create', '--quiet', '--yes', '--prefix', own, '--override-channels', '--channel', 'conda-forge'];
  const { error, status, stderr } = spawnSync('micromamba', [...create, ...packages], { encoding: 'utf8' });
  if (error || status !== 0) {
    discard();
    const cause = error ? 'Install micromamba (https://mamba.readthedocs.io) and put it on PATH.' : stderr;
    throw new Error(`Cannot install ${packages.join(', ')} from conda-forge. ${cause} ${otherwise}`.trim());
  }
  try {
    symlinkSync(own, prefix);
  } catch (failure) {
    discard();
    if (!existsSync(join(prefix, 'bin'))) throw failure;
  }
}
