// Generated from schemas/ by `npm run generate`. Do not edit.
import type { ApiObjectMetadata, GroupVersionKind } from 'cdk8s';
import type { Construct } from 'constructs';
import { type KindShape, KubeObject, manifestOf } from '../src/core/kube-object';

const KubeadmConfigTemplateShape: KindShape = {"apiVersion":"bootstrap.cluster.x-k8s.io/v1beta2","kind":"KubeadmConfigTemplate","namespaced":true,"wireNames":{"spec":{"below":{"template":{"below":{"spec":{"below":{"clusterConfiguration":{"below":{"apiServer":{"below":{"certSans":{"as":"certSANs"}}},"etcd":{"below":{"local":{"below":{"peerCertSans":{"as":"peerCertSANs"},"serverCertSans":{"as":"serverCertSANs"}}}}}}},"diskSetup":{"below":{"filesystems":{"below":{"replaceFs":{"as":"replaceFS"}}}}},"initConfiguration":{"below":{"timeouts":{"below":{"etcdApiCallSeconds":{"as":"etcdAPICallSeconds"},"kubernetesApiCallSeconds":{"as":"kubernetesAPICallSeconds"}}},"localApiEndpoint":{"as":"localAPIEndpoint"}}},"joinConfiguration":{"below":{"timeouts":{"below":{"etcdApiCallSeconds":{"as":"etcdAPICallSeconds"},"kubernetesApiCallSeconds":{"as":"kubernetesAPICallSeconds"}}},"controlPlane":{"below":{"localApiEndpoint":{"as":"localAPIEndpoint"}}},"discovery":{"below":{"bootstrapToken":{"below":{"unsafeSkipCaVerification":{"as":"unsafeSkipCAVerification"}}},"file":{"below":{"kubeConfig":{"below":{"cluster":{"below":{"insecureSkipTlsVerify":{"as":"insecureSkipTLSVerify"},"proxyUrl":{"as":"proxyURL"}}}}}}}}}}}}}}}}}}};


/**
 * How the hosts of a pool become nodes.
 */
export class KubeadmConfigTemplate extends KubeObject {
  /**
   * Returns the apiVersion and kind for "KubeadmConfigTemplate"
   */
  public static readonly GVK: GroupVersionKind = {
    apiVersion: 'bootstrap.cluster.x-k8s.io/v1beta2',
    kind: 'KubeadmConfigTemplate',
  }

  /**
   * Renders a Kubernetes manifest for "KubeadmConfigTemplate".
   *
   * This can be used to inline resource manifests inside other objects (e.g. as templates).
   *
   * @param props initialization props
   */
  public static manifest(props: KubeadmConfigTemplateProps = {}): any {
    return manifestOf(KubeadmConfigTemplateShape, props);
  }

  /**
   * Defines a "KubeadmConfigTemplate" API object
   * @param scope the scope in which to define this object
   * @param id a scope-local name for the object
   * @param props initialization props
   */
  public constructor(scope: Construct, id: string, props: KubeadmConfigTemplateProps = {}) {
    super(scope, id, KubeadmConfigTemplateShape, props);
  }
}

/**
 * How the hosts of a pool become nodes.
 */
export interface KubeadmConfigTemplateProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - not set
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * The template.
   *
   * @default - not set
   */
  readonly spec?: KubeadmConfigTemplateSpec;
}

/**
 * The template.
 */
export interface KubeadmConfigTemplateSpec {
  /**
   * The KubeadmConfig to make for each machine.
   */
  readonly template: KubeadmConfigTemplateResource;
}

/**
 * The KubeadmConfig to make for each machine.
 */
export interface KubeadmConfigTemplateResource {
  /**
   * Labels and annotations for the objects that are made.
   *
   * @default - not set
   */
  readonly metadata?: TemplateMetadata;

  /**
   * How a host is turned into a node.
   *
   * @default - not set
   */
  readonly spec?: KubeadmConfigSpec;
}

/**
 * Labels and annotations for the objects that are made.
 */
export interface TemplateMetadata {
  /**
   * The annotations.
   *
   * @default - not set
   */
  readonly annotations?: { [key: string]: string };

  /**
   * The labels.
   *
   * @default - not set
   */
  readonly labels?: { [key: string]: string };
}

/**
 * How a host is turned into a node.
 */
export interface KubeadmConfigSpec {
  /**
   * Commands to run early in every boot.
   *
   * @default - not set
   */
  readonly bootCommands?: string[];

  /**
   * What all control plane machines share.
   *
   * @default - not set
   */
  readonly clusterConfiguration?: ClusterConfiguration;

  /**
   * Partitions and file systems to create.
   *
   * @default - not set
   */
  readonly diskSetup?: DiskSetup;

  /**
   * Files to write before kubeadm runs.
   *
   * @default - not set
   */
  readonly files?: HostFile[];

  /**
   * The format of the bootstrap data.
   *
   * @default - not set
   */
  readonly format?: BootstrapFormat;

  /**
   * Settings for the Ignition format.
   *
   * @default - not set
   */
  readonly ignition?: Ignition;

  /**
   * Settings for the first control plane machine.
   *
   * @default - not set
   */
  readonly initConfiguration?: InitConfiguration;

  /**
   * Settings for every machine but the first.
   *
   * @default - not set
   */
  readonly joinConfiguration?: JoinConfiguration;

  /**
   * Mounts, each as the columns of a line of fstab.
   *
   * @default - not set
   */
  readonly mounts?: string[][];

  /**
   * Time synchronization.
   *
   * @default - not set
   */
  readonly ntp?: Ntp;

  /**
   * Commands to run after kubeadm.
   *
   * @default - not set
   */
  readonly postKubeadmCommands?: string[];

  /**
   * Commands to run before kubeadm.
   *
   * @default - not set
   */
  readonly preKubeadmCommands?: string[];

  /**
   * Accounts to create.
   *
   * @default - not set
   */
  readonly users?: HostUser[];

  /**
   * kubeadm's log level.
   *
   * @default - not set
   */
  readonly verbosity?: number;
}

/**
 * What all control plane machines share.
 */
export interface ClusterConfiguration {
  /**
   * Additions to the API server's static pod.
   *
   * @default - not set
   */
  readonly apiServer?: ApiServer;

  /**
   * The folder for certificates and keys.
   *
   * @default - not set
   */
  readonly certificatesDir?: string;

  /**
   * The host and port of the API. Taken from the Cluster when not set.
   *
   * @default - not set
   */
  readonly controlPlaneEndpoint?: string;

  /**
   * Additions to the static pod.
   *
   * @default - not set
   */
  readonly controllerManager?: ControlPlaneComponent;

  /**
   * The CoreDNS image.
   *
   * @default - not set
   */
  readonly dns?: Dns;

  /**
   * Where the cluster keeps its state. Set one of the two.
   *
   * @default - not set
   */
  readonly etcd?: Etcd;

  /**
   * kubeadm's own feature gates.
   *
   * @default - not set
   */
  readonly featureGates?: { [key: string]: boolean };

  /**
   * The registry and path that control plane images come from.
   *
   * @default - not set
   */
  readonly imageRepository?: string;

  /**
   * Additions to the static pod.
   *
   * @default - not set
   */
  readonly scheduler?: ControlPlaneComponent;

  /**
   * How long new CA certificates last.
   *
   * @default - not set
   */
  readonly caCertificateValidityPeriodDays?: number;

  /**
   * How long other new certificates last.
   *
   * @default - not set
   */
  readonly certificateValidityPeriodDays?: number;

  /**
   * The type and size of new keys.
   *
   * @default - not set
   */
  readonly encryptionAlgorithm?: EncryptionAlgorithm;
}

/**
 * Partitions and file systems to create.
 */
export interface DiskSetup {
  /**
   * The file systems.
   *
   * @default - not set
   */
  readonly filesystems?: HostFilesystem[];

  /**
   * The disks to divide.
   *
   * @default - not set
   */
  readonly partitions?: Partition[];
}

/**
 * A file to write on the host.
 */
export interface HostFile {
  /**
   * Whether to add to a file that is already there.
   *
   * @default - not set
   */
  readonly append?: boolean;

  /**
   * What the file holds.
   *
   * @default - not set
   */
  readonly content?: string;

  /**
   * Whether the content is a Go template.
   *
   * @default - not set
   */
  readonly contentFormat?: ContentFormat;

  /**
   * Takes the value from a Secret.
   *
   * @default - not set
   */
  readonly contentFrom?: SecretSource;

  /**
   * How the content is packed.
   *
   * @default - not set
   */
  readonly encoding?: FileEncoding;

  /**
   * The user and group, such as `root:root`.
   *
   * @default - not set
   */
  readonly owner?: string;

  /**
   * The full path.
   */
  readonly path: string;

  /**
   * The mode in octal, such as `0600`.
   *
   * @default - not set
   */
  readonly permissions?: string;
}

/**
 * The format of the bootstrap data.
 */
export enum BootstrapFormat {
  /** cloud-config */
  CLOUD_CONFIG = "cloud-config",
  /** ignition */
  IGNITION = "ignition",
}

/**
 * Settings for the Ignition format.
 */
export interface Ignition {
  /**
   * Configuration to merge in.
   *
   * @default - not set
   */
  readonly containerLinuxConfig?: ContainerLinuxConfig;
}

/**
 * Settings for the first control plane machine.
 */
export interface InitConfiguration {
  /**
   * How the machine becomes a Node.
   *
   * @default - not set
   */
  readonly nodeRegistration?: NodeRegistration;

  /**
   * Patches for what kubeadm writes.
   *
   * @default - not set
   */
  readonly patches?: Patches;

  /**
   * Phases of kubeadm to leave out, such as `addon/kube-proxy`.
   *
   * @default - not set
   */
  readonly skipPhases?: string[];

  /**
   * How long kubeadm waits.
   *
   * @default - not set
   */
  readonly timeouts?: Timeouts;

  /**
   * Tokens to create.
   *
   * @default - not set
   */
  readonly bootstrapTokens?: BootstrapToken[];

  /**
   * Where this machine's own API server listens.
   *
   * @default - not set
   */
  readonly localApiEndpoint?: LocalApiEndpoint;
}

/**
 * Settings for every machine but the first.
 */
export interface JoinConfiguration {
  /**
   * How the machine becomes a Node.
   *
   * @default - not set
   */
  readonly nodeRegistration?: NodeRegistration;

  /**
   * Patches for what kubeadm writes.
   *
   * @default - not set
   */
  readonly patches?: Patches;

  /**
   * Phases of kubeadm to leave out, such as `addon/kube-proxy`.
   *
   * @default - not set
   */
  readonly skipPhases?: string[];

  /**
   * How long kubeadm waits.
   *
   * @default - not set
   */
  readonly timeouts?: Timeouts;

  /**
   * The path of the cluster's CA certificate.
   *
   * @default - not set
   */
  readonly caCertPath?: string;

  /**
   * Makes the machine part of the control plane.
   *
   * @default - not set
   */
  readonly controlPlane?: JoinControlPlane;

  /**
   * How the node finds and trusts the cluster. Cluster API fills it in.
   *
   * @default - not set
   */
  readonly discovery?: Discovery;
}

/**
 * Time synchronization.
 */
export interface Ntp {
  /**
   * Whether to set it up.
   *
   * @default - not set
   */
  readonly enabled?: boolean;

  /**
   * The time servers.
   *
   * @default - not set
   */
  readonly servers?: string[];
}

/**
 * An account to create on the host.
 */
export interface HostUser {
  /**
   * The full name.
   *
   * @default - not set
   */
  readonly gecos?: string;

  /**
   * Further groups, with commas between.
   *
   * @default - not set
   */
  readonly groups?: string;

  /**
   * The home folder.
   *
   * @default - not set
   */
  readonly homeDir?: string;

  /**
   * Whether the account is disabled.
   *
   * @default - not set
   */
  readonly inactive?: boolean;

  /**
   * Whether logging in by password is refused.
   *
   * @default - not set
   */
  readonly lockPassword?: boolean;

  /**
   * The login name.
   */
  readonly name: string;

  /**
   * The hash of the password.
   *
   * @default - not set
   */
  readonly passwd?: string;

  /**
   * Takes the value from a Secret.
   *
   * @default - not set
   */
  readonly passwdFrom?: SecretSource;

  /**
   * The main group.
   *
   * @default - not set
   */
  readonly primaryGroup?: string;

  /**
   * The login shell.
   *
   * @default - not set
   */
  readonly shell?: string;

  /**
   * Public keys that can log in.
   *
   * @default - not set
   */
  readonly sshAuthorizedKeys?: string[];

  /**
   * A sudoers rule for the account.
   *
   * @default - not set
   */
  readonly sudo?: string;
}

/**
 * Additions to the API server's static pod.
 */
export interface ApiServer {
  /**
   * More names and addresses for the serving certificate.
   *
   * @default - not set
   */
  readonly certSans?: string[];

  /**
   * Flags to add to kubeadm's own, or to replace them with.
   *
   * @default - not set
   */
  readonly extraArgs?: Arg[];

  /**
   * Environment variables to add.
   *
   * @default - not set
   */
  readonly extraEnvs?: EnvVar[];

  /**
   * Host paths to mount.
   *
   * @default - not set
   */
  readonly extraVolumes?: HostPathMount[];
}

/**
 * Additions to the static pod.
 */
export interface ControlPlaneComponent {
  /**
   * Flags to add to kubeadm's own, or to replace them with.
   *
   * @default - not set
   */
  readonly extraArgs?: Arg[];

  /**
   * Environment variables to add.
   *
   * @default - not set
   */
  readonly extraEnvs?: EnvVar[];

  /**
   * Host paths to mount.
   *
   * @default - not set
   */
  readonly extraVolumes?: HostPathMount[];
}

/**
 * The CoreDNS image.
 */
export interface Dns {
  /**
   * The registry and path to pull from, instead of the cluster's.
   *
   * @default - not set
   */
  readonly imageRepository?: string;

  /**
   * A fixed tag, which upgrades then leave alone.
   *
   * @default - not set
   */
  readonly imageTag?: string;
}

/**
 * Where the cluster keeps its state. Set one of the two.
 */
export interface Etcd {
  /**
   * An etcd cluster that is run apart.
   *
   * @default - not set
   */
  readonly external?: ExternalEtcd;

  /**
   * One etcd member on each control plane machine.
   *
   * @default - not set
   */
  readonly local?: LocalEtcd;
}

/**
 * The type and size of new keys.
 */
export enum EncryptionAlgorithm {
  /** ECDSA-P256 */
  ECDSA_P256 = "ECDSA-P256",
  /** ECDSA-P384 */
  ECDSA_P384 = "ECDSA-P384",
  /** RSA-2048 */
  RSA_2048 = "RSA-2048",
  /** RSA-3072 */
  RSA_3072 = "RSA-3072",
  /** RSA-4096 */
  RSA_4096 = "RSA-4096",
}

/**
 * A file system to create.
 */
export interface HostFilesystem {
  /**
   * The device.
   */
  readonly device: string;

  /**
   * More arguments for mkfs.
   *
   * @default - not set
   */
  readonly extraOpts?: string[];

  /**
   * The type, such as `ext4`.
   */
  readonly filesystem: string;

  /**
   * The label.
   *
   * @default - not set
   */
  readonly label?: string;

  /**
   * Whether to destroy a file system that is already there.
   *
   * @default - not set
   */
  readonly overwrite?: boolean;

  /**
   * A partition number, or auto, any or none.
   *
   * @default - not set
   */
  readonly partition?: string;

  /**
   * A type of file system that may be replaced.
   *
   * @default - not set
   */
  readonly replaceFs?: string;
}

/**
 * How to divide one disk.
 */
export interface Partition {
  /**
   * The disk.
   */
  readonly device: string;

  /**
   * The partitions, instead of `layout`.
   *
   * @default - not set
   */
  readonly diskLayout?: PartitionShare[];

  /**
   * Whether to make one partition of the whole disk.
   *
   * @default - not set
   */
  readonly layout?: boolean;

  /**
   * Whether to destroy partitions that are already there.
   *
   * @default - not set
   */
  readonly overwrite?: boolean;

  /**
   * The type of partition table.
   *
   * @default - not set
   */
  readonly tableType?: PartitionTableType;
}

/**
 * Whether the content is a Go template.
 */
export enum ContentFormat {
  /** Raw */
  RAW = "Raw",
  /** Template */
  TEMPLATE = "Template",
}

/**
 * Takes the value from a Secret.
 */
export interface SecretSource {
  /**
   * One key of a Secret in the same namespace.
   */
  readonly secret: SecretKey;
}

/**
 * How the content is packed.
 */
export enum FileEncoding {
  /** base64 */
  BASE64 = "base64",
  /** gzip */
  GZIP = "gzip",
  /** gzip+base64 */
  GZIP_BASE64 = "gzip+base64",
}

/**
 * Configuration to merge in.
 */
export interface ContainerLinuxConfig {
  /**
   * The configuration, as YAML.
   *
   * @default - not set
   */
  readonly additionalConfig?: string;

  /**
   * Whether a warning about it is an error.
   *
   * @default - not set
   */
  readonly strict?: boolean;
}

/**
 * How the machine becomes a Node.
 */
export interface NodeRegistration {
  /**
   * The socket of the container runtime.
   *
   * @default - not set
   */
  readonly criSocket?: string;

  /**
   * Preflight checks whose failure only warns.
   *
   * @default - not set
   */
  readonly ignorePreflightErrors?: string[];

  /**
   * When kubeadm pulls images.
   *
   * @default - not set
   */
  readonly imagePullPolicy?: ImagePullPolicy;

  /**
   * Whether images are pulled one at a time.
   *
   * @default - not set
   */
  readonly imagePullSerial?: boolean;

  /**
   * Flags for the kubelet.
   *
   * @default - not set
   */
  readonly kubeletExtraArgs?: Arg[];

  /**
   * The name of the Node, instead of the host name.
   *
   * @default - not set
   */
  readonly name?: string;

  /**
   * The Node's first taints. An empty list removes the control plane's usual one.
   *
   * @default - not set
   */
  readonly taints?: Taint[];
}

/**
 * Patches for what kubeadm writes.
 */
export interface Patches {
  /**
   * The folder on the host that holds them.
   *
   * @default - not set
   */
  readonly directory?: string;
}

/**
 * How long kubeadm waits.
 */
export interface Timeouts {
  /**
   * For the control plane to be healthy.
   *
   * @default - not set
   */
  readonly controlPlaneComponentHealthCheckSeconds?: number;

  /**
   * For the proof of the API server's identity.
   *
   * @default - not set
   */
  readonly discoverySeconds?: number;

  /**
   * For a call to etcd.
   *
   * @default - not set
   */
  readonly etcdApiCallSeconds?: number;

  /**
   * For the kubelet to be healthy.
   *
   * @default - not set
   */
  readonly kubeletHealthCheckSeconds?: number;

  /**
   * For a call to the API server.
   *
   * @default - not set
   */
  readonly kubernetesApiCallSeconds?: number;

  /**
   * For the kubelet's certificate.
   *
   * @default - not set
   */
  readonly tlsBootstrapSeconds?: number;
}

/**
 * A token that nodes can join with.
 */
export interface BootstrapToken {
  /**
   * What the token is for.
   *
   * @default - not set
   */
  readonly description?: string;

  /**
   * When it stops working.
   *
   * @default - not set
   */
  readonly expires?: string;

  /**
   * The groups that its bearer is in.
   *
   * @default - not set
   */
  readonly groups?: string[];

  /**
   * The token itself.
   */
  readonly token: string;

  /**
   * How long it works.
   *
   * @default - not set
   */
  readonly ttlSeconds?: number;

  /**
   * What it can be used for.
   *
   * @default - not set
   */
  readonly usages?: string[];
}

/**
 * Where this machine's own API server listens.
 */
export interface LocalApiEndpoint {
  /**
   * The IP address that it announces.
   *
   * @default - not set
   */
  readonly advertiseAddress?: string;

  /**
   * The port.
   *
   * @default - not set
   */
  readonly bindPort?: number;
}

/**
 * Makes the machine part of the control plane.
 */
export interface JoinControlPlane {
  /**
   * Where this machine's own API server listens.
   *
   * @default - not set
   */
  readonly localApiEndpoint?: LocalApiEndpoint;
}

/**
 * How the node finds and trusts the cluster. Cluster API fills it in.
 */
export interface Discovery {
  /**
   * By a token.
   *
   * @default - not set
   */
  readonly bootstrapToken?: TokenDiscovery;

  /**
   * By a kubeconfig file.
   *
   * @default - not set
   */
  readonly file?: FileDiscovery;

  /**
   * The token that the kubelet asks for its certificate with.
   *
   * @default - not set
   */
  readonly tlsBootstrapToken?: string;
}

/**
 * One command line flag.
 */
export interface Arg {
  /**
   * The name, without dashes in front.
   */
  readonly name: string;

  /**
   * The value.
   */
  readonly value: string;
}

/**
 * One environment variable.
 */
export interface EnvVar {
  /**
   * The name of the variable.
   */
  readonly name: string;

  /**
   * The value.
   *
   * @default - not set
   */
  readonly value?: string;

  /**
   * Where the value comes from, instead of `value`.
   *
   * @default - not set
   */
  readonly valueFrom?: EnvVarSource;
}

/**
 * A file or folder of the host, mounted into a static pod.
 */
export interface HostPathMount {
  /**
   * The path on the host.
   */
  readonly hostPath: string;

  /**
   * The path in the container.
   */
  readonly mountPath: string;

  /**
   * The name of the volume.
   */
  readonly name: string;

  /**
   * What must be at the path, such as File or DirectoryOrCreate.
   *
   * @default - not set
   */
  readonly pathType?: string;

  /**
   * Whether the container may only read.
   *
   * @default - not set
   */
  readonly readOnly?: boolean;
}

/**
 * An etcd cluster that is run apart.
 */
export interface ExternalEtcd {
  /**
   * The path of etcd's CA certificate.
   */
  readonly caFile: string;

  /**
   * The path of the client certificate.
   */
  readonly certFile: string;

  /**
   * The URLs of the members.
   */
  readonly endpoints: string[];

  /**
   * The path of the client key.
   */
  readonly keyFile: string;
}

/**
 * One etcd member on each control plane machine.
 */
export interface LocalEtcd {
  /**
   * The folder for the data.
   *
   * @default - not set
   */
  readonly dataDir?: string;

  /**
   * Flags to add to kubeadm's own, or to replace them with.
   *
   * @default - not set
   */
  readonly extraArgs?: Arg[];

  /**
   * Environment variables to add.
   *
   * @default - not set
   */
  readonly extraEnvs?: EnvVar[];

  /**
   * The registry and path to pull from, instead of the cluster's.
   *
   * @default - not set
   */
  readonly imageRepository?: string;

  /**
   * A fixed tag, which upgrades then leave alone.
   *
   * @default - not set
   */
  readonly imageTag?: string;

  /**
   * More names for the certificate that members show each other.
   *
   * @default - not set
   */
  readonly peerCertSans?: string[];

  /**
   * More names for the certificate that clients see.
   *
   * @default - not set
   */
  readonly serverCertSans?: string[];
}

/**
 * One partition.
 */
export interface PartitionShare {
  /**
   * The type, by name or by GUID.
   *
   * @default - not set
   */
  readonly partitionType?: string;

  /**
   * Its share of the disk.
   */
  readonly percentage: number;
}

/**
 * The type of partition table.
 */
export enum PartitionTableType {
  /** mbr */
  MBR = "mbr",
  /** gpt */
  GPT = "gpt",
}

/**
 * One key of a Secret in the same namespace.
 */
export interface SecretKey {
  /**
   * The key.
   */
  readonly key: string;

  /**
   * The name of the Secret.
   */
  readonly name: string;
}

/**
 * When kubeadm pulls images.
 */
export enum ImagePullPolicy {
  /** Always */
  ALWAYS = "Always",
  /** IfNotPresent */
  IF_NOT_PRESENT = "IfNotPresent",
  /** Never */
  NEVER = "Never",
}

/**
 * Keeps pods off a node unless they tolerate it.
 */
export interface Taint {
  /**
   * NoSchedule, PreferNoSchedule or NoExecute.
   */
  readonly effect: string;

  /**
   * The name that tolerations match.
   */
  readonly key: string;

  /**
   * When the taint was set.
   *
   * @default - not set
   */
  readonly timeAdded?: string;

  /**
   * The value that tolerations match.
   *
   * @default - not set
   */
  readonly value?: string;
}

/**
 * By a token.
 */
export interface TokenDiscovery {
  /**
   * The host and port of the API.
   *
   * @default - not set
   */
  readonly apiServerEndpoint?: string;

  /**
   * Hashes of the CA's public key, one of which must match.
   *
   * @default - not set
   */
  readonly caCertHashes?: string[];

  /**
   * The token.
   *
   * @default - not set
   */
  readonly token?: string;

  /**
   * Whether to join without checking the CA.
   *
   * @default - not set
   */
  readonly unsafeSkipCaVerification?: boolean;
}

/**
 * By a kubeconfig file.
 */
export interface FileDiscovery {
  /**
   * Has Cluster API write the file.
   *
   * @default - not set
   */
  readonly kubeConfig?: KubeConfig;

  /**
   * The path or URL of the file.
   */
  readonly kubeConfigPath: string;
}

/**
 * Where the value comes from, instead of `value`.
 */
export interface EnvVarSource {
  /**
   * A key of a ConfigMap or a Secret.
   *
   * @default - not set
   */
  readonly configMapKeyRef?: KeySelector;

  /**
   * A field of the pod.
   *
   * @default - not set
   */
  readonly fieldRef?: FieldSelector;

  /**
   * A key of an environment file in a volume.
   *
   * @default - not set
   */
  readonly fileKeyRef?: FileKeySelector;

  /**
   * A request or limit of a container.
   *
   * @default - not set
   */
  readonly resourceFieldRef?: ResourceSelector;

  /**
   * A key of a ConfigMap or a Secret.
   *
   * @default - not set
   */
  readonly secretKeyRef?: KeySelector;
}

/**
 * Has Cluster API write the file.
 */
export interface KubeConfig {
  /**
   * The server. Taken from the Cluster when not set.
   *
   * @default - not set
   */
  readonly cluster?: KubeConfigCluster;

  /**
   * How the node logs in.
   */
  readonly user: KubeConfigUser;
}

/**
 * A key of a ConfigMap or a Secret.
 */
export interface KeySelector {
  /**
   * The key.
   */
  readonly key: string;

  /**
   * The name of the object.
   *
   * @default - not set
   */
  readonly name?: string;

  /**
   * Whether the object or the key may be missing.
   *
   * @default - not set
   */
  readonly optional?: boolean;
}

/**
 * A field of the pod.
 */
export interface FieldSelector {
  /**
   * The API version that the path is written for.
   *
   * @default - not set
   */
  readonly apiVersion?: string;

  /**
   * The path of the field, such as `status.podIP`.
   */
  readonly fieldPath: string;
}

/**
 * A key of an environment file in a volume.
 */
export interface FileKeySelector {
  /**
   * The key.
   */
  readonly key: string;

  /**
   * Whether the file or the key may be missing.
   *
   * @default - not set
   */
  readonly optional?: boolean;

  /**
   * The path of the file within the volume.
   */
  readonly path: string;

  /**
   * The name of the volume.
   */
  readonly volumeName: string;
}

/**
 * A request or limit of a container.
 */
export interface ResourceSelector {
  /**
   * The container.
   *
   * @default - not set
   */
  readonly containerName?: string;

  /**
   * The unit of the result.
   *
   * @default - not set
   */
  readonly divisor?: IntOrString;

  /**
   * The request or limit, such as `limits.memory`.
   */
  readonly resource: string;
}

/**
 * The server. Taken from the Cluster when not set.
 */
export interface KubeConfigCluster {
  /**
   * The CA certificates, in base64.
   *
   * @default - not set
   */
  readonly certificateAuthorityData?: string;

  /**
   * Whether to trust the server's certificate unchecked.
   *
   * @default - not set
   */
  readonly insecureSkipTlsVerify?: boolean;

  /**
   * A proxy for every request.
   *
   * @default - not set
   */
  readonly proxyUrl?: string;

  /**
   * The URL of the API server.
   *
   * @default - not set
   */
  readonly server?: string;

  /**
   * The name to expect in the certificate.
   *
   * @default - not set
   */
  readonly tlsServerName?: string;
}

/**
 * How the node logs in.
 */
export interface KubeConfigUser {
  /**
   * A login plugin that is built into the client.
   *
   * @default - not set
   */
  readonly authProvider?: AuthProvider;

  /**
   * A command that prints credentials.
   *
   * @default - not set
   */
  readonly exec?: ExecCredential;
}

/**
 * A number or a string.
 */
export class IntOrString {
  /** From a Number value. */
  public static fromNumber(value: number): IntOrString {
    return new IntOrString(value);
  }
  /** From a String value. */
  public static fromString(value: string): IntOrString {
    return new IntOrString(value);
  }
  private constructor(/** The value as it is written. */ public readonly value: number | string) {
  }
}

/**
 * A login plugin that is built into the client.
 */
export interface AuthProvider {
  /**
   * Its settings.
   *
   * @default - not set
   */
  readonly config?: { [key: string]: string };

  /**
   * Its name.
   */
  readonly name: string;
}

/**
 * A command that prints credentials.
 */
export interface ExecCredential {
  /**
   * The version of the format that it prints.
   *
   * @default - not set
   */
  readonly apiVersion?: string;

  /**
   * Its arguments.
   *
   * @default - not set
   */
  readonly args?: string[];

  /**
   * The program.
   */
  readonly command: string;

  /**
   * Variables to add to its environment.
   *
   * @default - not set
   */
  readonly env?: ExecEnvVar[];

  /**
   * Whether it is told about the cluster.
   *
   * @default - not set
   */
  readonly provideClusterInfo?: boolean;
}

/**
 * One environment variable.
 */
export interface ExecEnvVar {
  /**
   * The name of the variable.
   */
  readonly name: string;

  /**
   * The value.
   */
  readonly value: string;
}
