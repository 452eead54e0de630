import type { Component } from './flag-names';

type History = readonly (readonly [component: Component, minor: number, flags: string])[];

function byFlag(history: History): ReadonlyMap<string, number> {
  return new Map(
    history.flatMap(([component, minor, flags]) =>
      flags.split(/\s+/).map((flag) => [`${component} ${flag}`, minor] as const),
    ),
  );
}

const KLOG =
  'add-dir-header alsologtostderr log-backtrace-at log-dir log-file log-file-max-size logtostderr stderrthreshold';
const DOCKERSHIM = 'cni-bin-dir cni-cache-dir cni-conf-dir docker-endpoint image-pull-progress-deadline network-plugin';

/** The first minor that exits on a flag, by `component flag`. */
export const REMOVED_FLAGS = byFlag([
  ['kubelet', 24, `${DOCKERSHIM} dynamic-config-dir`],
  ['kubelet', 26, KLOG],
  ['kubelet', 27, 'container-runtime master-service-namespace'],
  ['kubelet', 30, 'azure-container-registry-config'],
  ['kubelet', 31, 'iptables-drop-bit iptables-masquerade-bit keep-terminated-pod-volumes'],
  ['kubelet', 34, 'cloud-config register-schedulable'],
  ['kubelet', 35, 'pod-infra-container-image'],
  ['kube-apiserver', 22, 'kubelet-https'],
  ['kube-apiserver', 24, 'address insecure-bind-address insecure-port port'],
  ['kube-apiserver', 25, 'service-account-api-audiences'],
  ['kube-apiserver', 26, KLOG],
  ['kube-apiserver', 31, 'cloud-provider-gce-l7lb-src-cidrs'],
  ['kube-apiserver', 33, 'cloud-config cloud-provider'],
  ['kube-controller-manager', 24, 'address port'],
  ['kube-controller-manager', 25, 'experimental-cluster-signing-duration'],
  ['kube-controller-manager', 26, KLOG],
  ['kube-controller-manager', 27, 'enable-taint-manager pod-eviction-timeout'],
  [
    'kube-controller-manager',
    31,
    'cloud-provider-gce-lb-src-cidrs horizontal-pod-autoscaler-upscale-delay volume-host-cidr-denylist',
  ],
  ['kube-scheduler', 24, 'address port'],
  ['kube-scheduler', 26, KLOG],
]);

const SERVERS = ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler'] as const;
const LEADERSHIP = ['lease-duration', 'renew-deadline', 'retry-period'].map((each) => `coordinated-leadership-${each}`);

/** The first minor that takes a flag, for the flags that came after 1.30. */
export const ADDED_FLAGS = byFlag([
  ...SERVERS.map((server) => [server, 31, 'disable-http2-serving emulated-version'] as const),
  ...SERVERS.map((server) => [server, 32, 'requestheader-uid-headers'] as const),
  ['kubelet', 31, 'fail-cgroupv1'],
  ['kube-apiserver', 31, 'storage-initialization-timeout'],
  ['kube-apiserver', 32, 'service-account-signing-endpoint'],
  ['kube-apiserver', 33, 'emulation-forward-compatible runtime-config-emulation-forward-compatible'],
  ['kube-apiserver', 34, LEADERSHIP.join(' ')],
  ['kube-controller-manager', 32, 'concurrent-daemonset-syncs'],
]);
