import { found, object, RBAC, schemaFindings } from './samples';

const KONVOY = 'infrastructure.cluster.konvoy.d2iq.io/v1alpha1';
const cluster = (spec: object, version = 'v1beta2') => object(`cluster.x-k8s.io/${version}`, 'Cluster', { spec });
const template = (spec: object) =>
  object('bootstrap.cluster.x-k8s.io/v1beta2', 'KubeadmConfigTemplate', { spec: { template: { spec } } });
const machine = (spec: object) => object(KONVOY, 'PreprovisionedMachine', { spec });
const flags = (...extraArgs: object[]) => template({ clusterConfiguration: { apiServer: { extraArgs } } });
const FLAGS = 'spec.template.spec.clusterConfiguration.apiServer.extraArgs';

test.each<[string, object, object]>([
  ['unknown-field spec.pasued', cluster({ pasued: true }), cluster({ paused: true })],
  [
    'unknown-field metadata.label',
    object('example.com/v1', 'Widget', { metadata: { label: {} } }),
    object('example.com/v1', 'Widget', { label: {} }),
  ],
  ['wrong-type spec.paused', cluster({ paused: 'true' }), cluster({ paused: false, topology: null })],
  [
    'missing-field spec.controlPlaneEndpoint.port',
    cluster({ controlPlaneEndpoint: { host: 'a', port: null } }, 'v1beta1'),
    cluster({ controlPlaneEndpoint: { host: 'a' } }),
  ],
  [
    'missing-field roleRef.name',
    object(RBAC, 'RoleBinding', { roleRef: { kind: 'Role', name: '' } }),
    object(RBAC, 'RoleBinding', { roleRef: { apiGroup: '', kind: 'Role', name: 'a' } }),
  ],
  ['invalid-value spec', cluster({ paused: null }), cluster({ paused: null }, 'v1beta1')],
  ['invalid-value spec.template.spec.format', template({ format: 'Ignition' }), template({ format: 'ignition' })],
  [
    'invalid-value spec.clusterNetwork.apiServerPort',
    cluster({ clusterNetwork: { apiServerPort: 65536 } }),
    cluster({ clusterNetwork: { apiServerPort: 65535 } }),
  ],
  [
    'invalid-value spec.clusterNetwork.serviceDomain',
    cluster({ clusterNetwork: { serviceDomain: 'a'.repeat(254) } }),
    cluster({ clusterNetwork: { serviceDomain: '𝔞'.repeat(253) } }),
  ],
  [
    'invalid-value spec.template.spec.verbosity',
    template({ verbosity: 2 ** 31 }),
    template({ verbosity: 2 ** 31 - 1 }),
  ],
  [
    'invalid-value data.a',
    object('v1', 'Secret', { data: { a: 'YQ' } }),
    object('v1', 'Secret', { data: { a: 'YQ==\n', b: null } }),
  ],
  [
    `duplicate-item ${FLAGS}[1]`,
    flags({ name: 'v', value: '1' }, { name: 'v', value: '1' }),
    flags({ name: 'v', value: '1' }, { name: 'w', value: '1' }),
  ],
  [`cel-rule ${FLAGS}`, flags({ name: 'v', value: '1' }, { name: 'v', value: '2' }), flags({ name: 'v', value: '' })],
  [
    'warning unknown-field spec.future',
    machine({ inventoryRef: {}, future: 1 }),
    machine({ inventoryRef: {}, overrideRef: {} }),
  ],
])('%s', (finding, wrong, nearMiss) => {
  expect(found(wrong)).toEqual([finding]);
  expect(found(nearMiss)).toEqual([]);
});

test('a misspelt required field is one error, even on a Preprovisioned kind', () => {
  expect(schemaFindings(machine({ inventoryref: {} }))).toMatchObject([
    { rule: 'unknown-field', severity: 'error', message: expect.stringContaining('Did you mean "inventoryRef"?') },
  ]);
});

test('a field at the wrong depth is one error that says where it belongs', () => {
  expect(schemaFindings(cluster({ controlPlaneEndpoint: { host: 'a' }, port: 6443 }, 'v1beta1'))).toMatchObject([
    { field: 'spec.port', fix: 'Move it to spec.controlPlaneEndpoint.port.' },
  ]);
});

test("a dump from the server passes, whatever its release's status holds", () => {
  const metadata = {
    creationTimestamp: '2030-01-31T12:00:00Z',
    generation: 2,
    managedFields: [{ manager: 'kubectl', fieldsV1: { 'f:spec': {} } }],
    resourceVersion: '7',
    uid: 'b2f7',
  };
  expect(found({ ...machine({ inventoryRef: {} }), metadata: { name: 'a', ...metadata }, status: { x: 1 } })).toEqual(
    [],
  );
});

test('a Secret passes when SOPS has encrypted it, and not when it only looks so', () => {
  const body = { type: 'kubernetes.io/dockerconfigjson', data: { '.dockerconfigjson': 'ENC[AES256_GCM,data:x]' } };
  expect(found(object('v1', 'Secret', { ...body, sops: { version: '3.9.0' } }))).toEqual([]);
  expect(found(object('v1', 'Secret', body))).toEqual(['invalid-value data[".dockerconfigjson"]']);
});

test("no finding shows a Secret's value", () => {
  const findings = schemaFindings([
    object('v1', 'Secret', { data: { a: 'hunter2!' }, stringData: { b: 20300131, c: ['hunter2'] } }),
    object('v1', 'Secret', { metadata: { name: 'b' }, stringData: 'hunter2' }),
  ]);
  expect(findings).toHaveLength(4);
  expect(JSON.stringify(findings)).not.toMatch(/hunter2|20300131/);
});

test('a fraction where a whole number belongs is called that', () => {
  expect(schemaFindings([cluster({ controlPlaneEndpoint: { host: 'a', port: 2.5 } })])).toMatchObject([
    { rule: 'wrong-type', message: 'It must be a whole number, but is a fraction.' },
  ]);
});
