import type { KubeletConfig } from './kubelet-config';
import type { NodeFile } from './node-file';

/**
 * What a stack gives to all of its nodes, and a pool adds for its own. A change replaces the machines that it
 * reaches.
 */
export interface NodeOptions {
  /**
   * Flags for the kubelet, without the leading dashes.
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
