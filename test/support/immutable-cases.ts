import { copyOf } from './plan';

/** An update, and whether the API server itself refuses it. */
export interface UpdateCase {
  readonly name: string;
  readonly before: any;
  readonly after: any;
  readonly refused: boolean;
}

function cases(object: any, refused: Record<string, (o: any) => unknown>, taken: typeof refused = {}): UpdateCase[] {
  return [refused, taken].flatMap((edits) =>
    Object.entries(edits).map(([what, edit]) => {
      const before = { metadata: { name: 'subject' }, ...object };
      const after = copyOf(before);
      edit(after);
      return { name: `${object.kind}'s ${what}`, before, after, refused: edits === refused };
    }),
  );
}

const claim = { devices: { requests: [{ name: 'gpu', exactly: { deviceClassName: 'gpu.example.com' } }] } };
const relabel = (o: any) => (o.metadata.labels = { team: 'a' });
const pod = { metadata: { labels: { a: '1', b: '1' } }, spec: { containers: [{ name: 'a', image: 'a' }] } };
const jobPod = { spec: { ...pod.spec, restartPolicy: 'Never' } };
const storage = { accessModes: ['ReadWriteOnce'], storageClassName: 'a' };
const newImage = (o: any) => (o.spec.template.spec.containers[0].image = 'b');

export const BUILT_IN_UPDATES: UpdateCase[] = [
  ...cases(
    { apiVersion: 'resource.k8s.io/v1', kind: 'ResourceClaim', spec: claim },
    { spec: (o) => (o.spec.devices.requests[0].exactly.count = 2) },
    { labels: relabel },
  ),
  ...cases(
    { apiVersion: 'resource.k8s.io/v1', kind: 'ResourceClaimTemplate', spec: { spec: claim } },
    {
      spec: (o) => (o.spec.spec.devices.requests[0].name = 'card'),
      "claims' labels": (o) => relabel({ metadata: (o.spec.metadata = {}) }),
    },
    { 'default count, with labels': (o) => (relabel(o), (o.spec.spec.devices.requests[0].exactly.count = 1)) },
  ),
  ...cases(
    { apiVersion: 'resource.k8s.io/v1', kind: 'DeviceClass', spec: {} },
    {},
    { selectors: (o) => (o.spec.selectors = [{ cel: { expression: 'true' } }]) },
  ),
  ...['ClusterRoleBinding', 'RoleBinding'].flatMap((kind) =>
    cases(
      {
        apiVersion: 'rbac.authorization.k8s.io/v1',
        kind,
        roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'view' },
      },
      { role: (o) => (o.roleRef.name = 'edit') },
      { subjects: (o) => (o.subjects = [{ kind: 'Group', name: 'auditors' }]) },
    ),
  ),
  ...cases(
    { apiVersion: 'v1', kind: 'Secret', stringData: { a: 'a' } },
    { type: (o) => (o.type = 'example.com/other') },
    { data: (o) => (o.stringData.a = 'b') },
  ),
  ...['ConfigMap', 'Secret'].flatMap((kind) =>
    cases(
      { apiVersion: 'v1', kind, immutable: true, data: { a: 'YQ==' } },
      { 'frozen data': (o) => (o.data.a = 'Yg=='), thaw: (o) => delete o.immutable },
      { labels: relabel },
    ),
  ),
  ...['DaemonSet', 'Deployment', 'StatefulSet'].flatMap((kind) =>
    cases(
      { apiVersion: 'apps/v1', kind, spec: { selector: { matchLabels: { a: '1' } }, template: pod } },
      {
        selector: (o) => (o.spec.selector.matchLabels.b = '1'),
        ...(kind === 'StatefulSet' && {
          service: (o: any) => (o.spec.serviceName = 'other'),
          'order of Pods': (o: any) => (o.spec.podManagementPolicy = 'Parallel'),
        }),
      },
      {
        image: newImage,
        ...(kind === 'StatefulSet' && { 'default order': (o: any) => (o.spec.podManagementPolicy = 'OrderedReady') }),
      },
    ),
  ),
  ...cases(
    { apiVersion: 'apps/v1', kind: 'ReplicaSet', spec: { selector: { matchLabels: { a: '1' } }, template: pod } },
    { selector: (o) => (o.spec.selector.matchLabels.b = '1') },
  ),
  ...cases(
    { apiVersion: 'batch/v1', kind: 'Job', spec: { completions: 1, template: jobPod } },
    {
      image: newImage,
      claims: (o) => (o.spec.template.spec.resourceClaims = [{ name: 'a', resourceClaimTemplateName: 'a' }]),
      nodes: (o) => (o.spec.template.spec.nodeSelector = { a: 'b' }),
      "Pods' labels": (o) => (o.spec.template.metadata = { labels: { a: 'b' } }),
      completions: (o) => (o.spec.completions = 2),
      mode: (o) => (o.spec.completionMode = 'Indexed'),
      manager: (o) => (o.spec.managedBy = 'example.com/queue'),
      'failure policy': (o) =>
        (o.spec.podFailurePolicy = { rules: [{ action: 'FailJob', onExitCodes: { operator: 'In', values: [1] } }] }),
    },
    {
      parallelism: (o) => (o.spec.parallelism = 2),
      retries: (o) => (o.spec.backoffLimit = 1),
      'default DNS policy': (o) => (o.spec.template.spec.dnsPolicy = 'ClusterFirst'),
    },
  ),
  ...cases(
    {
      apiVersion: 'batch/v1',
      kind: 'Job',
      spec: { suspend: true, completionMode: 'Indexed', completions: 1, parallelism: 1, template: jobPod },
    },
    {
      'indexes alone': (o) => (o.spec.completions = 2),
      'retries by index': (o) => (o.spec.backoffLimitPerIndex = 1),
      'success policy': (o) => (o.spec.successPolicy = { rules: [{ succeededCount: 1 }] }),
    },
    {
      size: (o) => (o.spec.completions = o.spec.parallelism = 2),
      'nodes while suspended': (o) => (o.spec.template.spec.nodeSelector = { a: 'b' }),
    },
  ),
  ...cases(
    {
      apiVersion: 'v1',
      kind: 'Pod',
      spec: { containers: [{ name: 'a', image: 'a', resources: { limits: { cpu: '1' } } }] },
    },
    {
      limits: (o) => (o.spec.containers[0].resources.limits.cpu = '2'),
      claims: (o) => (o.spec.resourceClaims = [{ name: 'a', resourceClaimName: 'a' }]),
      nodes: (o) => (o.spec.nodeSelector = { a: 'b' }),
    },
    {
      image: (o) => (o.spec.containers[0].image = 'b'),
      deadline: (o) => (o.spec.activeDeadlineSeconds = 60),
      tolerations: (o) => (o.spec.tolerations = [{ key: 'a', operator: 'Exists' }]),
      'spelling of an amount': (o) => (o.spec.containers[0].resources.limits.cpu = '1000m'),
    },
  ),
  ...cases(
    { apiVersion: 'v1', kind: 'Service', spec: { ports: [{ port: 80 }] } },
    { address: (o) => (o.spec.clusterIP = 'None') },
    { port: (o) => (o.spec.ports[0].port = 81), type: (o) => (o.spec.type = 'NodePort') },
  ),
  ...cases(
    { apiVersion: 'v1', kind: 'Service', spec: { clusterIP: 'None', ports: [{ port: 80 }] } },
    {},
    { 'address, left out': (o) => delete o.spec.clusterIP },
  ),
  ...cases(
    { apiVersion: 'v1', kind: 'Service', spec: { type: 'LoadBalancer', ports: [{ port: 80 }] } },
    { 'load balancer': (o) => (o.spec.loadBalancerClass = 'example.com/a') },
  ),
  ...cases(
    {
      apiVersion: 'v1',
      kind: 'PersistentVolumeClaim',
      spec: { ...storage, resources: { requests: { storage: '2Gi' } } },
    },
    {
      class: (o) => (o.spec.storageClassName = 'b'),
      access: (o) => (o.spec.accessModes = ['ReadWriteMany']),
      mode: (o) => (o.spec.volumeMode = 'Block'),
      'smaller size': (o) => (o.spec.resources.requests.storage = '1Gi'),
    },
    { 'default mode': (o) => (o.spec.volumeMode = 'Filesystem'), volume: (o) => (o.spec.volumeName = 'a') },
  ),
  ...cases(
    {
      apiVersion: 'v1',
      kind: 'PersistentVolume',
      spec: { ...storage, capacity: { storage: '1Gi' }, hostPath: { path: '/a' } },
    },
    { source: (o) => (o.spec.hostPath.path = '/b'), mode: (o) => (o.spec.volumeMode = 'Block') },
    { capacity: (o) => (o.spec.capacity.storage = '2Gi') },
  ),
  ...cases(
    { apiVersion: 'storage.k8s.io/v1', kind: 'StorageClass', provisioner: 'example.com/a' },
    {
      provisioner: (o) => (o.provisioner = 'example.com/b'),
      parameters: (o) => (o.parameters = { a: 'b' }),
      reclaiming: (o) => (o.reclaimPolicy = 'Retain'),
      binding: (o) => (o.volumeBindingMode = 'WaitForFirstConsumer'),
    },
    { expansion: (o) => (o.allowVolumeExpansion = true), 'default reclaiming': (o) => (o.reclaimPolicy = 'Delete') },
  ),
  ...cases(
    { apiVersion: 'storage.k8s.io/v1', kind: 'CSIDriver', spec: {} },
    { attaching: (o) => (o.spec.attachRequired = false), modes: (o) => (o.spec.volumeLifecycleModes = ['Ephemeral']) },
  ),
  ...cases(
    { apiVersion: 'scheduling.k8s.io/v1', kind: 'PriorityClass', value: 1 },
    { value: (o) => (o.value = 2), preemption: (o) => (o.preemptionPolicy = 'Never') },
  ),
  ...cases({ apiVersion: 'node.k8s.io/v1', kind: 'RuntimeClass', handler: 'a' }, { handler: (o) => (o.handler = 'b') }),
  ...cases(
    { apiVersion: 'networking.k8s.io/v1', kind: 'IngressClass', spec: { controller: 'example.com/a' } },
    { controller: (o) => (o.spec.controller = 'example.com/b') },
  ),
  ...cases(
    { apiVersion: 'v1', kind: 'ResourceQuota', spec: { hard: { pods: '100' } } },
    { scopes: (o) => (o.spec.scopes = ['BestEffort']) },
  ),
  ...cases(
    {
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: 'subjects.example.com' },
      spec: {
        group: 'example.com',
        scope: 'Cluster',
        names: { kind: 'Subject', plural: 'subjects' },
        versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }],
      },
    },
    { 'stored version': (o) => (o.spec.versions[0].name = 'v2') },
  ),
];

const extension = { kind: 'ClusterExtension', spec: { serviceAccount: { name: 'installer' } } };
const newAccount = (o: any) => (o.spec.serviceAccount.name = 'other');
const source = { sourceType: 'Catalog', catalog: { packageName: 'argocd', version: '0.6.0' } };
const v1 = {
  ...extension,
  apiVersion: 'olm.operatorframework.io/v1',
  spec: { ...extension.spec, namespace: 'a', source },
};
const frozenInV1 = {
  namespace: (o: any) => (o.spec.namespace = 'b'),
  account: newAccount,
  package: (o: any) => (o.spec.source.catalog.packageName = 'flux'),
};

/** By the release whose CRDs judge them. */
export const EXTENSION_UPDATES: Record<string, UpdateCase[]> = {
  v1alpha1: cases(
    {
      ...extension,
      apiVersion: 'olm.operatorframework.io/v1alpha1',
      spec: { ...extension.spec, installNamespace: 'a', packageName: 'argocd' },
    },
    { namespace: (o) => (o.spec.installNamespace = 'b'), account: newAccount },
    { package: (o) => (o.spec.packageName = 'flux') },
  ),
  'v1.10.0': cases(v1, frozenInV1, { version: (o) => (o.spec.source.catalog.version = '0.7.0') }),
  'v1.11.0': cases(v1, frozenInV1, { 'cleared account': (o) => delete o.spec.serviceAccount }),
};
