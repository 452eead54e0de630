import type { Duration } from 'cdk8s';
import { carrying, duration, flag, struct, text, within } from '../core/prop-shape';
import { type EncryptedSecret, readEncryptedSecret } from '../inputs/encrypted-secret';

/**
 * Where the External Secrets Operator finds an SSH key.
 */
export interface ExternalSshKeyOptions {
  /**
   * The name of the SecretStore, in the cluster's namespace.
   */
  readonly storeName: string;

  /**
   * Whether `storeName` is a ClusterSecretStore instead.
   *
   * @default false
   */
  readonly clusterStore?: boolean;

  /**
   * The entry's name or path in the store.
   */
  readonly remoteKey: string;

  /**
   * The field of that entry that holds the key.
   *
   * @default - the whole entry is the key
   */
  readonly remoteProperty?: string;

  /**
   * How often to fetch the key again.
   *
   * @default - the operator's one hour
   */
  readonly refreshInterval?: Duration;
}

const externalShape = struct<ExternalSshKeyOptions>(
  { storeName: text, clusterStore: flag, remoteKey: text, remoteProperty: text, refreshInterval: duration },
  'storeName',
  'remoteKey',
);

export type SshKeySource = { readonly external: ExternalSshKeyOptions } | { readonly file: EncryptedSecret };

/**
 * A way to bring the SSH key's Secret to the management cluster, without the key being readable in git.
 */
export class SshKey {
  /**
   * Writes an ExternalSecret, from which the External Secrets Operator makes the Secret. Stacks in one namespace that
   * give the same key and `privateKeySecretName` share one.
   */
  public static fromExternalSecret(options: ExternalSshKeyOptions): SshKey {
    const unknown = within('SshKey.fromExternalSecret', () => externalShape(options, 'options'));
    return carrying(new SshKey({ external: options }), unknown);
  }

  /**
   * Copies a file, with LF line ends: a SealedSecret, or a Secret that SOPS has encrypted. It needs a `FleetApp`.
   */
  public static fromEncryptedFile(path: string): SshKey {
    return new SshKey({ file: readEncryptedSecret(path) });
  }

  /** @internal */
  public readonly _source: SshKeySource;

  private constructor(source: unknown) {
    this._source = source as SshKeySource;
  }
}
