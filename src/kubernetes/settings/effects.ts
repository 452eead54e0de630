import type { Component, Effect, Rows } from './setting';

// Any change of a flag replaces machines. These rows say what else follows. A flag without a row is undecided.

export const HARMLESS: Effect = { added: 'harmless', changed: 'harmless', removed: 'harmless' };
export const RISKY: Effect = { added: 'risk', changed: 'risk', removed: 'risk' };

export function harmless(flags: string): Rows[number] {
  return [flags, { effect: HARMLESS }];
}

/** By default, adding, changing and removing are each a risk. */
export function harms(flags: string, harm: string, outcomes: Partial<Effect> = {}): Rows[number] {
  return [flags, { effect: { ...RISKY, ...outcomes, harm } }];
}

const ALWAYS = { added: 'destructive', changed: 'destructive', removed: 'destructive' } as const;
export const ONCE_SET = { added: 'harmless' } as const;
export const UNLESS_REMOVED = { removed: 'harmless' } as const;

const COMMON: Rows = [
  harmless(`v vmodule logging-format log-flush-frequency contention-profiling tls-min-version tls-cipher-suites`),
  harms('feature-gates', 'A gate that goes off takes its fields and behaviour from the objects that use them.'),
];

const SERVING: Rows = [
  ...COMMON,
  harmless('allow-metric-labels disabled-metrics profiling show-hidden-metrics-for-version'),
];

const CLIENT: Rows = [
  ...SERVING,
  harmless(`kube-api-burst kube-api-content-type kube-api-qps leader-elect-lease-duration leader-elect-renew-deadline
    leader-elect-retry-period`),
  harms(
    'leader-elect leader-elect-resource-name leader-elect-resource-namespace',
    'Two machines may act as the leader at once.',
  ),
  harmless('bind-address'),
];

const API_SERVER: Rows = [
  ...SERVING,
  harmless(`audit-log-batch-buffer-size audit-log-batch-max-size audit-log-batch-max-wait audit-log-compress
    audit-log-format audit-log-maxage audit-log-maxbackup audit-log-maxsize audit-log-truncate-enabled
    audit-webhook-batch-buffer-size audit-webhook-batch-max-size audit-webhook-batch-max-wait
    audit-webhook-initial-backoff authentication-token-webhook-cache-ttl default-not-ready-toleration-seconds
    default-unreachable-toleration-seconds default-watch-cache-size delete-collection-workers enable-aggregator-routing
    encryption-provider-config-automatic-reload etcd-compaction-interval etcd-healthcheck-timeout
    etcd-readycheck-timeout event-ttl goaway-chance http2-max-streams-per-connection kubelet-timeout livez-grace-period
    max-mutating-requests-inflight max-requests-inflight min-request-timeout request-timeout service-account-lookup
    shutdown-delay-duration shutdown-send-retry-after shutdown-watch-termination-grace-period
    strict-transport-security-directives tracing-config-file watch-cache watch-cache-sizes`),
  harms('audit-log-path audit-policy-file audit-webhook-config-file', 'Requests may go unrecorded.', ONCE_SET),
  harms('encryption-provider-config', 'Without its keys, the API server cannot read what it stored encrypted.', {
    added: 'harmless',
    removed: 'destructive',
  }),
  harms(
    'etcd-prefix etcd-servers-overrides',
    'The API server looks for its objects in another place, and finds none.',
    ALWAYS,
  ),
  harms('etcd-servers', 'Unless they are members of the same etcd cluster, the API server finds none of its objects.'),
  harms(
    'service-account-key-file service-account-signing-key-file service-account-signing-endpoint',
    'With another key, the API servers refuse the tokens that Pods hold, and the tokens in Secrets for good.',
    ALWAYS,
  ),
  harms(
    'service-account-issuer api-audiences',
    'With another issuer or audience, the API servers refuse the tokens that running Pods hold until those are renewed.',
  ),
  harms('service-cluster-ip-range', 'Services keep addresses that are outside the new range.', ALWAYS),
  harms('service-node-port-range', 'Services may hold node ports that are outside the new range.'),
  harms('advertise-address bind-address secure-port', 'Nodes and Pods may no longer reach the API server.'),
  harms(
    `client-ca-file etcd-cafile etcd-certfile etcd-keyfile kubelet-certificate-authority kubelet-client-certificate
     kubelet-client-key proxy-client-cert-file proxy-client-key-file requestheader-client-ca-file tls-cert-file
     tls-private-key-file`,
    'Programs that trust each other now may refuse the new certificates.',
  ),
  harms(
    `authentication-config authentication-token-webhook-config-file oidc-ca-file oidc-client-id oidc-groups-claim
     oidc-issuer-url token-auth-file`,
    'People and programs that log in this way may be locked out.',
    ONCE_SET,
  ),
  harms(
    'oidc-groups-prefix oidc-required-claim oidc-signing-algs oidc-username-claim oidc-username-prefix',
    'People who log in through OIDC may be refused, or get names that their role bindings do not have.',
  ),
  harms('anonymous-auth enable-bootstrap-token-auth', "Joining nodes and kubeadm's health probes depend on it."),
  harms(
    'authorization-config authorization-mode authorization-policy-file authorization-webhook-config-file',
    'Who may do what changes.',
  ),
  harms(
    'admission-control-config-file allow-privileged disable-admission-plugins enable-admission-plugins',
    'Objects that pass today may be refused, or objects that are refused may pass.',
  ),
  harms('runtime-config emulated-version', 'Objects of an API version that goes can no longer be read or applied.'),
  harms('kubelet-preferred-address-types', 'Logs and exec fail if the API server cannot reach the new addresses.'),
];

const CONTROLLER_MANAGER: Rows = [
  ...CLIENT,
  harmless(`cluster-signing-duration concurrent-cron-job-syncs concurrent-daemonset-syncs concurrent-deployment-syncs
    concurrent-endpoint-syncs concurrent-gc-syncs concurrent-horizontal-pod-autoscaler-syncs concurrent-job-syncs
    concurrent-namespace-syncs concurrent-rc-syncs concurrent-replicaset-syncs concurrent-resource-quota-syncs
    concurrent-service-endpoint-syncs concurrent-service-syncs concurrent-serviceaccount-token-syncs
    concurrent-statefulset-syncs horizontal-pod-autoscaler-cpu-initialization-period
    horizontal-pod-autoscaler-downscale-stabilization horizontal-pod-autoscaler-initial-readiness-delay
    horizontal-pod-autoscaler-sync-period horizontal-pod-autoscaler-tolerance max-endpoints-per-slice
    node-monitor-period terminated-pod-gc-threshold use-service-account-credentials flex-volume-plugin-dir`),
  harms(
    'node-monitor-grace-period',
    'If it is too short for the kubelets, healthy nodes lose their Pods.',
    UNLESS_REMOVED,
  ),
  harms('cluster-cidr', 'The controller manager exits while a node has a block outside its range.', ALWAYS),
  harms(
    'allocate-node-cidrs node-cidr-mask-size node-cidr-mask-size-ipv4 node-cidr-mask-size-ipv6',
    'Nodes keep the pod ranges that they have, and new nodes may get none.',
  ),
  harms('service-account-private-key-file', 'The API server refuses the tokens that another key signs.', ALWAYS),
  harms(
    'cluster-signing-cert-file cluster-signing-key-file root-ca-file',
    'Programs that trust each other now may refuse the new certificates.',
  ),
  harms('controllers', 'The objects of a controller that stops are no longer looked after.'),
  harms('cloud-provider', 'Routes, load balancers and node addresses get another owner, or none.'),
];

const KUBELET: Rows = [
  ...COMMON,
  harmless(`container-log-max-files container-log-max-size event-burst event-qps eviction-max-pod-grace-period
    eviction-minimum-reclaim eviction-pressure-transition-period eviction-soft-grace-period image-gc-high-threshold
    image-gc-low-threshold kube-api-burst kube-api-qps kube-reserved max-open-files max-pods minimum-image-ttl-duration
    node-status-max-images pod-infra-container-image pod-max-pids pods-per-core read-only-port registry-burst
    registry-qps runtime-request-timeout serialize-image-pulls streaming-connection-idle-timeout system-reserved
    volume-stats-agg-period eviction-hard eviction-soft node-labels`),
  harms(
    `cpu-manager-policy cpu-manager-policy-options memory-manager-policy reserved-cpus reserved-memory
     topology-manager-policy topology-manager-policy-options topology-manager-scope`,
    'A node may refuse Pods that it runs today, or give them other CPUs and memory.',
  ),
  harms('register-with-taints', 'Pods without a toleration cannot return to the new nodes.', UNLESS_REMOVED),
  harms('allowed-unsafe-sysctls', 'A node refuses the Pods that set a sysctl which it no longer allows.', ONCE_SET),
  harms('cluster-dns cluster-domain resolv-conf', 'Pods on the new nodes may not resolve names.'),
  harms(
    'cgroup-driver cloud-provider container-runtime-endpoint hostname-override node-ip protect-kernel-defaults provider-id',
    'A node does not get ready unless this suits its host.',
  ),
  harms(
    'image-credential-provider-bin-dir image-credential-provider-config',
    'Nodes may no longer pull private images.',
    ONCE_SET,
  ),
  harms('root-dir volume-plugin-dir', 'Storage drivers and device plugins look for the old folder.'),
  harms('rotate-server-certificates', "Logs and exec fail until something approves each node's certificate."),
  harms('seccomp-default', 'Containers may lose system calls that they use.', UNLESS_REMOVED),
];

const ETCD: Rows = [
  harmless(`auto-compaction-mode auto-compaction-retention cipher-suites enable-pprof listen-metrics-urls log-format
    log-level max-snapshots max-wals metrics snapshot-count tls-min-version`),
  harms('quota-backend-bytes', 'Once its data is above the quota, etcd refuses every write.', ONCE_SET),
  harms('election-timeout heartbeat-interval', 'While members disagree on it, etcd may lose its leader.'),
  harms('force-new-cluster', 'A new member throws the other members out of the cluster.', {
    ...ALWAYS,
    removed: 'harmless',
  }),
  harms(
    `advertise-client-urls cert-file data-dir initial-advertise-peer-urls initial-cluster initial-cluster-state key-file
     listen-client-urls listen-peer-urls name peer-cert-file peer-key-file peer-trusted-ca-file trusted-ca-file`,
    'A new member may fail to join the others.',
  ),
];

export const EFFECTS: Readonly<Record<Component, Rows>> = {
  etcd: ETCD,
  'kube-apiserver': API_SERVER,
  'kube-controller-manager': CONTROLLER_MANAGER,
  'kube-scheduler': [
    ...CLIENT,
    harms('config', 'Pods that name a scheduler profile that goes stay pending.', ONCE_SET),
  ],
  kubelet: KUBELET,
};
