import { bothVersions, objectsOfType, type Row } from './row';

const KONVOY = 'infrastructure.cluster.konvoy.d2iq.io';
const machineTemplate = objectsOfType(`${KONVOY}/v1alpha1`, 'PreprovisionedMachineTemplate', 'template.spec.');
const machine = objectsOfType(`${KONVOY}/v1alpha1`, 'PreprovisionedMachine');
const inventory = objectsOfType(`${KONVOY}/v1alpha1`, 'PreprovisionedInventory');
const [cluster1, cluster2] = bothVersions('cluster.x-k8s.io', 'Cluster');
const [plane1, plane2] = bothVersions('controlplane.cluster.x-k8s.io', 'KubeadmControlPlane');
const [pool1, pool2] = bothVersions('cluster.x-k8s.io', 'MachineDeployment');
const [health1, health2] = bothVersions('cluster.x-k8s.io', 'MachineHealthCheck');
const [set1, set2] = bothVersions('addons.cluster.x-k8s.io', 'ClusterResourceSet');

const ref1 = { apiVersion: 'example.com/v1', kind: 'A', name: 'b', namespace: 'default' };
const ref2 = { apiGroup: 'example.com', kind: 'A', name: 'b' };
const hostsIn = (namespace?: string, own?: string) =>
  machineTemplate({ inventoryRef: { name: 'hosts', namespace } }, { name: 'a', namespace: own });

const timeouts1 = { nodeDeletionTimeout: '10s', nodeDrainTimeout: '1m', nodeVolumeDetachTimeout: '2m' };
const timeouts2 = { nodeDeletionTimeoutSeconds: 10, nodeDrainTimeoutSeconds: 60, nodeVolumeDetachTimeoutSeconds: 120 };
const after = '2030-01-01T00:00:00Z';
const naming = { template: '{{ .random }}' };
const surge = (maxSurge: number, more = {}) => ({ type: 'RollingUpdate', rollingUpdate: { maxSurge, ...more } });

const CLUSTER = 'cluster.x-k8s.io/cluster-name';
const POOL = 'cluster.x-k8s.io/deployment-name';
const labelled = (selector?: object, machines?: object) => ({
  clusterName: 'prod',
  'selector.matchLabels': selector,
  'template.metadata.labels': machines,
});

export const CLUSTER_API: Row[] = [
  [
    "an inventory in the template's namespace",
    '53ccc488',
    hostsIn(),
    hostsIn('default'),
    hostsIn(undefined, 'clusters'),
    hostsIn('clusters', 'clusters'),
    machineTemplate({ inventoryRef: { name: 'hosts', fieldPath: 'a', resourceVersion: '1', uid: 'b' } }),
    machineTemplate({ inventoryRef: { name: 'hosts', apiVersion: 1 } }),
  ],
  ['an inventory in another namespace', 'eb9756ca', hostsIn('clusters'), hostsIn('clusters', 'other')],
  ['an inventory in default, from another namespace', 'ac36db0b', hostsIn('default', 'clusters')],
  [
    'an inventory with its type',
    '3b96ebc1',
    machineTemplate({ inventoryRef: ref1 }),
    machineTemplate({ inventoryRef: { ...ref1, apiVersion: 'example.com/v2' } }),
    machineTemplate({ inventoryRef: ref2 }),
  ],
  ['overrides, whose reference stays whole', '7437383b', machineTemplate({ overrideRef: ref1 })],
  ["a machine's inventory", '73968db0', machine({ inventoryRef: ref1 }), machine({ inventoryRef: ref2 })],
  [
    "an inventory's key, in the core group",
    'f0dee7cd',
    inventory({ 'sshConfig.privateKeyRef': { apiVersion: 'v1', name: 'key', namespace: 'default' } }),
    inventory({ 'sshConfig.privateKeyRef': { apiGroup: '', name: 'key' } }),
  ],

  [
    "a Cluster's references and defaults",
    'fcfcf1cf',
    cluster1({
      controlPlaneRef: ref1,
      infrastructureRef: ref1,
      paused: false,
      controlPlaneEndpoint: { host: '', port: 0 },
    }),
    cluster2({ controlPlaneRef: ref2, infrastructureRef: ref2 }),
  ],
  [
    'a Cluster without its defaults',
    'd86a7a93',
    cluster1({ paused: true, controlPlaneEndpoint: { host: '192.0.2.10', port: 6443 } }),
  ],

  [
    "a control plane's version and defaults",
    '44b184df',
    plane1({ version: 'v1.34.3' }),
    plane1({ version: '1.34.3', replicas: 1, rolloutStrategy: surge(1), 'kubeadmConfigSpec.format': 'cloud-config' }),
    plane2({ version: '1.34.3', replicas: 1, 'rollout.strategy': surge(1) }),
  ],
  [
    "a control plane's moved fields",
    'ae12dd16',
    plane1({
      replicas: 3,
      machineNamingStrategy: naming,
      machineTemplate: { infrastructureRef: ref1, readinessGates: [{ conditionType: 'A' }], ...timeouts1 },
      remediationStrategy: { maxRetry: 2, minHealthyPeriod: '1h', retryPeriod: '5m' },
      rolloutAfter: after,
      rolloutBefore: { certificatesExpiryDays: 21 },
      rolloutStrategy: surge(0),
      'kubeadmConfigSpec.clusterConfiguration.apiServer.extraArgs': { v: '2' },
    }),
    plane2({
      replicas: 3,
      machineNaming: naming,
      'machineTemplate.spec': {
        infrastructureRef: ref2,
        readinessGates: [{ conditionType: 'A' }],
        deletion: timeouts2,
      },
      remediation: { maxRetry: 2, minHealthyPeriodSeconds: 3600, retryPeriodSeconds: 300 },
      rollout: { after, before: { certificatesExpiryDays: 21 }, strategy: surge(0) },
      'kubeadmConfigSpec.clusterConfiguration.apiServer.extraArgs': [{ name: 'v', value: '2' }],
    }),
  ],
  ['an empty version', '8c95d26b', plane1({ version: '' })],

  [
    "a pool's version and defaults",
    '2f5fb7b3',
    pool1({ 'template.spec.version': 'v1.34.3' }),
    pool1({
      'template.spec.version': '1.34.3',
      minReadySeconds: 0,
      paused: false,
      progressDeadlineSeconds: 600,
      replicas: 1,
      revisionHistoryLimit: 1,
      strategy: surge(1, { maxUnavailable: 0 }),
    }),
    pool2({
      'template.spec': { version: 'v1.34.3', minReadySeconds: 0 },
      'rollout.strategy': surge(1, { maxUnavailable: 0 }),
    }),
  ],
  [
    "a pool's moved fields",
    'cfda5aaf',
    pool1({
      paused: true,
      replicas: 0,
      rolloutAfter: after,
      strategy: { ...surge(0, { maxUnavailable: 1, deletePolicy: 'Oldest' }), remediation: { maxInFlight: 2 } },
      machineNamingStrategy: naming,
      minReadySeconds: 30,
      'template.spec': { bootstrap: { configRef: ref1 }, infrastructureRef: ref1, ...timeouts1 },
    }),
    pool2({
      paused: true,
      replicas: 0,
      rollout: { after, strategy: surge(0, { maxUnavailable: 1 }) },
      'deletion.order': 'Oldest',
      remediation: { maxInFlight: 2 },
      machineNaming: naming,
      'template.spec': {
        bootstrap: { configRef: ref2 },
        infrastructureRef: ref2,
        minReadySeconds: 30,
        deletion: timeouts2,
      },
    }),
  ],
  [
    'the labels that the webhook adds',
    '15e08f22',
    pool1(labelled()),
    pool1(labelled({ [CLUSTER]: 'prod', [POOL]: 'a' }, { [CLUSTER]: 'prod', [POOL]: 'a' })),
    pool2(labelled(undefined, { [CLUSTER]: 'prod', [POOL]: 'a' })),
  ],
  [
    'those labels with other values',
    '42ed41cc',
    pool1(labelled({ [CLUSTER]: 'edge', [POOL]: 'b' }, { [CLUSTER]: 'edge', [POOL]: 'b' })),
  ],
  ["the pool's label in the selector only", '97bec7d2', pool1(labelled({ [POOL]: 'a' }))],
  [
    'those labels without a cluster name',
    '5f147770',
    pool1({ ...labelled({ [POOL]: 'a' }, { [POOL]: 'a' }), clusterName: undefined }),
  ],
  ["the cluster's label in a health check's selector", '9798088a', health1(labelled({ [CLUSTER]: 'prod' }))],

  [
    "a health check's defaults",
    '25329d66',
    health1({ clusterName: 'edge' }),
    health1({ clusterName: 'edge', maxUnhealthy: '100%', nodeStartupTimeout: '10m0s' }),
    health2({ clusterName: 'edge', 'checks.nodeStartupTimeoutSeconds': 600 }),
  ],
  [
    "a health check's moved fields",
    '201bb8f4',
    health1({
      nodeStartupTimeout: '20m',
      unhealthyConditions: [{ type: 'Ready', status: 'False', timeout: '5m' }],
      remediationTemplate: ref1,
      unhealthyRange: '[1-2]',
      maxUnhealthy: '40%',
    }),
    health2({
      checks: {
        nodeStartupTimeoutSeconds: 1200,
        unhealthyNodeConditions: [{ type: 'Ready', status: 'False', timeoutSeconds: 300 }],
      },
      remediation: { templateRef: ref2, triggerIf: { unhealthyInRange: '[1-2]', unhealthyLessThanOrEqualTo: '40%' } },
    }),
  ],

  [
    "a resource set's default",
    'c0bd632c',
    set1({ resources: [{ name: 'a' }] }),
    set2({ resources: [{ name: 'a' }], strategy: 'ApplyOnce' }),
  ],
  ['a resource set that reconciles', '9eb11993', set1({ strategy: 'Reconcile' })],
];
