import type { KubeletConfig } from './kubelet-config';
import type { NodeFile } from './node-file';

/**
 * What a stack gives to all of its nodes, and a pool adds for its own. A change replaces the machines that it
 * reaches.
 */
export interface NodeOptions {
  /**
   * Flags for the kubelet, without the leading dashes. A pool's replace the stack's, except that `feature-gates` and
   * `node-labels` add up.
   *
   * @default - only those that the provider needs
   */
  readonly kubeletArgs?: Record<string, string>;

  /**
   * Settings for the kubelet's configuration file. A flag in `kubeletArgs` that would override one is an error.
   *
   * @default - kubeadm's
   */
  readonly kubeletConfig?: KubeletConfig;

  /**
   * Files to write before kubeadm runs.
   *
   * @default - none
   */
  readonly files?: NodeFile[];

  /**
   * Shell commands to run as root before kubeadm.
   *
   * @default - none
   */
  readonly preKubeadmCommands?: string[];

  /**
   * Shell commands to run as root after kubeadm.
   *
   * @default - none
   */
  readonly postKubeadmCommands?: string[];
}

/**
 * The settings of a pool's nodes, which both its props and its `configure()` take.
 */
export interface PoolSettings extends NodeOptions {
  /**
   * Labels for the nodes. Cluster API keeps those under `node-role.kubernetes.io`, `node-restriction.kubernetes.io`
   * and `node.cluster.x-k8s.io` up to date in place. The kubelet sets the others, so changing one replaces the machines.
   *
   * @default - none
   */
  readonly nodeLabels?: Record<string, string>;

  /**
   * Taints for the nodes. On the control plane they replace kubeadm's own, so an empty list lets workloads run there.
   *
   * @default - kubeadm's taint on the control plane, none on workers
   */
  readonly taints?: NodeTaint[];
}

/**
 * What a taint does to Pods that do not tolerate it.
 */
export enum TaintEffect {
  /**
   * They are not scheduled on the node.
   */
  NO_SCHEDULE = 'NoSchedule',

  /**
   * They are scheduled on the node only when no other fits.
   */
  PREFER_NO_SCHEDULE = 'PreferNoSchedule',

  /**
   * They are not scheduled on the node, and evicted from it.
   */
  NO_EXECUTE = 'NoExecute',
}

/**
 * A taint that a node registers with.
 */
export interface NodeTaint {
  /**
   * The key, such as `nvidia.com/gpu`.
   */
  readonly key: string;

  /**
   * The value.
   *
   * @default - none
   */
  readonly value?: string;

  /**
   * What the taint does.
   *
   * @default TaintEffect.NO_SCHEDULE
   */
  readonly effect?: TaintEffect;
}
