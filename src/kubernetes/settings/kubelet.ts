import { isIP } from 'node:net';
import { durationSeconds } from '../duration';
import { parseQuantity } from '../quantity';
import { isAmount, listOf, pairsOf, pattern } from './forms';
import type { Form, Rows } from './setting';
import { COMMON } from './shared';

const SIGNAL = /^(memory|allocatableMemory|pid)\.available$|^(node|image|container)fs\.(available|inodesFree)$/;
const isPercentage = (text: string): boolean => /^[\d.]+%$/.test(text) && Number(text.slice(0, -1)) <= 100;
const isThreshold = (text: string): boolean => isPercentage(text) || (parseQuantity(text) ?? 0n) > 0n;
const isPeriod = (text: string): boolean => (durationSeconds(text) ?? -1) >= 0;

const CPUS = listOf((item) => {
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(item) ?? [];
  return Number(first) <= Number(last);
}, 'a list of CPUs such as 0-1,8');

const NODE_ADDRESSES: Form = {
  wants: 'one IP address, or an IPv4 and an IPv6 one with a comma between',
  test: (value) => {
    // It skips what is no address.
    const families = value.split(',').flatMap((each) => isIP(each.trim()) || []);
    return new Set(families).size === families.length;
  },
};

const TAINT = /^[^=:]+(=[^=:]*)?(:(NoSchedule|PreferNoSchedule|NoExecute))?$/;

const RESOURCES: Rows = [
  ['kube-reserved', { field: 'kubeReserved' }],
  ['system-reserved', { field: 'systemReserved' }],
  [
    'kube-reserved system-reserved',
    { form: pairsOf('=', /^(cpu|memory|ephemeral-storage|pid)$/, isAmount, 'a list such as cpu=500m,memory=1Gi') },
  ],
  ['kube-reserved-cgroup', { field: 'kubeReservedCgroup' }],
  ['system-reserved-cgroup', { field: 'systemReservedCgroup' }],
  ['cgroup-root', { field: 'cgroupRoot' }],
  ['system-cgroups', { field: 'systemCgroups', needs: ['cgroup-root'] }],
  ['cgroups-per-qos', { field: 'cgroupsPerQOS', default: 'true' }],
  [
    'reserved-cpus',
    { field: 'reservedSystemCPUs', form: CPUS, excludes: ['kube-reserved-cgroup', 'system-reserved-cgroup'] },
  ],
  ['enforce-node-allocatable', { field: 'enforceNodeAllocatable', default: 'pods' }],
  ['enforce-node-allocatable', { until: 31, oneOf: ['none', 'pods', 'kube-reserved', 'system-reserved'] }],
  [
    'enforce-node-allocatable',
    {
      since: 32,
      oneOf: ['none', 'pods', ...['kube', 'system'].flatMap((n) => [`${n}-reserved`, `${n}-reserved-compressible`])],
    },
  ],
  ['enforce-node-allocatable', { form: pattern(/^(?!.*(,none|none,))/, 'none alone, or a list without it') }],
  ['enforce-node-allocatable', { is: 'pods', needs: ['cgroups-per-qos'] }],
  ...['kube-reserved', 'system-reserved'].flatMap((name): Rows =>
    [name, `${name}-compressible`].map((is) => ['enforce-node-allocatable', { is, needs: [`${name}-cgroup`] }]),
  ),
  ['cpu-manager-policy', { field: 'cpuManagerPolicy', oneOf: ['none', 'static'] }],
  ['cpu-manager-policy', { is: 'static', needs: ['reserved-cpus|kube-reserved=cpu|system-reserved=cpu'] }],
  ['cpu-manager-policy-options', { field: 'cpuManagerPolicyOptions', needs: ['cpu-manager-policy=static'] }],
  ['memory-manager-policy', { field: 'memoryManagerPolicy', oneOf: ['None', 'Static'] }],
  ['memory-manager-policy', { is: 'Static', needs: ['reserved-memory'] }],
  [
    'reserved-memory',
    { field: 'reservedMemory', form: pattern(/^(\s*\d+:[^:]*=[^:]*(;|$))*$/, 'a list such as 0:memory=1Gi') },
  ],
  [
    'topology-manager-policy',
    { field: 'topologyManagerPolicy', oneOf: ['none', 'best-effort', 'restricted', 'single-numa-node'] },
  ],
  ['topology-manager-scope', { field: 'topologyManagerScope', oneOf: ['container', 'pod'] }],
  [
    'cpu-manager-policy-options qos-reserved topology-manager-policy-options',
    { form: pairsOf('=', /^/, () => true, 'a list of key=value') },
  ],
  ['cpu-cfs-quota-period', { field: 'cpuCFSQuotaPeriod', min: 0.001, max: 1 }],
  ['cpu-cfs-quota-period', { when: ['!cpu-cfs-quota-period=100ms'], needs: ['gate:CustomCPUCFSQuotaPeriod'] }],
];

const EVICTION: Rows = [
  ['eviction-hard', { field: 'evictionHard' }],
  ['eviction-soft', { field: 'evictionSoft', needs: ['eviction-soft-grace-period'] }],
  [
    'eviction-hard eviction-soft',
    { form: pairsOf('<', SIGNAL, isThreshold, 'a list such as memory.available<500Mi,nodefs.available<10%') },
  ],
  [
    'eviction-soft-grace-period',
    { field: 'evictionSoftGracePeriod', form: pairsOf('=', SIGNAL, isPeriod, 'a list such as memory.available=90s') },
  ],
  [
    'eviction-minimum-reclaim',
    {
      field: 'evictionMinimumReclaim',
      form: pairsOf('=', SIGNAL, (text) => isAmount(text) || text.endsWith('%'), 'a list such as nodefs.available=1Gi'),
    },
  ],
  ['image-gc-high-threshold', { field: 'imageGCHighThresholdPercent', default: '85', min: 0, max: 100 }],
  [
    'image-gc-low-threshold',
    { field: 'imageGCLowThresholdPercent', default: '80', min: 0, below: { flag: 'image-gc-high-threshold' } },
  ],
];

export const KUBELET: Rows = [
  ...COMMON,
  ...RESOURCES,
  ...EVICTION,
  ['config', { file: 'KubeletConfiguration' }],
  ['config-dir image-credential-provider-bin-dir', { file: 'folder' }],
  ['image-credential-provider-config', { file: 'CredentialProviderConfig' }],
  ['logging-format', { field: 'logging.format' }],
  ['cloud-provider', { since: 31, oneOf: ['', 'external'] }],
  ['authorization-mode', { oneOf: ['AlwaysAllow', 'Webhook'] }],
  ['hairpin-mode', { field: 'hairpinMode', oneOf: ['promiscuous-bridge', 'hairpin-veth', 'none'] }],
  ['container-runtime-endpoint', { form: pattern(/^(?!(?!unix)\w+:\/\/)./, 'the path of a socket, or a unix:// URL') }],
  ['container-log-max-files', { field: 'containerLogMaxFiles', min: 2 }],
  [
    'container-log-max-size',
    {
      field: 'containerLogMaxSize',
      form: { wants: 'a quantity such as 50Mi', test: (t) => parseQuantity(t) !== undefined },
    },
  ],
  ['max-pods', { field: 'maxPods' }],
  [
    `event-burst event-qps kube-api-burst kube-api-qps max-open-files max-pods pods-per-core registry-burst
     registry-qps`,
    { min: 0 },
  ],
  ['node-status-max-images', { min: -1 }],
  ['oom-score-adj', { min: -1000, max: 1000 }],
  ['port', { min: 1, max: 65535 }],
  ['healthz-port read-only-port', { min: 0, max: 65535 }],
  ['sync-frequency', { min: 1e-9 }],
  ['node-ip', { form: NODE_ADDRESSES }],
  ['register-with-taints', { form: listOf((item) => TAINT.test(item), 'a list such as dedicated=gpu:NoSchedule') }],
  ['rotate-server-certificates', { field: 'serverTLSBootstrap', needs: ['gate:RotateKubeletServerCertificate'] }],
  ['manifest-url-header', { form: pairsOf(':', /^/, () => true, 'a list of name:value') }],
  ['exit-on-lock-contention', { needs: ['lock-file'] }],
  ['runonce', { since: 32, form: pattern(/^(0|f|false)$/i, 'false') }],
  [
    'cni-bin-dir cni-cache-dir cni-conf-dir docker-endpoint dynamic-config-dir image-pull-progress-deadline network-plugin',
    { droppedIn: 24 },
  ],
  ['container-runtime master-service-namespace', { droppedIn: 27 }],
  ['azure-container-registry-config', { droppedIn: 30 }],
];
