import { flag, refuseMisfit, struct, text } from '../../core/prop-shape';
import { isDnsLabel } from '../names';
import { type DeliveryPatch, patchesShape } from '../patches';
import { refuse, type RepositorySettings, repositorySettings } from '../repository';

/**
 * Options for `Delivery.argoCd()`.
 */
export interface ArgoCdOptions {
  /**
   * The repository that holds the tree, as Argo CD knows it.
   */
  readonly repositoryUrl: string;

  /**
   * The tree's folder within the repository. It is required if an absolute `outdir` is
   * elsewhere in a git checkout. After changing it, run the command that starts the delivery again.
   *
   * @default - the app's `outdir` prop if that is relative, else `dist`
   */
  readonly path?: string;

  /**
   * The branch, tag or commit to follow.
   *
   * @default 'HEAD'
   */
  readonly targetRevision?: string;

  /**
   * Argo CD's namespace.
   *
   * @default 'argocd'
   */
  readonly namespace?: string;

  /**
   * The name of the project and the first Application, and the start of every other's.
   *
   * @default 'fleet'
   */
  readonly name?: string;

  /**
   * An AppProject to use instead of writing one.
   *
   * @default - one is written that allows this repository and these clusters
   */
  readonly existingProject?: string;

  /**
   * The name of the cluster whose Argo CD reaches every cluster of this delivery, existing ones too.
   *
   * @default - a cluster is reached from its management cluster, or else runs Argo CD itself
   */
  readonly hub?: string;

  /**
   * Whether Argo CD applies, prunes and corrects drift without being asked.
   *
   * @default true
   */
  readonly autoSync?: boolean;

  /**
   * Changes to the project and the Applications that are written, in order. The result is checked.
   *
   * @default - none
   */
  readonly patches?: DeliveryPatch[];
}

export type ArgoCdSettings = ArgoCdOptions & RepositorySettings;

/** The settings once the tree's folder is known. */
export type PlacedSettings = ArgoCdSettings & { readonly path: string };

const optionsShape = struct<ArgoCdOptions>({
  repositoryUrl: text,
  path: text,
  targetRevision: text,
  name: text,
  namespace: text,
  hub: text,
  existingProject: text,
  autoSync: flag,
  patches: patchesShape,
});

export function argoCdSettings(options: ArgoCdOptions): ArgoCdSettings {
  refuseMisfit('Delivery.argoCd', optionsShape, options);
  refuse('argoCd', [
    [!/^\S+$/.test(options.repositoryUrl ?? ''), 'repositoryUrl must be the address of a repository.'],
    [options.hub !== undefined && !isDnsLabel(options.hub), `hub "${options.hub}" is not the name of a cluster.`],
  ]);
  return { ...options, ...repositorySettings('argoCd', options, 'argocd') };
}
