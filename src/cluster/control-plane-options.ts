import type { Duration } from 'cdk8s';
import type { ApiServerVolume, AuditLog, EncryptionAtRest } from './node/api-server';
import type { PoolSettings } from './node/node-options';
import type { Oidc } from './node/oidc';
import type { PodSecurity } from './node/pod-security';
import type { PoolOptions } from './pool-options';

/**
 * An etcd cluster that you run yourself. Cluster API takes its certificates from the Secrets `<cluster>-etcd` and
 * `<cluster>-apiserver-etcd-client`, and writes them to the paths given here.
 */
export interface ExternalEtcd {
  /**
   * The members' client URLs.
   */
  readonly endpoints: string[];

  /**
   * The path of etcd's certificate authority on the hosts.
   *
   * @default "/etc/kubernetes/pki/etcd/ca.crt"
   */
  readonly caPath?: string;

  /**
   * The path of the API server's client certificate on the hosts.
   *
   * @default "/etc/kubernetes/pki/apiserver-etcd-client.crt"
   */
  readonly certificatePath?: string;

  /**
   * The path of that certificate's key on the hosts.
   *
   * @default "/etc/kubernetes/pki/apiserver-etcd-client.key"
   */
  readonly keyPath?: string;
}

/**
 * The settings of a control plane, which both its props and its `configure()` take. Flags go without their dashes.
 */
export interface ControlPlaneSettings extends PoolSettings {
  /**
   * Flags for the API server. Across the props and `configure()`, the lists in `feature-gates`, `runtime-config`,
   * `enable-admission-plugins` and `disable-admission-plugins` add up.
   *
   * @default - none
   */
  readonly apiServerArgs?: Record<string, string>;

  /**
   * What the API server must see of the host for those flags. It always sees `/etc/kubernetes/pki`.
   *
   * @default - none
   */
  readonly apiServerVolumes?: ApiServerVolume[];

  /**
   * Flags for the controller manager.
   *
   * @default - only those that the provider needs
   */
  readonly controllerManagerArgs?: Record<string, string>;

  /**
   * Flags for the scheduler.
   *
   * @default - none
   */
  readonly schedulerArgs?: Record<string, string>;

  /**
   * Flags for the etcd members on the control plane hosts.
   *
   * @default - none
   */
  readonly etcdArgs?: Record<string, string>;

  /**
   * More DNS names and addresses for the API server's certificate.
   *
   * @default - the endpoint and kubeadm's own
   */
  readonly certificateNames?: string[];

  /**
   * Turns the audit log on. `{}` gives a policy that records no request bodies.
   *
   * @default - no audit log
   */
  readonly auditLog?: AuditLog;

  /**
   * Encrypts what the API server stores.
   *
   * @default - etcd holds Secrets in plain text
   */
  readonly encryptionAtRest?: EncryptionAtRest;

  /**
   * Lets people log in through an OpenID Connect provider.
   *
   * @default - only client certificates and Kubernetes' own tokens
   */
  readonly oidc?: Oidc;

  /**
   * Holds the Pods of every namespace to a Pod Security Standard.
   *
   * @default - only a namespace's own labels do
   */
  readonly podSecurity?: PodSecurity;
}

/**
 * The hosts and settings of a control plane.
 */
export interface ControlPlaneOptions extends PoolOptions, ControlPlaneSettings {
  /**
   * An etcd cluster to use instead of members on the control plane hosts. The choice cannot change later. With it,
   * the control plane can have an even number of machines.
   *
   * @default - a member on each control plane host
   */
  readonly externalEtcd?: ExternalEtcd;

  /**
   * How long the certificates that kubeadm issues last, in whole days. Needs `ClusterApiVersion.V1BETA2`.
   *
   * @default - one year
   */
  readonly certificateValidity?: Duration;

  /**
   * Replaces a machine this long before its certificates expire, in whole days.
   *
   * @default - 180 days, or half of a shorter `certificateValidity`; never with no host to roll onto, or a host as the endpoint
   */
  readonly renewCertificatesBefore?: Duration;
}
