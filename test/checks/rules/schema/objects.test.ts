import { ApiObject, App, Chart } from 'cdk8s';
import { Checks } from '../../../../src';
import { found, object, RBAC, widget, widgetCrd } from './samples';

const map = (metadata: object, body = {}) => object('v1', 'ConfigMap', { metadata, ...body });
const secret = (type: string, stringData: object) => object('v1', 'Secret', { type, stringData });
const role = (kind: string, rule: object) => object(RBAC, kind, { rules: [{ verbs: ['get'], ...rule }] });
const owner = (name: string, controller: boolean) => ({ apiVersion: 'v1', kind: 'Pod', name, uid: name, controller });
const health = (version: string) => object(`cluster.x-k8s.io/${version}`, 'Cluster', { spec: { paused: true } });
const aggregate = (operator: string) =>
  object(RBAC, 'ClusterRole', {
    aggregationRule: { clusterRoleSelectors: [{ matchExpressions: [{ key: 'a', operator }] }] },
  });
const binding = (kind: string, roleKind: string) =>
  object(RBAC, kind, { roleRef: { kind: roleKind, name: 'a' }, subjects: [{ kind: 'User', name: 'a' }] });
const account = (kind: string) => ({
  ...binding(kind, 'ClusterRole'),
  subjects: [{ kind: 'ServiceAccount', name: 'a' }],
});
const taintRule = (key: string) =>
  object('resource.k8s.io/v1alpha3', 'DeviceTaintRule', { spec: { taint: { key, effect: 'NoSchedule' } } });
const claimTemplate = (labels: object) =>
  object('resource.k8s.io/v1', 'ResourceClaimTemplate', { spec: { metadata: { labels }, spec: {} } });
const MIB = 1024 * 1024;

test.each<[string, object, object]>([
  ['incomplete-object', { replicas: 3 }, map({})],
  ['incomplete-object apiversion', { apiversion: 'v1', kind: 'Node', metadata: { name: 'a' } }, object('v1', 'Node')],
  ['incomplete-object metadata.name', map({ name: undefined }), map({ name: undefined, generateName: 'a-' })],
  ['unknown-field metadata.nmae', map({ name: undefined, nmae: 'a' }), map({})],
  [
    'unknown-kind kind',
    object('cluster.x-k8s.io/v1beta1', 'Clustr'),
    object('cluster.x-k8s.io/v1beta1', 'ClusterClass'),
  ],
  ['unknown-kind apiVersion', object('v1', 'Deployment'), object('example.com/v1', 'Deployment')],
  ['unknown-kind apiVersion', object('cluster.x-k8.io/v1beta1', 'Cluster'), object('postgresql.cnpg.io/v1', 'Cluster')],
  ['unknown-version apiVersion', health('v1beta9'), health('v1beta2')],
  ['warning unknown-version apiVersion', health('v1alpha4'), health('v1beta1')],
  ['unknown-version apiVersion', object(`${RBAC}beta1`, 'Role'), object(RBAC, 'Role')],
  ['invalid-name metadata.name', map({ name: 'system:a' }), object(RBAC, 'Role', { metadata: { name: 'system:a' } })],
  ['invalid-name metadata.name', object('v1', 'Namespace', { metadata: { name: 'a.b' } }), map({ name: 'a.b' })],
  ['invalid-name metadata.namespace', map({ namespace: 'a'.repeat(64) }), map({ namespace: 'a'.repeat(63) })],
  [
    'invalid-label metadata.labels.a',
    map({ labels: { a: 'b c' } }),
    map({ labels: { a: '', 'example.com/B': 'c_d' } }),
  ],
  ['wrong-type metadata.labels.a', map({ labels: { a: 1 } }), map({ labels: { a: '1' } })],
  [
    'invalid-annotation metadata.annotations.a/b/c',
    map({ annotations: { 'a/b/c': '' } }),
    map({ annotations: { 'Example.com/b': 'any text' } }),
  ],
  [
    'invalid-annotation metadata.annotations',
    map({ annotations: { a: 'é'.repeat(MIB / 8) } }),
    map({ annotations: { a: 'e'.repeat(MIB / 4 - 1) } }),
  ],
  [
    'invalid-finalizer metadata.finalizers[0]',
    map({ finalizers: ['keep'] }),
    object('example.com/v1', 'Widget', { metadata: { finalizers: ['keep'] } }),
  ],
  [
    'invalid-owner metadata.ownerReferences[1].controller',
    map({ ownerReferences: [owner('a', true), owner('b', true)] }),
    map({ ownerReferences: [owner('a', true), owner('b', false)] }),
  ],
  ['duplicate-object metadata.name', [map({}), map({ namespace: 'default' })], [map({}), map({ namespace: 'b' })]],
  ['duplicate-object metadata.name', [health('v1beta1'), health('v1beta2')], [health('v1beta1'), map({})]],
  [
    'warning ignored-namespace metadata.namespace',
    object(RBAC, 'ClusterRole', { metadata: { namespace: 'a' } }),
    object(RBAC, 'Role', { metadata: { namespace: 'a' } }),
  ],
  [
    'warning ignored-namespace metadata.namespace',
    [widgetCrd({ type: 'string' }, { scope: 'Cluster' }), { ...widget('a'), metadata: { name: 'a', namespace: 'a' } }],
    [widgetCrd({ type: 'string' }), { ...widget('a'), metadata: { name: 'a', namespace: 'a' } }],
  ],
  [
    'invalid-policy-rule rules[0].apiGroups',
    role('Role', { resources: ['pods'] }),
    role('Role', { apiGroups: [''], resources: ['pods'] }),
  ],
  [
    'invalid-policy-rule rules[0].nonResourceURLs',
    role('Role', { nonResourceURLs: ['/a'] }),
    role('ClusterRole', { nonResourceURLs: ['/a'] }),
  ],
  [
    'unknown-field rules[0].apiGroup',
    role('Role', { apiGroup: [''], resources: ['pods'] }),
    role('Role', { apiGroups: ['*'], resources: ['*'] }),
  ],
  [
    'invalid-aggregation aggregationRule.clusterRoleSelectors[0].matchExpressions[0].values',
    aggregate('In'),
    aggregate('Exists'),
  ],
  ['invalid-binding roleRef.kind', binding('ClusterRoleBinding', 'Role'), binding('RoleBinding', 'Role')],
  ['invalid-binding subjects[0].namespace', account('ClusterRoleBinding'), account('RoleBinding')],
  ['invalid-data-key data.a/b', map({}, { data: { 'a/b': '' } }), map({}, { data: { '.a_B-c': '' } })],
  [
    'invalid-data-key binaryData.a',
    map({}, { data: { a: '' }, binaryData: { a: '' } }),
    object('v1', 'Secret', { data: { a: '' }, stringData: { a: '' } }),
  ],
  [
    'data-too-large data',
    map({}, { data: { a: 'a'.repeat(MIB), b: 'b' } }),
    object('v1', 'Secret', { data: { a: Buffer.alloc(MIB).toString('base64') } }),
  ],
  [
    'incomplete-secret type',
    secret('kubernetes.io/tls', { 'tls.crt': 'a' }),
    secret('kubernetes.io/basic-auth', { username: 'a' }),
  ],
  [
    'incomplete-secret stringData[".dockercfg"]',
    secret('kubernetes.io/dockercfg', { '.dockercfg': '{' }),
    secret('kubernetes.io/dockercfg', { '.dockercfg': '{}' }),
  ],
  ['invalid-device-name spec.taint.key', taintRule('a b'), taintRule('example.com/a')],
  ['invalid-label spec.metadata.labels.a', claimTemplate({ a: 'b c' }), claimTemplate({ a: 'b' })],
])('%s (%#)', (finding, wrong, nearMiss) => {
  expect(found(wrong)).toEqual([finding]);
  expect(found(nearMiss)).toEqual([]);
});

test("a chart's namespace on a cluster-scoped object is no finding, and another namespace is", () => {
  const findings = (namespace?: string) => {
    const chart = new Chart(new App(), 'roles', { namespace: 'shop' });
    new ApiObject(chart, 'role', { apiVersion: RBAC, kind: 'ClusterRole', metadata: { namespace } });
    return Checks.of(chart).run();
  };
  expect([findings(), findings('other')]).toMatchObject([[], [{ rule: 'ignored-namespace' }]]);
});
