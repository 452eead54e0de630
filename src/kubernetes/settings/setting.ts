/** A program that kubeadm starts on a node. */
export type Component = 'etcd' | 'kube-apiserver' | 'kube-controller-manager' | 'kube-scheduler' | 'kubelet';

/**
 * What a program expects at the path that a flag names. A name in capitals is the `kind` of a configuration file.
 * The program reads each as it starts, except `output`, which it writes, and `folder`.
 */
export type FileKind =
  | 'AdmissionConfiguration'
  | 'AuthenticationConfiguration'
  | 'AuthorizationConfiguration'
  | 'CredentialProviderConfig'
  | 'EgressSelectorConfiguration'
  | 'EncryptionConfiguration'
  | 'KubeSchedulerConfiguration'
  | 'KubeletConfiguration'
  | 'LeaderMigrationConfiguration'
  | 'Policy'
  | 'TracingConfiguration'
  | 'certificate'
  | 'folder'
  | 'key'
  | 'kubeconfig'
  | 'other'
  | 'output';

/** What we know of a flag that its program does not print. */
export interface Setting {
  /** The flag's value is a path. */
  readonly file?: FileKind;
}

/** Rows by flag. A key can name several flags, with spaces between, and a flag can be in several rows. */
export type Rows = Readonly<Record<string, Setting>>;
