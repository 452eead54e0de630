import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { readObjects } from '../../src/files/object-reader';
import { scratchFolder } from './scratch';

export const PROJECT = join(__dirname, '..', '..');

/** The examples that are TypeScript programs. */
export const EXAMPLES = readdirSync(join(PROJECT, 'examples')).filter((name) =>
  existsSync(join(PROJECT, 'examples', name, 'main.ts')),
);

/** A scratch folder in which a program can import cdk8s, holding the files of an example if one is named. */
export function programFolder(example?: string): string {
  const folder = scratchFolder();
  if (example) {
    cpSync(join(PROJECT, 'examples', example), folder, {
      recursive: true,
      filter: (path) => !['dist', 'node_modules'].includes(basename(path)),
    });
  }
  symlinkSync(join(PROJECT, 'node_modules'), join(folder, 'node_modules'));
  return folder;
}

/**
 * Runs a folder's main.ts in a process of its own, and gives what it printed to standard error. It uses lib/bundle/,
 * which Node finds through the package's `exports` as it does for users.
 */
export function runProgram(folder: string, env: Record<string, string> = {}): string {
  const packages = scratchFolder();
  symlinkSync(PROJECT, join(packages, 'cdk8s-preprovisioned'));
  return runMain(folder, { NODE_PATH: packages, ...env });
}

/** The same against src/, which takes several times as long to load. */
export function runProgramOnSource(folder: string): string {
  return runMain(folder, { TSX_TSCONFIG_PATH: join(__dirname, 'tsconfig.programs.json') });
}

function runMain(folder: string, env: Record<string, string>): string {
  const { status, stderr } = spawnSync(process.execPath, ['--require', require.resolve('tsx/cjs'), 'main.ts'], {
    cwd: folder,
    env: { ...process.env, ...env },
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`main.ts exited with ${status}:\n${stderr}`);
  return stderr;
}

/** Synthesizes an example in a scratch folder, and gives the path of its dist/. */
export function synthExample(name: string, env: Record<string, string> = {}): string {
  const folder = programFolder(name);
  runProgram(folder, env);
  return join(folder, 'dist');
}

/** The text of every file below a folder, by its relative path. */
export function filesIn(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.sort().map((path) => [relative(folder, path), readFileSync(path, 'utf8')]));
}

/** The Kubernetes objects in the YAML files below a folder. */
export function objectsIn(folder: string): any[] {
  return Object.keys(filesIn(folder))
    .filter((path) => path.endsWith('.yaml') && basename(path) !== 'kustomization.yaml')
    .flatMap((path) => readObjects(join(folder, path)).map(({ json }) => json));
}
