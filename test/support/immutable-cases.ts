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
      const before = { ...object, metadata: { name: 'subject' } };
      const after = copyOf(before);
      edit(after);
      return { name: `${object.kind}'s ${what}`, before, after, refused: edits === refused };
    }),
  );
}

const claim = { devices: { requests: [{ name: 'gpu', exactly: { deviceClassName: 'gpu.example.com' } }] } };
const relabel = (o: any) => (o.metadata.labels = { team: 'a' });
const pod = { metadata: { labels: { a: '1', b: '1' } }, spec: { containers: [{ name: 'a', image: 'a' }] } };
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
        ...(kind === 'StatefulSet' && { service: (o: any) => (o.spec.serviceName = 'other') }),
      },
      { image: newImage },
    ),
  ),
  ...cases(
    { apiVersion: 'batch/v1', kind: 'Job', spec: { template: { spec: { ...pod.spec, restartPolicy: 'Never' } } } },
    { image: newImage },
    { parallelism: (o) => (o.spec.parallelism = 2) },
  ),
  ...cases(
    { apiVersion: 'storage.k8s.io/v1', kind: 'StorageClass', provisioner: 'example.com/a' },
    { provisioner: (o) => (o.provisioner = 'example.com/b'), parameters: (o) => (o.parameters = { a: 'b' }) },
    { expansion: (o) => (o.allowVolumeExpansion = true) },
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
