import type { Duration } from 'cdk8s';

/**
 * Settings for the kubelet's configuration file. A pool's replace the stack's one by one, and in a map key by key.
 * They need Kubernetes 1.25. They are written as a kubeadm patch in `/etc/kubernetes/patches`, so put patches of your
 * own in that folder too.
 */
export interface KubeletConfig {
  /**
   * The most Pods on one node. The node's share of the pod range must have an address for each.
   *
   * @default 110
   */
  readonly maxPods?: number;

  /**
   * The most processes in one Pod.
   *
   * @default - no limit
   */
  readonly podPidsLimit?: number;

  /**
   * What is kept from Pods for the operating system, such as `{ cpu: '500m', memory: '1Gi' }`.
   *
   * @default - nothing
   */
  readonly systemReserved?: Record<string, string>;

  /**
   * What is kept from Pods for the kubelet and containerd.
   *
   * @default - nothing
   */
  readonly kubeReserved?: Record<string, string>;

  /**
   * The CPUs that are kept from Pods, such as `0-1`, in place of the `cpu` in both reservations.
   *
   * @default - none
   */
  readonly reservedSystemCpus?: string;

  /**
   * The levels below which Pods are evicted at once, such as `{ 'memory.available': '500Mi' }`. A signal that is not
   * named keeps Kubernetes' default, and `0%` turns one off.
   *
   * @default - 100Mi of memory, 10% of the node's disk, 15% of the images' disk, and 5% of the inodes of each
   */
  readonly evictionHard?: Record<string, string>;

  /**
   * `none`, or `static` to give Guaranteed Pods whole CPUs of their own. `static` needs some CPU to be reserved.
   *
   * @default "none"
   */
  readonly cpuManagerPolicy?: string;

  /**
   * How strictly a Pod's CPUs and devices must share a NUMA node: `none`, `best-effort`, `restricted` or
   * `single-numa-node`.
   *
   * @default "none"
   */
  readonly topologyManagerPolicy?: string;

  /**
   * What that policy aligns: each `container`, or the whole `pod`.
   *
   * @default "container"
   */
  readonly topologyManagerScope?: string;

  /**
   * How full the disk is when the kubelet starts to delete unused images.
   *
   * @default 85
   */
  readonly imageGcHighThresholdPercent?: number;

  /**
   * How full the disk is when it stops.
   *
   * @default 80
   */
  readonly imageGcLowThresholdPercent?: number;

  /**
   * How long a host's shutdown waits for its Pods to end, in whole seconds.
   *
   * @default - it does not wait
   */
  readonly shutdownGracePeriod?: Duration;

  /**
   * The last part of that time, which is kept for critical Pods.
   *
   * @default - none
   */
  readonly shutdownGracePeriodCriticalPods?: Duration;
}
