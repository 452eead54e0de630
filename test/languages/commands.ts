import { execFile } from 'node:child_process';
import { cpSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { PROJECT } from '../support/examples';
import { scratchFolder } from '../support/scratch';

/** Long enough for a first build, which downloads its tools. */
export const BUILD_TIMEOUT_MS = 900_000;

export const PACKAGES = join(PROJECT, 'dist');

/** A user's shell has none of the variables that `npm run` sets, which would point npm back at this project. */
export const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/.test(name)),
  ),
  JSII_SILENCE_WARNING_END_OF_LIFE_NODE_VERSION: '20',
  // A kernel would otherwise keep using the package that it first unpacked under this version.
  JSII_RUNTIME_PACKAGE_CACHE: 'disabled',
};

export function attempt(cwd: string, program: string, ...args: string[]) {
  return new Promise<{ status: number; stdout: string; stderr: string }>((resolve) => {
    execFile(program, args, { cwd, env, maxBuffer: 2 ** 28 }, (error, stdout, stderr) =>
      resolve({ status: error ? Number(error.code) || 1 : 0, stdout, stderr: stderr || (error?.message ?? '') }),
    );
  });
}

export async function run(cwd: string, program: string, ...args: string[]) {
  const result = await attempt(cwd, program, ...args);
  if (result.status !== 0) {
    throw new Error(
      `${program} ${args.join(' ')} failed:\n${result.stdout.slice(-4000)}\n${result.stderr.slice(-4000)}`,
    );
  }
  return result;
}

/** Builds one language's package as the manual says, and gives its folder. */
export async function buildPackage(target: string): Promise<string> {
  rmSync(join(PACKAGES, target), { recursive: true, force: true });
  await run(PROJECT, 'npm', 'run', `package:${target}`);
  return join(PACKAGES, target);
}

export function fileEndingIn(folder: string, suffix: string): string {
  return join(folder, readdirSync(folder).find((name) => name.endsWith(suffix)) ?? `no ${suffix}`);
}

/** A copy of an example outside the checkout, with nothing installed. */
export function freshCopy(example: string): string {
  const folder = scratchFolder();
  const filter = (path: string) => !['dist', 'target', 'node_modules'].includes(basename(path));
  cpSync(join(PROJECT, 'examples', example), folder, { recursive: true, filter });
  return folder;
}
