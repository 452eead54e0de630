import { bothVersions, objectsOfType, type Row } from './row';

const [v1beta1, v1beta2] = bothVersions('bootstrap.cluster.x-k8s.io', 'KubeadmConfigTemplate', 'template.spec.');

const API_TIMEOUT = 'clusterConfiguration.apiServer.timeoutForControlPlane';
const INIT_TIMEOUT = 'initConfiguration.timeouts.controlPlaneComponentHealthCheckSeconds';
const JOIN_TIMEOUT = 'joinConfiguration.timeouts.controlPlaneComponentHealthCheckSeconds';
const KUBELET = 'joinConfiguration.nodeRegistration.kubeletExtraArgs';
const INIT_PULL = 'initConfiguration.nodeRegistration.imagePullPolicy';
const JOIN_PULL = 'joinConfiguration.nodeRegistration.imagePullPolicy';

const both = (fields: Record<string, unknown>) => [v1beta1(fields), v1beta2(fields)];
const discovery = (timeout: unknown) => v1beta1({ 'joinConfiguration.discovery.timeout': timeout });
const flags = (field: string) => [
  v1beta1({ [field]: { a: '', v: '2' } }),
  v1beta2({
    [field]: [
      { name: 'v', value: '2' },
      { name: 'a', value: '' },
    ],
  }),
];
const inVersion = (version: string) =>
  objectsOfType(
    `bootstrap.cluster.x-k8s.io/${version}`,
    'KubeadmConfigTemplate',
    'template.spec.',
  )({ [API_TIMEOUT]: '1m', [INIT_TIMEOUT]: 5, [JOIN_TIMEOUT]: 60, [KUBELET]: [{ name: 'v', value: '2' }] });

export const KUBEADM: Row[] = [
  ['other versions are read like v1beta1', '3c6f3b31', ...['v1beta1', 'v1alpha3', 'v1alpha4', 'v9'].map(inVersion)],
  [
    'defaults',
    'a8aaaa97',
    ...both({ verbosity: 2 }),
    ...both({ verbosity: 2, format: 'cloud-config', [INIT_PULL]: 'IfNotPresent', [JOIN_PULL]: 'IfNotPresent' }),
    v1beta2({ verbosity: 2, [KUBELET]: [] }),
  ],
  [
    'other values than the defaults',
    '19ce50a5',
    ...both({ format: 'ignition', [INIT_PULL]: 'Always', [JOIN_PULL]: 'Never' }),
  ],
  ['empty strings in place of the defaults', 'e7797f18', ...both({ format: '', [INIT_PULL]: '', [JOIN_PULL]: '' })],
  [
    'files and commands',
    'c9b50afd',
    ...both({ preKubeadmCommands: ['b', 'a'], files: [{ path: '/etc/motd', content: 'hello\n' }] }),
  ],
  ['no taints', '58d490be', ...both({ 'joinConfiguration.nodeRegistration.taints': [] })],
  [
    'a taint',
    '49627f71',
    ...both({ 'joinConfiguration.nodeRegistration.taints': [{ key: 'a', effect: 'NoSchedule' }] }),
  ],
  ['API server flags', '5416584f', ...flags('clusterConfiguration.apiServer.extraArgs')],
  ['controller manager flags', '1cf0d66c', ...flags('clusterConfiguration.controllerManager.extraArgs')],
  ['scheduler flags', '5175b275', ...flags('clusterConfiguration.scheduler.extraArgs')],
  ['etcd flags', 'b1b82f7c', ...flags('clusterConfiguration.etcd.local.extraArgs')],
  ['kubelet flags at init', 'db9fccea', ...flags('initConfiguration.nodeRegistration.kubeletExtraArgs')],
  ['kubelet flags at join', '16243437', ...flags(KUBELET), v1beta2({ [KUBELET]: { a: '', v: '2' } })],
  ['a list of flags in v1beta1 stays a list', '33154728', v1beta1({ [KUBELET]: [{ name: 'v', value: '2' }] })],
  [
    'items that are no flags',
    'edc3e6dc',
    v1beta2({ [KUBELET]: [null, 'a', { value: 'b' }, { name: 1, value: 'c' }, { name: 'v', value: '2' }] }),
  ],
  ['a list without any flag', 'db24fb5c', v1beta2({ [KUBELET]: ['a'] })],
  [
    'the control plane timeout',
    '3b169752',
    v1beta1({ [API_TIMEOUT]: '4m' }),
    v1beta2({ [INIT_TIMEOUT]: 240 }),
    v1beta2({ [INIT_TIMEOUT]: 240, [JOIN_TIMEOUT]: 240 }),
  ],
  ['another control plane timeout at join', '76a60fe3', v1beta2({ [INIT_TIMEOUT]: 240, [JOIN_TIMEOUT]: 300 })],
  ['a control plane timeout at join only', '9abfdc2a', v1beta2({ [JOIN_TIMEOUT]: 240 })],
  [
    "v1beta2's fields in v1beta1 stay in place",
    '1875420b',
    v1beta1({ [API_TIMEOUT]: '4m', [INIT_TIMEOUT]: 60, [JOIN_TIMEOUT]: 240 }),
  ],
  ['a duration as text in v1beta2 stays text', 'b297c2a3', v1beta2({ [API_TIMEOUT]: '4m' })],
  [
    'the discovery timeout',
    '4149574b',
    ...['1h30m', '1h30m0s', '90m', '1.5h', '+5400s', '5400000ms', 5400].map(discovery),
    v1beta2({ 'joinConfiguration.timeouts.tlsBootstrapSeconds': 5400 }),
    v1beta2({ 'joinConfiguration.timeouts.tlsBootstrapSeconds': 5400, 'joinConfiguration.discovery': null }),
    v1beta2({ 'joinConfiguration.timeouts.tlsBootstrapSeconds': 5400, 'joinConfiguration.discovery': 'a' }),
  ],
  [
    'a moved field joins those that are there',
    '61673089',
    v1beta1({ 'joinConfiguration.discovery': { timeout: '1m', file: { kubeConfigPath: '/a' } } }),
    v1beta2({
      'joinConfiguration.discovery.file.kubeConfigPath': '/a',
      'joinConfiguration.timeouts.tlsBootstrapSeconds': 60,
    }),
  ],
  [
    'a timeout of zero',
    '516acf1e',
    discovery('0'),
    discovery('0s'),
    v1beta2({ 'joinConfiguration.timeouts.tlsBootstrapSeconds': 0 }),
  ],
  ['a negative timeout', '74ad355d', discovery('-1m')],
  ['parts of a second', 'd9539d96', discovery('.5s2ms3us4µs5ns')],
  ['a timeout that is no duration', 'acd01327', discovery('soon')],
  ['a timeout in a list', 'f5166806', discovery(['1m'])],
  [
    'the life of each token',
    '743e6848',
    v1beta1({ 'initConfiguration.bootstrapTokens': [{ ttl: '1h' }, { usages: ['signing'] }, { ttl: '24h0m0s' }] }),
    v1beta2({
      'initConfiguration.bootstrapTokens': [{ ttlSeconds: 3600 }, { usages: ['signing'] }, { ttlSeconds: 86400 }],
    }),
  ],
  [
    'nulls and text where objects belong',
    '77f8db3c',
    ...both({ initConfiguration: null, joinConfiguration: 'a' }),
    ...both({ 'initConfiguration.timeouts': null, joinConfiguration: 'a' }),
  ],
];
