import { RANGES } from './forms';
import type { Condition, Rows } from './setting';
import { SERVING } from './shared';

/** The flags of a program that calls the API server and elects a leader, which count under some conditions. */
function client(when: readonly Condition[]): Rows {
  const electing = ['leader-elect', ...when];
  return [
    ...SERVING,
    ['kubeconfig authentication-kubeconfig authorization-kubeconfig', { file: 'kubeconfig' }],
    ['leader-elect-resource-lock', { when: electing, oneOf: ['leases'] }],
    ['leader-elect-lease-duration', { default: '15s' }],
    ['leader-elect-renew-deadline', { default: '10s', when: electing, below: { flag: 'leader-elect-lease-duration' } }],
    [
      'leader-elect-retry-period',
      { default: '2s', when: electing, min: 1e-9, below: { flag: 'leader-elect-renew-deadline', times: 1.2 } },
    ],
  ];
}

const SIGNERS = ['kube-apiserver-client', 'kubelet-client', 'kubelet-serving', 'legacy-unknown'].flatMap(
  (signer): Rows => {
    const [certificate, key] = ['cert', 'key'].map((part) => `cluster-signing-${signer}-${part}-file`);
    return [
      [certificate, { file: 'certificate', needs: [key] }],
      [key, { file: 'key', needs: [certificate] }],
      [certificate, { excludes: ['cluster-signing-cert-file', 'cluster-signing-key-file'] }],
    ];
  },
);

const ALLOCATING = ['!allocate-node-cidrs=false'];

export const CONTROLLER_MANAGER: Rows = [
  ...client([]),
  ...SIGNERS,
  ['cluster-signing-cert-file root-ca-file', { file: 'certificate' }],
  ['cluster-signing-key-file service-account-private-key-file', { file: 'key' }],
  ['controllers', { oneOf: 'controllers' }],
  ['cloud-provider', { since: 31, oneOf: ['', 'external'] }],
  ['cidr-allocator-type', { since: 31, oneOf: ['', 'RangeAllocator'] }],
  ['cluster-cidr', { when: ALLOCATING, form: RANGES }],
  ['node-cidr-mask-size', { when: ALLOCATING, excludes: ['node-cidr-mask-size-ipv4', 'node-cidr-mask-size-ipv6'] }],
  ['attach-detach-reconcile-sync-period', { min: 1 }],
  [
    `concurrent-cron-job-syncs concurrent-daemonset-syncs concurrent-ephemeralvolume-syncs
     concurrent-horizontal-pod-autoscaler-syncs concurrent-job-syncs concurrent-statefulset-syncs
     concurrent-validating-admission-policy-status-syncs`,
    { min: 1 },
  ],
  ['concurrent-service-endpoint-syncs mirroring-concurrent-service-endpoint-syncs', { min: 1, max: 50 }],
  ['max-endpoints-per-slice mirroring-max-endpoints-per-subset', { min: 1, max: 1000 }],
  ['experimental-cluster-signing-duration', { droppedIn: 25 }],
  ['enable-taint-manager pod-eviction-timeout', { droppedIn: 27 }],
];

export const SCHEDULER: Rows = [
  // A configuration file has its own defaults, and takes the place of some flags.
  ...client(['!config']),
  ['config', { file: 'KubeSchedulerConfiguration' }],
  ['kube-api-burst', { when: ['!config'], min: 0 }],
  ['policy-config-file policy-configmap policy-configmap-namespace use-legacy-policy-config', { droppedIn: 23 }],
];
