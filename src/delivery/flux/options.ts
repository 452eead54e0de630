import type { Duration } from 'cdk8s';
import { duration, oneOf, refuseMisfit, struct, text } from '../../core/prop-shape';
import { type DeliveryPatch, patchesShape } from '../patches';
import { refuse, type RepositorySettings, repositorySettings } from '../repository';

/**
 * The kinds of source that a Flux Kustomization can read.
 */
export enum FluxSourceKind {
  /** A Git repository. */
  GIT_REPOSITORY = 'GitRepository',
  /** An artifact in an OCI registry. */
  OCI_REPOSITORY = 'OCIRepository',
  /** A bucket in an object store. */
  BUCKET = 'Bucket',
}

/**
 * A Flux source that is already on the cluster.
 */
export interface FluxSourceRef {
  /**
   * Its name. `flux bootstrap` makes one named `flux-system`.
   */
  readonly name: string;

  /**
   * Its kind.
   *
   * @default FluxSourceKind.GIT_REPOSITORY
   */
  readonly kind?: FluxSourceKind;

  /**
   * Its namespace.
   *
   * @default - the delivery's namespace
   */
  readonly namespace?: string;
}

/**
 * Options for `Delivery.flux()`.
 */
export interface FluxOptions {
  /**
   * Where the tree is kept: an `https://` or `ssh://` Git repository, or an `oci://` artifact.
   *
   * @default - `existingSource` must be set
   */
  readonly repositoryUrl?: string;

  /**
   * A source to read instead of writing one.
   *
   * @default - one is written for `repositoryUrl`
   */
  readonly existingSource?: FluxSourceRef;

  /**
   * The tree's folder within the repository or artifact. It is required if an absolute `outdir` is
   * elsewhere in a git checkout. After changing it, run the command that starts the delivery again.
   *
   * @default - the app's `outdir` prop if that is relative, else `dist`
   */
  readonly path?: string;

  /**
   * The Git branch to follow. Set at most one of `branch`, `tag`, `semver` and `revision`.
   *
   * @default - `main`, or the tag `latest` of an artifact
   */
  readonly branch?: string;

  /**
   * The tag to follow.
   *
   * @default - see `branch`
   */
  readonly tag?: string;

  /**
   * A range of versions, of which the highest tag is followed.
   *
   * @default - see `branch`
   */
  readonly semver?: string;

  /**
   * The commit, or an artifact's digest, to stay at.
   *
   * @default - see `branch`
   */
  readonly revision?: string;

  /**
   * The Secret, in Flux's namespace, with the credentials for `repositoryUrl`.
   *
   * @default - the repository is public
   */
  readonly secretName?: string;

  /**
   * The Secret with the key of the SOPS files. It must be in the namespace of each Kustomization that applies one.
   *
   * @default - the controller decrypts with its own key or cloud identity
   */
  readonly sopsSecretName?: string;

  /**
   * The namespace of the source and the Kustomizations.
   *
   * @default 'flux-system'
   */
  readonly namespace?: string;

  /**
   * The name of the source and the first Kustomization, and the start of every other's. After a new name, Flux may
   * delete and recreate objects that have no guard.
   *
   * @default 'fleet'
   */
  readonly name?: string;

  /**
   * How often drift is corrected. The source is polled every minute.
   *
   * @default Duration.minutes(10)
   */
  readonly interval?: Duration;

  /**
   * How long Flux waits for a stage to turn healthy before it reports the stage and tries again. The wait holds one of
   * its workers, so it is cut to five minutes, and a Cluster that is not ready is reported at once.
   *
   * @default Duration.minutes(1)
   */
  readonly timeout?: Duration;

  /**
   * Changes to the source and the Kustomizations that are written, in order. The result is checked.
   *
   * @default - none
   */
  readonly patches?: DeliveryPatch[];
}

export interface FluxSettings extends RepositorySettings {
  readonly sourceRef: Required<FluxSourceRef>;
  /** The source to write, unless it exists. */
  readonly source?: object;
  readonly secretName?: string;
  readonly sopsSecretName?: string;
  readonly intervalSeconds: number;
  readonly timeoutSeconds: number;
  readonly patches: readonly DeliveryPatch[];
}

const optionsShape = struct<FluxOptions>({
  repositoryUrl: text,
  existingSource: struct<FluxSourceRef>({ name: text, kind: oneOf(FluxSourceKind), namespace: text }, 'name'),
  path: text,
  branch: text,
  tag: text,
  semver: text,
  revision: text,
  secretName: text,
  sopsSecretName: text,
  name: text,
  namespace: text,
  interval: duration,
  timeout: duration,
  patches: patchesShape,
});

export function fluxSettings(options: FluxOptions): FluxSettings {
  refuseMisfit('Delivery.flux', optionsShape, options);
  const settings = repositorySettings('flux', options, 'flux-system');
  const { repositoryUrl: url, existingSource, secretName, sopsSecretName } = options;
  const oci = url?.startsWith('oci://') ?? false;
  const intervalSeconds = options.interval?.toSeconds({ integral: false }) ?? 600;
  const timeoutSeconds = options.timeout?.toSeconds({ integral: false }) ?? 60;
  refuseMeaningless(options, oci);
  refuse('flux', [[Math.min(intervalSeconds, timeoutSeconds) < 1, 'interval and timeout must be a second or more.']]);

  const { name, namespace } = settings;
  const kind = existingSource?.kind ?? (oci ? FluxSourceKind.OCI_REPOSITORY : FluxSourceKind.GIT_REPOSITORY);
  const spec = { interval: '1m', ref: refOf(options, oci), secretRef: secretName && { name: secretName }, url };
  return {
    ...settings,
    sourceRef: { kind, name: existingSource?.name ?? name, namespace: existingSource?.namespace ?? namespace },
    source: url ? { apiVersion: 'source.toolkit.fluxcd.io/v1', kind, metadata: { name, namespace }, spec } : undefined,
    secretName,
    sopsSecretName,
    intervalSeconds,
    timeoutSeconds,
    patches: options.patches ?? [],
  };
}

function refOf({ branch, tag, semver, revision }: FluxOptions, oci: boolean): object {
  if (revision) return oci ? { digest: revision } : { commit: revision };
  if (semver) return { semver };
  return tag || oci ? { tag: tag || 'latest' } : { branch: branch || 'main' };
}

function refuseMeaningless(options: FluxOptions, oci: boolean): void {
  const { repositoryUrl: url = '', existingSource, branch, tag, semver, revision, secretName } = options;
  const refs = [branch, tag, semver, revision].filter(Boolean).length;
  refuse('flux', [
    [!url === !existingSource, 'set either repositoryUrl or existingSource.'],
    [
      url !== '' && !/^(https?|ssh|oci):\/\/\S+$/.test(url),
      'repositoryUrl must start with https://, ssh:// or oci://. Write git@host:path as ssh://git@host/path.',
    ],
    [oci && /^oci:\/\/[^/]+\/.*[:@]/.test(url), 'an oci:// repositoryUrl takes no tag or digest. Set tag or revision.'],
    [refs > 1, 'set at most one of branch, tag, semver and revision.'],
    [oci && Boolean(branch), 'an OCI artifact has no branch. Set tag, semver or revision.'],
    [!url && (refs > 0 || Boolean(secretName)), 'an existingSource has its own ref and credentials.'],
  ]);
}
