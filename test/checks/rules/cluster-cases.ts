import { type Bundle, set, setEndpoint, setFlags } from '../../support/bundle';

/** One edit to a sound bundle, with values that a rule must take and values that it must report once. */
export interface Case {
  readonly rule: string;
  readonly edit: (bundle: Bundle, value: any) => unknown;
  readonly good: readonly unknown[];
  readonly errors?: readonly unknown[];
  readonly warnings?: readonly unknown[];
  /** What the field of the finding, as written, must match. */
  readonly field: RegExp;
  /** A rule that rightly warns of some of these values too. */
  readonly beside?: string;
  readonly only?: 'v1beta1' | 'v1beta2';
}

const JOIN = 'joinConfiguration.nodeRegistration.kubeletExtraArgs';
const API_SERVER = 'clusterConfiguration.apiServer.extraArgs';
const ID = { 'provider-id': '{{ .ProviderID }}' };
const KEY = '-----BEGIN OPENSSH PRIVATE KEY-----\nexample\n';
const MOVE = 'clusterctl.cluster.x-k8s.io/move';

const poolRollout = (b: Bundle, rollingUpdate: object) =>
  set(b.pool, ['spec.strategy.rollingUpdate', 'spec.rollout.strategy.rollingUpdate'], rollingUpdate);
const controlPlaneSurge = (b: Bundle, maxSurge: unknown) =>
  set(b.controlPlane, ['spec.rolloutStrategy.rollingUpdate', 'spec.rollout.strategy.rollingUpdate'], { maxSurge });
const workerFlags = (b: Bundle, flags: object) => setFlags(b, b.poolKubeadm, JOIN, { ...ID, ...flags });
const versions = (b: Bundle, version: string) =>
  (b.controlPlane.spec.version = b.pool.spec.template.spec.version = version);
const range = (use: string) => (b: Bundle, cidrs: string) =>
  (b.cluster.spec.clusterNetwork[use].cidrBlocks = cidrs.split(','));
const secret = (name: string, rest: object) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name, labels: { [MOVE]: '' } },
  ...rest,
});
const sshKey = (b: Bundle) => b.workers.spec.sshConfig.privateKeyRef.name;
const encrypted = (key: string) => ({ stringData: { [key]: 'ENC[AES256_GCM,data:x]' }, sops: { version: '3.9.0' } });
const another = (object: any, name: string) => ({ ...JSON.parse(JSON.stringify(object)), metadata: { name } });
const infrastructureRef = (b: Bundle) => b.pool.spec.template.spec.infrastructureRef;

export const REFERENCE_CASES: readonly Case[] = [
  {
    rule: 'incomplete-reference',
    only: 'v1beta1',
    field: /infrastructureRef\.\w+$/,
    edit: (b, part) => delete infrastructureRef(b)[part],
    good: ['namespace'],
    errors: ['name', 'kind', 'apiVersion'],
  },
  {
    rule: 'wrong-reference-kind',
    field: /infrastructureRef\.kind$/,
    edit: (b, kind) => (infrastructureRef(b).kind = kind),
    good: ['PreprovisionedMachineTemplate'],
    errors: ['PreprovisionedMachine', 'PreprovisionedMachineTemplat'],
  },
  {
    rule: 'wrong-reference-kind',
    field: /resources\[0\]\.kind$/,
    edit: (b, kind) => (b.resourceSet.spec.resources[0].kind = kind),
    good: ['ConfigMap'],
    errors: ['Secret'],
  },
  {
    rule: 'wrong-reference-namespace',
    field: /inventoryRef\.namespace$/,
    edit: (b, namespace) => (b.poolTemplate.spec.template.spec.inventoryRef.namespace = namespace),
    good: ['default', undefined],
    errors: ['other'],
  },
  {
    rule: 'wrong-reference-namespace',
    field: /privateKeyRef\.namespace$/,
    edit: (b, namespace) => (b.workers.spec.sshConfig.privateKeyRef.namespace = namespace),
    good: ['default'],
    errors: ['other'],
  },
  {
    rule: 'wrong-reference-version',
    only: 'v1beta1',
    field: /controlPlaneRef\.apiVersion$/,
    edit: (b, version) => (b.cluster.spec.controlPlaneRef.apiVersion = `controlplane.cluster.x-k8s.io/${version}`),
    good: ['v1beta1'],
    errors: ['v1'],
    warnings: ['v1beta2'],
  },
  {
    rule: 'missing-reference',
    field: /^spec\.clusterName$/,
    edit: (b, name) => (b.pool.spec.clusterName = name),
    good: ['prod'],
    errors: ['prud'],
  },
  {
    rule: 'misspelt-reference',
    field: /overrideRef\.name$/,
    edit: (b, name) => {
      b.all.push(secret('site1-overrides', {}));
      b.poolTemplate.spec.template.spec.overrideRef = { name };
    },
    good: ['site1-overrides', 'site2-overrides', 'registry'],
    warnings: ['site1-overides'],
  },
  {
    rule: 'missing-secret-key',
    field: /contentFrom\.secret\.key$/,
    edit: (b, key) => {
      b.all.push(secret('motd', encrypted('text')));
      b.poolKubeadm.files = [{ path: '/etc/motd', contentFrom: { secret: { name: 'motd', key } } }];
    },
    good: ['text'],
    errors: ['test'],
  },
  {
    rule: 'missing-secret-key',
    field: /privateKeyRef\.name$/,
    edit: (b, key) => {
      b.workers.spec.sshConfig.privateKeyRef.name = 'login';
      b.all.push(secret('login', encrypted(key)));
    },
    good: ['ssh-privatekey'],
    errors: ['id_rsa'],
  },
  {
    rule: 'selector-matches-nothing',
    field: /clusterSelector\.match/,
    edit: (b, selector) => (b.resourceSet.spec.clusterSelector = selector),
    good: [{ matchExpressions: [{ key: 'tier', operator: 'NotIn', values: ['tin'] }] }],
    warnings: [{ matchLabels: { tier: 'gould' } }, { matchExpressions: [{ key: 'tier', operator: 'DoesNotExist' }] }],
  },
  {
    rule: 'selector-matches-nothing',
    field: /selector\.matchLabels/,
    edit: (b, matchLabels) => (b.healthCheck.spec.selector = { matchLabels }),
    good: [{ 'cluster.x-k8s.io/control-plane': '' }],
    warnings: [{ 'cluster.x-k8s.io/deployment-name': 'prod-gpu' }],
  },
];

export const CLUSTER_CASES: readonly Case[] = [
  {
    rule: 'name-too-long',
    field: /^metadata\.name$/,
    edit: (b, length) =>
      b.all.push({
        ...another(b.cluster, 'c'.repeat(length)),
        spec: { controlPlaneRef: b.cluster.spec.controlPlaneRef },
      }),
    good: [58],
    warnings: [59, 63],
    errors: [64],
  },
  {
    rule: 'empty-cluster',
    only: 'v1beta2',
    field: /^spec$/,
    edit: (b, parts) => {
      b.all.pop();
      parts.forEach((part: string) => delete b.cluster.spec[part]);
    },
    good: [['infrastructureRef']],
    errors: [['infrastructureRef', 'controlPlaneRef']],
  },
  {
    rule: 'cluster-name-mismatch',
    field: /^spec\.template\.spec\.clusterName$/,
    edit: (b, name) => (b.pool.spec.template.spec.clusterName = name),
    good: ['prod'],
    errors: ['test'],
  },
  {
    rule: 'cluster-name-mismatch',
    field: /^metadata\.labels/,
    edit: (b, name) => (b.workers.metadata.labels['cluster.x-k8s.io/cluster-name'] = name),
    good: [undefined],
    warnings: ['test'],
  },
  {
    rule: 'invalid-host-address',
    field: /^spec\.hosts\[1\]\.address$/,
    edit: (b, address) => (b.workers.spec.hosts[1] = { address }),
    good: ['Node_1.example.com.', '2001:db8::1'],
    errors: [
      undefined,
      '192.0.2.300',
      '192.0.2.30:22',
      'root@example.com',
      '192.0.2.0/24',
      ' 192.0.2.30',
      '192.0.2.030',
      '192.0.2',
      'localhost',
      '127.0.0.1',
      '::1',
    ],
  },
  {
    rule: 'host-in-two-pools',
    field: /^spec\.hosts\[1\]\.address$/,
    edit: (b, address) => {
      b.masters.spec.hosts[2].address = 'cp.example.com';
      b.workers.spec.hosts[1] = { address };
    },
    good: ['192.0.2.111', 'cp.example.org'],
    errors: ['192.0.2.11', '::ffff:192.0.2.11', '0xc0.0.2.11', 'CP.example.com.', '192.0.2.21'],
  },
  {
    rule: 'invalid-endpoint',
    field: /Endpoint\.host$/,
    edit: (b, host) => setEndpoint(b, host, false),
    good: ['api.example.com', '2001:db8::1'],
    errors: ['https://api.example.com', 'api.example.com.', 'api.example.com:6443', '192.0.2.300'],
  },
  {
    rule: 'invalid-virtual-ip',
    field: /Endpoint\.host$/,
    edit: setEndpoint,
    good: ['192.0.2.9'],
    errors: ['api.example.com', '2001:db8::1'],
  },
  {
    rule: 'invalid-virtual-ip',
    field: /interface$/,
    edit: (b, name) => (b.infrastructure.spec.virtualIP.interface = name),
    good: ['bond0.10'],
    errors: ['', 'eth 0'],
  },
  {
    rule: 'endpoints-disagree',
    field: /Endpoint\.(host|port)$/,
    edit: (b, endpoint) => (b.cluster.spec.controlPlaneEndpoint = endpoint),
    good: [undefined],
    errors: [
      { host: '192.0.2.9', port: 6443 },
      { host: '192.0.2.10', port: 443 },
    ],
  },
  {
    rule: 'endpoints-disagree',
    field: /clusterConfiguration\.controlPlaneEndpoint$/,
    edit: (b, endpoint) => set(b.kubeadm, 'clusterConfiguration.controlPlaneEndpoint', endpoint),
    good: ['192.0.2.10:6443', '192.0.2.10', 'api.example.com:6443'],
    errors: ['192.0.2.9:6443', '192.0.2.10:443'],
  },
  {
    rule: 'virtual-ip-is-host',
    field: /Endpoint\.host$/,
    edit: setEndpoint,
    good: ['192.0.2.14'],
    errors: ['192.0.2.11', '192.0.2.21'],
  },
  {
    rule: 'endpoint-used-twice',
    field: /Endpoint\.host$/,
    edit: (b, [isVirtualIp, port]) => {
      setEndpoint(b, '192.0.2.10', isVirtualIp);
      b.all.push({
        ...another(b.infrastructure, 'test'),
        spec: { controlPlaneEndpoint: { host: '192.0.2.10', port } },
      });
    },
    good: [[false, 8443]],
    errors: [
      [false, 6443],
      [true, 8443],
    ],
  },
  {
    rule: 'endpoint-is-host',
    field: /Endpoint\.host$/,
    edit: (b, [host, replicas]) => {
      setEndpoint(b, host, false);
      b.controlPlane.spec.replicas = replicas;
      controlPlaneSurge(b, replicas === 1 ? 1 : 0);
    },
    good: [['192.0.2.9', 3]],
    errors: [
      ['192.0.2.12', 3],
      ['192.0.2.12', 1],
    ],
  },
  {
    rule: 'invalid-cidr',
    field: /pods\.cidrBlocks\[0\]$/,
    edit: range('pods'),
    good: ['172.16.0.1/16'],
    errors: ['172.16.0.0', '172.16/16', '172.16.0.0/33'],
  },
  {
    rule: 'unusable-range',
    beside: 'misfit-range',
    field: /pods\.cidrBlocks\[\d\]$/,
    edit: range('pods'),
    good: ['100.0.0.0/8', '172.16.0.0/24', '172.16.0.0/16,2001:db8::/56'],
    errors: ['100.0.0.0/7', '172.16.0.0/25', '172.16.0.0/16,172.17.0.0/16'],
  },
  {
    rule: 'unusable-range',
    field: /services\.cidrBlocks\[0\]$/,
    edit: range('services'),
    good: ['10.96.0.0/28'],
    errors: ['10.96.0.0/11', '10.96.0.0/29'],
  },
  {
    rule: 'overlapping-ranges',
    field: /services\.cidrBlocks\[0\]$/,
    edit: range('services'),
    good: ['172.17.0.0/16'],
    errors: ['172.16.128.0/20', '172.16.0.0/12'],
  },
  {
    rule: 'address-in-cluster-range',
    field: /services\.cidrBlocks\[0\]$/,
    edit: range('services'),
    good: ['192.0.2.32/27'],
    errors: ['192.0.2.0/24', '192.0.2.16/28'],
  },
  {
    rule: 'invalid-replicas',
    field: /^spec\.replicas$/,
    edit: (b, replicas) => (b.controlPlane.spec.replicas = replicas),
    good: [3],
    errors: [0],
  },
  {
    rule: 'even-control-plane',
    field: /^spec\.replicas$/,
    edit: (b, etcd) => {
      b.controlPlane.spec.replicas = 2;
      controlPlaneSurge(b, 1);
      set(b.kubeadm, 'clusterConfiguration.etcd', etcd);
    },
    good: [{ external: { endpoints: ['https://etcd.example.com'], caFile: '/a', certFile: '/b', keyFile: '/c' } }],
    errors: [undefined],
  },
  {
    rule: 'too-few-hosts',
    field: /^spec\.replicas$/,
    edit: (b, replicas) => (b.pool.spec.replicas = replicas),
    good: [0, 2],
    errors: [3],
  },
  {
    rule: 'invalid-rollout',
    field: /rollingUpdate\.maxSurge$/,
    edit: (b, [replicas, surge]) => {
      b.controlPlane.spec.replicas = replicas;
      controlPlaneSurge(b, surge);
    },
    good: [
      [1, 1],
      [3, 0],
    ],
    errors: [
      [1, 0],
      [3, 2],
      [3, '25%'],
    ],
  },
  {
    rule: 'invalid-rollout',
    field: /rollingUpdate\.max/,
    edit: poolRollout,
    good: [{ maxSurge: '0%', maxUnavailable: '10%' }],
    errors: [{ maxSurge: '1' }, { maxSurge: 0 }, { maxSurge: 0, maxUnavailable: 'all' }],
  },
  {
    rule: 'no-spare-host',
    field: /rollingUpdate\.maxSurge$/,
    edit: poolRollout,
    good: [{ maxSurge: 1, maxUnavailable: 1 }],
    warnings: [{ maxSurge: 1 }, { maxSurge: '10%', maxUnavailable: '10%' }],
  },
  { rule: 'no-spare-host', field: /rollingUpdate\.maxSurge$/, edit: controlPlaneSurge, good: [0], warnings: [1] },
  {
    rule: 'invalid-version',
    field: /^spec\.version$/,
    edit: (b, version) => (b.controlPlane.spec.version = version),
    good: ['1.34.3', 'v1.34.3+fips.0'],
    errors: ['latest', 'v1.34'],
  },
  {
    rule: 'version-skew',
    field: /^spec\.template\.spec\.version$/,
    edit: (b, version) => (b.pool.spec.template.spec.version = version),
    good: ['v1.34.9'],
    errors: ['v1.35.0', 'v1.30.9'],
    warnings: ['v1.33.0', 'v1.31.0'],
  },
  {
    rule: 'invalid-selector',
    only: 'v1beta1',
    field: /clusterSelector/,
    edit: (b, selector) => (b.resourceSet.spec.clusterSelector = selector),
    good: [{ matchExpressions: [{ key: 'tier', operator: 'Exists' }] }],
    errors: [
      {},
      { matchLabels: { tier: 'a b' } },
      { matchExpressions: [{ key: 'tier', operator: 'Is' }] },
      { matchExpressions: [{ key: 'tier', operator: 'In' }] },
    ],
  },
  {
    rule: 'selector-misses-template',
    field: /^spec\.selector\.matchLabels\.rack$/,
    edit: (b, rack) => {
      b.pool.spec.selector.matchLabels.rack = 'r1';
      b.pool.spec.template.metadata.labels.rack = rack;
    },
    good: ['r1'],
    errors: ['r2', undefined],
  },
  {
    rule: 'invalid-machine-metadata',
    field: /^spec\.template\.metadata\.labels\.rack$/,
    edit: (b, rack) => (b.pool.spec.template.metadata.labels.rack = rack),
    good: ['r.1'],
    errors: ['r 1'],
  },
  {
    rule: 'invalid-naming-template',
    field: /machineNaming(Strategy)?\.template$/,
    edit: (b, template) => set(b.pool, ['spec.machineNamingStrategy', 'spec.machineNaming'], { template }),
    good: ['{{ .cluster.name }}-{{ .random }}'],
    errors: ['node', 'Node_{{ .random }}', '{{ .pool }}-{{ .random }}'],
  },
  {
    rule: 'invalid-health-check',
    field: /nodeStartupTimeout(Seconds)?$/,
    edit: (b, seconds) =>
      set(
        b.healthCheck,
        ['spec.nodeStartupTimeout', 'spec.checks.nodeStartupTimeoutSeconds'],
        b.isV1beta2 ? seconds : `${seconds}s`,
      ),
    good: [0, 30],
    errors: [29],
  },
  {
    rule: 'invalid-health-check',
    field: /maxUnhealthy$|unhealthyLessThanOrEqualTo$/,
    edit: (b, limit) =>
      set(b.healthCheck, ['spec.maxUnhealthy', 'spec.remediation.triggerIf.unhealthyLessThanOrEqualTo'], limit),
    good: ['40%', 2],
    errors: ['half'],
  },
  {
    rule: 'invalid-certificate-period',
    only: 'v1beta1',
    field: /certificatesExpiryDays$/,
    edit: (b, days) => set(b.controlPlane, 'spec.rolloutBefore.certificatesExpiryDays', days),
    good: [7, 358],
    errors: [6, 359, 365],
  },
  {
    rule: 'invalid-certificate-period',
    only: 'v1beta2',
    field: /certificateValidityPeriodDays$/,
    edit: (b, days) => {
      set(b.kubeadm, 'clusterConfiguration.certificateValidityPeriodDays', days);
      set(b.kubeadm, 'clusterConfiguration.caCertificateValidityPeriodDays', 730);
    },
    good: [730],
    errors: [731],
  },
  {
    rule: 'conflicting-settings',
    field: /files\[0\]\.contentFrom$/,
    edit: (b, content) =>
      (b.poolKubeadm.files = [{ path: '/a', content, contentFrom: { secret: { name: 'a', key: 'a' } } }]),
    good: [undefined],
    errors: ['text'],
  },
  {
    rule: 'conflicting-settings',
    only: 'v1beta2',
    field: /joinConfiguration\.timeouts/,
    edit: (b, join) =>
      Object.entries({ init: 300, join }).forEach(([step, seconds]) =>
        set(b.kubeadm, `${step}Configuration.timeouts.controlPlaneComponentHealthCheckSeconds`, seconds),
      ),
    good: [300],
    errors: [200, undefined],
  },
  {
    rule: 'duplicate-file',
    field: /files\[1\]\.path$/,
    edit: (b, path) => (b.poolKubeadm.files = ['/a', path].map((each) => ({ path: each, content: 'x' }))),
    good: ['/A'],
    errors: ['/a'],
  },
  {
    rule: 'damaged-file',
    field: /files\[0\]\.content$/,
    edit: (b, file) => (b.poolKubeadm.files = [{ path: '/a', ...file }]),
    good: [{ content: '\n\ta\n  b é' }, { content: ' YQ==', encoding: 'base64' }],
    errors: [{ content: '\x1b[31ma\n' }, { content: '\n  a\n  b\n' }],
  },
  {
    rule: 'flag-limit',
    only: 'v1beta1',
    field: /kubeletExtraArgs\.root-dir$/,
    edit: (b, length) => workerFlags(b, { 'root-dir': '/'.padEnd(length, 'é') }),
    good: [1024],
    errors: [1025],
  },
  {
    rule: 'flag-limit',
    beside: 'refused-flag',
    only: 'v1beta1',
    field: /kubeletExtraArgs$/,
    edit: (b, length) => workerFlags(b, Object.fromEntries(Array.from({ length }, (_, at) => [`example-${at}`, '']))),
    good: [99],
    errors: [100],
  },
  {
    rule: 'ignition-limits',
    field: /format$|ignition$/,
    edit: (b, settings) => Object.assign(b.poolKubeadm, settings),
    good: [{ format: 'cloud-config' }],
    warnings: [{ format: 'ignition' }],
    errors: [{ ignition: { containerLinuxConfig: { strict: true } } }],
  },
  {
    rule: 'invalid-image-tag',
    field: /dns\.imageTag$/,
    edit: (b, tag) => set(b.kubeadm, 'clusterConfiguration.dns.imageTag', tag),
    good: ['v1.12.1-fips'],
    errors: ['latest', 'v1.12.1+fips'],
  },
  {
    rule: 'invalid-certificate-name',
    field: /certSANs\[0\]$/,
    edit: (b, name) => set(b.kubeadm, 'clusterConfiguration.apiServer.certSANs', [name]),
    good: ['*.example.com', 'API.example.com', '2001:db8::1'],
    errors: ['https://example.com', 'example.com.'],
  },
  {
    rule: 'missing-provider-id',
    field: /kubeletExtraArgs(\.provider-id|\[0\])?$/,
    edit: (b, flags) => setFlags(b, b.poolKubeadm, JOIN, flags),
    good: [{ 'provider-id': '{{.ProviderID}}' }],
    errors: [{ v: '2' }, { 'provider-id': 'preprovisioned:////192.0.2.21' }],
  },
  {
    rule: 'missing-kube-vip-switch',
    beside: 'unchecked-version',
    field: /(pre|post)KubeadmCommands$/,
    edit: (b, [version, preKubeadmCommands, postKubeadmCommands]) => {
      versions(b, version);
      Object.assign(b.kubeadm, { preKubeadmCommands, postKubeadmCommands });
    },
    good: [
      ['v1.28.9'],
      [
        'v1.34.3',
        ["sed -i 's/admin.conf/super-admin.conf/' kube-vip.yaml"],
        ["sed -i 's/super-admin.conf/admin.conf/' kube-vip.yaml"],
      ],
    ],
    errors: [['v1.29.0', ['true']]],
    warnings: [['v1.34.3', ['switch super-admin.conf'], ['switch super-admin.conf']]],
  },
  {
    rule: 'own-kube-vip',
    field: /files\[\d\]\.path$/,
    edit: (b, name) => b.kubeadm.files.push({ path: `/etc/kubernetes/manifests/${name}.yaml`, content: 'x' }),
    good: ['haproxy'],
    errors: ['kube-vip'],
  },
  {
    rule: 'refused-flag',
    field: /apiServer\.extraArgs(\..+|\[0\])$/,
    edit: (b, [version, name]) => {
      versions(b, version);
      setFlags(b, b.kubeadm, API_SERVER, { [name]: '' });
    },
    good: [
      ['v1.32.0', 'cloud-provider'],
      ['v1.31.0', 'emulated-version'],
    ],
    errors: [
      ['v1.33.0', 'cloud-provider'],
      ['v1.30.0', 'emulated-version'],
      ['v1.34.0', '--profiling'],
    ],
  },
  {
    rule: 'refused-flag',
    field: /kubeletExtraArgs(\..+|\[1\])$/,
    edit: workerFlags,
    good: [{ 'cloud-provider': 'external' }],
    errors: [{ 'cloud-provider': 'aws' }, { 'container-runtime': 'remote' }, { 'a-flag-of-the-future': '9' }],
  },
  {
    rule: 'misspelt-flag',
    field: /kubeletExtraArgs(\..+|\[1\])$/,
    edit: workerFlags,
    good: [{ max_pods: '9' }],
    errors: [{ maxPods: '9' }, { 'node-label': 'a=b' }],
  },
  {
    rule: 'misspelt-flag',
    field: /kubeletExtraArgs(\..+|\[1\])$/,
    edit: (b, name) => {
      versions(b, 'v1.35.0');
      workerFlags(b, { [name]: '9' });
    },
    good: ['max-pods'],
    warnings: ['max-pod'],
  },
  {
    rule: 'refused-gate',
    field: /kubeletExtraArgs(\.feature-gates|\[1\])$/,
    edit: (b, gates) => workerFlags(b, { 'feature-gates': gates }),
    good: ['SidecarContainers=true', 'SidecarContainers=false,SidecarContainers=true', 'AllAlpha=1,'],
    errors: ['SidecarContainers=false', 'TTLAfterFinished=true', 'NodeSwap', 'NodeSwap=yes', 'kube:NodeSwap=true'],
  },
  {
    rule: 'harmful-flag',
    field: /apiServer\.extraArgs(\..+|\[0\])$/,
    edit: (b, modes) => setFlags(b, b.kubeadm, API_SERVER, { 'authorization-mode': modes }),
    good: ['Node,RBAC'],
    warnings: ['RBAC'],
  },
  {
    rule: 'shared-placeholder',
    field: /apiServer\.extraArgs(\..+|\[0\])$/,
    edit: (b, address) => setFlags(b, b.kubeadm, API_SERVER, { 'advertise-address': address }),
    good: ['$(HOST_IP)'],
    errors: ['{{ ds.meta_data.local_ipv4 }}', '{{ .ProviderID }}'],
  },
  {
    rule: 'misfit-range',
    field: /controllerManager\.extraArgs(\..+|\[0\])$/,
    edit: (b, flags) => setFlags(b, b.kubeadm, 'clusterConfiguration.controllerManager.extraArgs', flags),
    good: [
      { 'node-cidr-mask-size': '25' },
      { 'node-cidr-mask-size': '12', 'allocate-node-cidrs': 'false' },
      { 'cluster-cidr': '172.16.0.0/16' },
    ],
    errors: [{ 'node-cidr-mask-size': '12' }, { 'node-cidr-mask-size-ipv6': '64' }],
    warnings: [{ 'cluster-cidr': '172.17.0.0/16' }, { 'service-cluster-ip-range': '10.96.0.0/16' }],
  },
  {
    rule: 'misfit-range',
    field: /kubeletExtraArgs(\.cluster-dns|\[1\])$/,
    edit: (b, address) => workerFlags(b, { 'cluster-dns': address }),
    good: ['10.96.0.10', '169.254.20.10'],
    warnings: ['172.20.0.10'],
  },
  {
    rule: 'misfit-range',
    field: /pods\.cidrBlocks\[0\]$/,
    edit: range('pods'),
    good: ['172.16.0.0/21'],
    warnings: ['172.16.0.0/22'],
  },
  {
    rule: 'unchecked-version',
    field: /^spec\.version$/,
    edit: (b, version) => {
      b.all.splice(0, Infinity, ...b.all.filter(({ kind }) => !/^Machine(Deployment|HealthCheck)$/.test(kind)));
      b.controlPlane.spec.version = version;
    },
    good: ['v1.30.0', 'v1.37.1'],
    warnings: ['v1.28.9', 'v1.99.0'],
  },
  {
    rule: 'script-not-executable',
    field: /files\[\d\]\.permissions$/,
    edit: (b, permissions) => {
      b.kubeadm.files.push({ path: '/opt/a.sh', content: 'true', permissions });
      b.kubeadm.preKubeadmCommands.push('/opt/a.sh');
    },
    good: ['0700', '755', '0511'],
    errors: [undefined, '0644', '600'],
  },
  {
    rule: 'refused-node-label',
    field: /kubeletExtraArgs(\.node-labels|\[1\])$/,
    edit: (b, labels) => workerFlags(b, { 'node-labels': labels }),
    good: ['a=,topology.kubernetes.io/zone=z,node.kubernetes.io/pool=p', 'gpu'],
    errors: ['a=b,node-role.kubernetes.io/gpu=', 'a=b c'],
  },
  {
    rule: 'invalid-taint',
    field: /nodeRegistration\.taints\[0\]\.(key|value|effect)$/,
    edit: (b, taint) =>
      (b.poolKubeadm.joinConfiguration.nodeRegistration.taints = [{ key: 'gpu', effect: 'NoSchedule', ...taint }]),
    good: [{ key: 'example.com/gpu', value: '' }, { value: '{{ v1.local_hostname }}' }, { effect: 'NoExecute' }],
    errors: [{ key: 'gpu=true' }, { value: 'a b' }, { effect: 'noschedule' }],
  },
  {
    rule: 'unmounted-file',
    field: /apiServer\.extraArgs(\..+|\[0\])$/,
    edit: (b, file) => {
      setFlags(b, b.kubeadm, API_SERVER, { 'audit-policy-file': file });
      b.kubeadm.clusterConfiguration.apiServer.extraVolumes = [{ name: 'a', hostPath: '/srv', mountPath: '/audit/' }];
      b.kubeadm.preKubeadmCommands.push('/opt/write-policy.sh');
    },
    good: ['/audit/policy.yaml', '/etc/kubernetes/pki/policy.yaml'],
    errors: ['/audit-policy.yaml', '/srv/policy.yaml'],
  },
  {
    rule: 'stray-template',
    field: /preKubeadmCommands\[0\]$/,
    edit: (b, command) => (b.poolKubeadm.preKubeadmCommands = [command]),
    good: ['echo {{ .ProviderID }} ${HOME}'],
    errors: ["ctr ls --format '{{.Name}}'", 'echo ${#disks[@]}', 'find . -printf {%s}'],
  },
  {
    rule: 'stray-template',
    field: /users\[0\]\.gecos$/,
    edit: (b, gecos) => (b.poolKubeadm.users = [{ name: 'ops', gecos }]),
    good: ['Rack {4}'],
    errors: ['Rack {{ rack }}'],
  },
  {
    rule: 'unquoted-text',
    field: /files\[0\]\.(path|owner|permissions)$/,
    edit: (b, file) => (b.poolKubeadm.files = [{ path: '/etc/a', content: 'a', ...file }]),
    good: [{ path: '/etc/rack 4#a:b' }, { path: '"/etc/a #4"' }, { owner: '0:0' }, { owner: '1000:1000' }],
    errors: [
      { path: '/a #4' },
      { path: '/a: b' },
      { path: '/a ' },
      { path: '/a\nb' },
      { owner: '1000:0' },
      { permissions: "0'" },
    ],
  },
  {
    rule: 'unquoted-text',
    field: /users\[0\]\./,
    edit: (b, user) => (b.poolKubeadm.users = [{ name: 'ops', ...user }]),
    good: [
      {
        sudo: 'ALL=(ALL) NOPASSWD:ALL',
        groups: 'wheel, adm',
        sshAuthorizedKeys: ['ssh-ed25519 AAAA ops@example.com\n'],
      },
      { sudo: 'false', groups: '[wheel, adm]' },
    ],
    errors: [
      { sudo: 'ALL=(ALL) NOPASSWD: ALL' },
      { name: 'no' },
      { gecos: '2001-12-14T21:59:43Z' },
      { sshAuthorizedKeys: ['ssh-ed25519 AAAA ops: laptop'] },
    ],
  },
  {
    rule: 'unquoted-text',
    field: /mounts\[0\]\[1\]$/,
    edit: (b, text) => (b.poolKubeadm.mounts = [['LABEL=data', text]]),
    good: ['/data', 'defaults,noatime', '0'],
    errors: ['-', '010', '*'],
  },
  {
    rule: 'unquoted-text',
    field: /kubeletExtraArgs/,
    edit: (b, value) => workerFlags(b, { 'system-reserved': value }),
    good: ['cpu=500m,memory=1Gi', '"cpu=500m, memory=1Gi"', 'cpu=1 '],
    errors: ['cpu=500m, memory=1Gi', ' cpu=1', "cpu='1", 'cpu=1\n'],
  },
  {
    rule: 'missing-move-label',
    field: /^metadata\.labels\[/,
    edit: (b, labels) => (b.workers.metadata.labels = labels),
    good: [{ [MOVE]: 'true' }],
    warnings: [undefined],
  },
  {
    rule: 'missing-move-label',
    field: /^metadata\.labels\[/,
    edit: (b, isUsed) => b.all.push({ ...secret('', {}), metadata: { name: isUsed ? sshKey(b) : 'registry' } }),
    good: [false],
    warnings: [true],
  },
  {
    rule: 'plain-text-secret',
    field: /^(data|stringData)\.token$/,
    edit: (b, body) => b.all.push(secret('registry', body)),
    good: [encrypted('token'), {}],
    errors: [{ data: { token: 'eA==' } }, { stringData: { token: 'x' } }],
  },
  {
    rule: 'plain-text-secret',
    field: /files\[0\]\.content$/,
    edit: (b, file) => (b.poolKubeadm.files = [{ path: '/a', ...file }]),
    good: [
      { content: KEY.replace('PRIVATE', 'PUBLIC') },
      { content: 'http://example.com:3128/a@b https://me:$TOKEN@example.com' },
    ],
    errors: [
      { content: 'HTTPS_PROXY=http://me:word@proxy.example.com:3128' },
      { content: KEY },
      { content: btoa(KEY), encoding: 'base64' },
    ],
  },
];
