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

/** A shape of value that a flag's type does not express. */
export interface Form {
  /** What the program wants, to follow "It must be". */
  readonly wants: string;
  test(value: string, minor: number): boolean;
}

/**
 * Something true of a program's settings. `name` holds if that flag is set, and is not `false`. `name=value` holds if
 * the flag has that value, or lists it. `gate:Name` holds if the feature gate is on. `!` in front turns any of them
 * round, and `|` stands between alternatives.
 */
export type Condition = string;

/** What makes a program exit. */
export interface Limit {
  /** The first and the last minor in which this holds. */
  readonly since?: number;
  readonly until?: number;
  /** The program looks at the flag only while all of these hold. */
  readonly when?: readonly Condition[];
  /** The values that it takes, or that a list's items take. A topic stands for the release's own names. */
  readonly oneOf?: readonly string[] | Topic;
  /** Both ends are allowed. A duration is in seconds. */
  readonly min?: number;
  readonly max?: number;
  readonly form?: Form;
  /** Limits `needs` and `excludes` to this value or item. By default they hold whenever the flag is set. */
  readonly is?: string;
  readonly needs?: readonly Condition[];
  readonly excludes?: readonly Condition[];
  /** A list that shares no item with this one. */
  readonly disjoint?: string;
  /** The flag, times a factor, must be less than another. */
  readonly below?: { readonly flag: string; readonly times?: number; readonly orEqual?: boolean };
}

/** What a change does beyond replacing the machines: nothing, harm that may follow, or harm that surely does. */
export type Outcome = 'harmless' | 'risk' | 'destructive';

/** What it does to a running cluster to add a flag to a spec, to change its value, and to remove it. */
export interface Effect {
  readonly added: Outcome;
  readonly changed: Outcome;
  readonly removed: Outcome;
  /** The direction in which a changed number or version is harmless. */
  readonly harmlessIf?: 'raised' | 'lowered';
  /** The harm, as a sentence. Only a flag that is always harmless has none. */
  readonly harm?: string;
}

/** What we know of a flag beyond its name and type, which each release tells. */
interface Facts {
  /** The flag's value is a path. */
  readonly file?: FileKind;
  /** The value that the program has without the flag, where a limit depends on it. */
  readonly default?: string;
  /** The field of a KubeletConfiguration that the flag overrides, where a limit depends on it. */
  readonly field?: string;
  /** The minor that dropped the flag, where that is older than the releases that we know. */
  readonly droppedIn?: number;
  /** Absent where nobody has decided. */
  readonly effect?: Effect;
}

/** All the rows of one flag. */
export interface Setting extends Facts {
  readonly limits: readonly Limit[];
}

/** A row begins with the flags that it is about, with white space between them. A flag can be in several rows. */
export type Rows = readonly (readonly [flags: string, row: Facts & Limit])[];

/** A list of names that each release has. A program's name stands for its flags. */
export type Topic =
  | Component
  | 'admission-plugins'
  | 'api-versions'
  | 'cipher-suites'
  | 'controllers'
  | 'etcd-gates'
  | 'gate-needs'
  | 'gates'
  | 'kubeadm-gates';
