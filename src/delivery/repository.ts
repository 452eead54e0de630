import { posix } from 'node:path';
import { UserError } from '../support/user-error';
import { isDnsLabel } from './names';

/** Throws the first refusal that applies to a call of a `Delivery` factory. */
export function refuse(factory: string, refusals: readonly (readonly [applies: boolean, why: string])[]): void {
  const refusal = refusals.find(([applies]) => applies);
  if (refusal) throw new UserError(`Delivery.${factory}(): ${refusal[1]}`);
}

/** What both GitOps tools are told. */
export interface RepositorySettings {
  /** The tree's folder within the repository, `.` for its top. */
  readonly path: string;
  readonly name: string;
  readonly namespace: string;
}

export function repositorySettings(
  factory: string,
  options: Partial<RepositorySettings> & { readonly repositoryUrl?: string },
  defaultNamespace: string,
): RepositorySettings {
  const { name = 'fleet', namespace = defaultNamespace, repositoryUrl = '' } = options;
  const path = posix.join('.', (options.path ?? 'dist').replaceAll('\\', '/'), '.').replace(/\/$/, '');
  refuse(factory, [
    [/^\.\.(\/|$)/.test(path), `path "${options.path}" leaves the repository. Give it from the repository's top.`],
    [!isDnsLabel(name), `name "${name}" must be at most 63 lower-case letters, digits and hyphens.`],
    [!isDnsLabel(namespace), `namespace "${namespace}" must be at most 63 lower-case letters, digits and hyphens.`],
    [
      /^\w+:\/\/[^/@]*:[^/@]*@/.test(repositoryUrl),
      'repositoryUrl holds a password, which would be written to the tree. Keep credentials in a Secret.',
    ],
  ]);
  return { path, name, namespace };
}
