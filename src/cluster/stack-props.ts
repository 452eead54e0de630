import type { OlmRelease } from '../inputs/olm/olm-release';
import type { DraFeature } from '../kubernetes/dra-releases';
import type { ICluster, IDelivery } from '../manifests/target';
import type { ClusterApiVersion } from './cluster-api-version';
import type { ControlPlaneEndpoint } from './control-plane-endpoint';
import type { ControlPlaneOptions } from './control-plane-options';
import type { NkpRelease } from './nkp-release';
import type { HttpProxy } from './node/http-proxy';
import type { KubeProxyMode } from './node/kube-proxy';
import type { NodeOptions } from './node/node-options';
import type { RegistryMirror } from './node/registry-mirror';
import type { Overrides } from './pool-options';
import type { SshOptions } from './ssh';

/**
 * The settings of all of a cluster's nodes, which both a stack's props and its `configure()` take.
 */
export interface ClusterSettings extends NodeOptions {
  /**
   * Kubernetes feature gates, for the API server, the controller manager, the scheduler and every kubelet.
   *
   * @default - the version's own
   */
  readonly featureGates?: Record<string, boolean>;
}

/**
 * Props of `PreprovisionedClusterStack`.
 */
export interface PreprovisionedClusterStackProps extends ClusterSettings {
  /**
   * The Kubernetes version of the control plane, such as `1.34.3`. Raise it by one minor at a time.
   */
  readonly kubernetesVersion: string;

  /**
   * Where nodes and clients reach the API server.
   */
  readonly endpoint: ControlPlaneEndpoint;

  /**
   * The control plane's hosts and settings.
   */
  readonly controlPlane: ControlPlaneOptions;

  /**
   * How the provider logs in to the hosts.
   *
   * @default - the inventory file's user and port, and the key in the Secret `<cluster>-ssh-key`
   */
  readonly ssh?: SshOptions;

  /**
   * The cluster's name, unique in the app.
   *
   * @default - the construct's id
   */
  readonly clusterName?: string;

  /**
   * The namespace of the cluster's objects on the management cluster.
   *
   * @default "default"
   */
  readonly namespace?: string;

  /**
   * Whether to write that namespace. A built-in one is never written.
   *
   * @default true
   */
  readonly createNamespace?: boolean;

  /**
   * The version of Cluster API's kinds to write.
   *
   * @default ClusterApiVersion.V1BETA1
   */
  readonly clusterApiVersion?: ClusterApiVersion;

  /**
   * The release of NKP that manages the cluster. The checks compare the versions of Kubernetes and Cluster API with it.
   * Setting it replaces no machine.
   *
   * @default - no release is assumed
   */
  readonly nkp?: NkpRelease;

  /**
   * The Kubernetes version of the worker pools. Hold it back to upgrade the control plane first.
   *
   * @default - the same as `kubernetesVersion`
   */
  readonly workerKubernetesVersion?: string;

  /**
   * The addresses of Pods: one range, or one per family for dual stack. They cannot change later. A node reports both
   * of its addresses only when its kubelet gets both in `--node-ip`. They differ for each host, so set that flag from
   * `preKubeadmCommands`.
   *
   * @default ["192.168.0.0/16"]
   */
  readonly podCidrs?: string[];

  /**
   * The addresses of Services: one range, or one per family for dual stack. They cannot change later.
   *
   * @default ["10.96.0.0/12"]
   */
  readonly serviceCidrs?: string[];

  /**
   * The DNS domain of Services. It cannot change later.
   *
   * @default "cluster.local"
   */
  readonly serviceDomain?: string;

  /**
   * A name for the address space that the hosts and the endpoint are in, where sites reuse one range. The checks and
   * the plan compare addresses only between clusters of one network. Setting it replaces no machine.
   *
   * @default - the network of all clusters that name none
   */
  readonly network?: string;

  /**
   * How kube-proxy routes Services, or that there is none. kubeadm reads it only when it creates the cluster. On a
   * running one, edit the ConfigMap `kube-proxy` or delete the DaemonSet yourself. A mode excludes a
   * `KubeProxyConfiguration` of your own, such as NKP's.
   *
   * @default - kube-proxy's own choice, which is iptables
   */
  readonly kubeProxy?: KubeProxyMode;

  /**
   * Labels for the Cluster object, which addons and fleet tools select on.
   *
   * @default - only the name and provider labels that NKP reads
   */
  readonly clusterLabels?: Record<string, string>;

  /**
   * Labels for every object of the stack, but not for those under `workload`.
   *
   * @default - none
   */
  readonly labels?: Record<string, string>;

  /**
   * The image builder's variables for every host.
   *
   * @default - none
   */
  readonly overrides?: Overrides;

  /**
   * Turns Dynamic Resource Allocation on, with the gates and API versions that the control plane and older pools need.
   *
   * @default - on when `draFeatures` names any; Kubernetes itself has it on from 1.34
   */
  readonly dynamicResourceAllocation?: boolean;

  /**
   * The parts of Dynamic Resource Allocation that have gates of their own.
   *
   * @default - those that the version has on
   */
  readonly draFeatures?: DraFeature[];

  /**
   * The proxy through which the hosts pull images. Only containerd gets it, since the kubelet and the control plane
   * must reach other hosts directly. The provider's package downloads take their proxy from `overrides`.
   *
   * @default - none
   */
  readonly proxy?: HttpProxy;

  /**
   * Registries that the hosts try before an image's own, in order. They replace the mirrors in containerd's own file.
   * Its inline TLS settings are removed too, since containerd refuses them beside these. Its logins stay; put new
   * ones in `overrides`.
   *
   * @default - none
   */
  readonly registryMirrors?: RegistryMirror[];

  /**
   * Where kubeadm gets the control plane's images, such as `registry.example.com/kubernetes`. containerd's pause
   * image comes from `overrides` or a mirror instead.
   *
   * @default "registry.k8s.io"
   */
  readonly imageRepository?: string;

  /**
   * Stops Cluster API from acting on the cluster. Its machines keep running. `false` is never written, because GitOps
   * would hold it against `clusterctl move`.
   *
   * @default false
   */
  readonly paused?: boolean;

  /**
   * The OLM release that runs on this cluster, for the operators under `workload`.
   *
   * @default - each `OperatorExtension` states its own
   */
  readonly olm?: OlmRelease;

  /**
   * The cluster that runs Cluster API for this one, and gets the stack's own objects.
   *
   * @default - the target named `management`
   */
  readonly management?: ICluster;

  /**
   * Whether the cluster holds its own Cluster API objects, as it does after `clusterctl move`.
   *
   * @default false
   */
  readonly selfManaged?: boolean;

  /**
   * How the workload reaches this cluster, in a `FleetApp`. The objects that create the cluster follow the delivery of
   * its management cluster.
   *
   * @default - the app's
   */
  readonly delivery?: IDelivery;

  /**
   * Lets Flux or Argo CD delete the cluster, and so wipe its hosts, once it leaves the tree. Its parts, pools, SSH key
   * and namespace stay guarded, since Cluster API needs them to clean the hosts.
   *
   * @default false
   */
  readonly allowPrune?: boolean;
}
