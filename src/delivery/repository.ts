import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, posix, resolve, win32 } from 'node:path';
import { InputError } from '../files/input-error';
import { UserError } from '../support/user-error';
import { CredentialFinder } from '../views/credentials';
import { isDnsLabel } from './names';

const USUAL_PATH = 'dist';
const LEAVES = /^\.\.(\/|$)/;

/** Throws the first refusal that applies to a call of a `Delivery` factory. */
export function refuse(factory: string, refusals: readonly (readonly [applies: boolean, why: string])[]): void {
  const refusal = refusals.find(([applies]) => applies);
  if (refusal) throw new UserError(`Delivery.${factory}(): ${refusal[1]}`);
}

/** For options that reach the tree outside the objects that the rules read. Both tools take logins from a Secret. */
export function refuseCredentials(place: string, options: object): void {
  const [first] = new CredentialFinder().inJson(options);
  if (!first) return;
  throw new InputError(
    place,
    `${first.field} holds ${first.what}, which would be written to the tree (plain-text-secret). ` +
      'Keep credentials in a Secret.',
  );
}

/** What both GitOps tools are told. */
export interface RepositorySettings {
  /** The tree's folder within the repository, `.` for its top, where the options give it. */
  readonly path?: string;
  readonly name: string;
  readonly namespace: string;
}

export function repositorySettings(
  factory: string,
  options: Partial<RepositorySettings>,
  defaultNamespace: string,
): RepositorySettings {
  const { name = 'fleet', namespace = defaultNamespace } = options;
  // The rules read what a patch makes.
  refuseCredentials(`Delivery.${factory}()`, { ...options, patches: undefined });
  const path = options.path === undefined ? undefined : normalized(options.path);
  refuse(factory, [
    [LEAVES.test(path ?? ''), `path "${options.path}" leaves the repository. Give it from the repository's top.`],
    [!isDnsLabel(name), `name "${name}" must be at most 63 lower-case letters, digits and hyphens.`],
    [!isDnsLabel(namespace), `namespace "${namespace}" must be at most 63 lower-case letters, digits and hyphens.`],
  ]);
  return { path, name, namespace };
}

function normalized(path: string): string {
  return posix.join('.', path.replaceAll('\\', '/'), '.').replace(/\/$/, '');
}

/** The top of the git checkout that a folder is in, or will be in. */
function checkoutOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : checkoutOf(dirname(folder));
}

/** Whether an outdir outside the current folder can stand for `dist`. One in no checkout is a scratch copy. */
function standsForUsualPath(outdir: string): boolean {
  if (!win32.isAbsolute(outdir)) return normalized(outdir).replaceAll('../', '') === USUAL_PATH;
  const top = isAbsolute(outdir) ? checkoutOf(resolve(outdir)) : undefined;
  return top === undefined || join(top, USUAL_PATH) === resolve(outdir);
}

/** Returns the tree's folder within the repository. It is never taken from the disk, which differs between machines. */
export function treePath({ path }: RepositorySettings, outdir = USUAL_PATH): string {
  if (path !== undefined) return path;
  const folder = normalized(outdir);
  // Windows' test also takes a POSIX path.
  if (!win32.isAbsolute(outdir) && !LEAVES.test(folder)) return folder;
  if (standsForUsualPath(outdir)) return USUAL_PATH;
  throw new UserError(
    `The outdir "${outdir}" does not tell where the tree is in its repository. Give the delivery a path, from the repository's top.`,
  );
}
