import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApiObject, App, Chart, Testing } from 'cdk8s';
import {
  Checks,
  ExistingCluster,
  FleetApp,
  InstallerPermissions,
  OlmRelease,
  OperatorCatalog,
  OperatorExtension,
  type OperatorExtensionProps,
} from '../../src';
import { collectManifests } from '../../src/core/collect';
import { pruneAllowed } from '../../src/core/notes';
import { bundleOf, crd, findingsOf, newChart, newExtension } from '../support/operators';
import { scratchFolder } from '../support/scratch';

const admin = { packageName: 'widgets', permissions: InstallerPermissions.clusterAdmin() };
const objectsOf = (props: Partial<OperatorExtensionProps>) =>
  Testing.synth(Chart.of(newExtension({ version: '1.0.0', ...props })));
const extensionOf = (props: Partial<OperatorExtensionProps>) =>
  newExtension({ ...admin, ...props }).clusterExtension.toJson();
const everyField = { version: '1.x', channels: ['stable'], selfCertified: true, crdUpgradeSafety: false };

test('v1alpha1 gets every field of its spec', () => {
  expect(extensionOf({ ...everyField, olm: OlmRelease.openShift('4.17') })).toEqual({
    apiVersion: 'olm.operatorframework.io/v1alpha1',
    kind: 'ClusterExtension',
    metadata: { name: 'widgets' },
    spec: {
      installNamespace: 'ops',
      serviceAccount: { name: 'widgets-installer' },
      packageName: 'widgets',
      version: '1.x',
      channel: 'stable',
      upgradeConstraintPolicy: 'Ignore',
      preflight: { crdUpgradeSafety: { disabled: true } },
    },
  });
});

test('v1 gets the same, and selects catalogs', () => {
  const catalog = OperatorCatalog.fromName('own');
  expect(
    extensionOf({ ...everyField, catalog, catalogLabels: { tier: 'gold' }, serviceAccountName: 'olm' }).spec,
  ).toEqual({
    namespace: 'ops',
    serviceAccount: { name: 'olm' },
    source: {
      sourceType: 'Catalog',
      catalog: {
        packageName: 'widgets',
        version: '1.x',
        channels: ['stable'],
        upgradeConstraintPolicy: 'SelfCertified',
        selector: { matchLabels: { tier: 'gold', 'olm.operatorframework.io/metadata.name': 'own' } },
      },
    },
    install: { preflight: { crdUpgradeSafety: { enforcement: 'None' } } },
  });
});

test('the watched namespace goes where the release reads it', () => {
  const inline = { watchNamespace: 'apps', deploymentConfig: { nodeSelector: { infra: '' } } };
  expect(extensionOf({ ...inline, olm: OlmRelease.upstream('1.8.0') }).spec.config).toEqual({
    configType: 'Inline',
    inline,
  });
  const { metadata, spec } = extensionOf({
    watchNamespace: 'apps',
    olm: OlmRelease.openShift('4.20', { preview: true }),
  });
  expect([metadata.annotations, spec.config]).toEqual([
    { 'olm.operatorframework.io/watch-namespace': 'apps' },
    undefined,
  ]);
});

test('cluster-admin is a binding under a name of its own', () => {
  const [namespace, account, binding, extension] = objectsOf(admin);
  expect([namespace.metadata, account.metadata]).toEqual([
    { name: 'ops' },
    { name: 'widgets-installer', namespace: 'ops' },
  ]);
  expect(binding).toMatchObject({
    metadata: { name: 'widgets-installer-cluster-admin' },
    roleRef: { name: 'cluster-admin' },
    subjects: [{ kind: 'ServiceAccount', ...account.metadata }],
  });
  expect(extension.kind).toBe('ClusterExtension');
});

test('given rules are kept as they are, with the one on finalizers added', () => {
  const [wide, local] = ['list', 'create'].map((verb) => ({
    apiGroups: ['apps'],
    resources: ['deployments'],
    verbs: [verb],
  }));
  const permissions = InstallerPermissions.fromRules([wide, { nonResourceUrls: ['/metrics'], verbs: ['get'] }], {
    namespaceRules: [local],
  });
  const [clusterRole, , role] = newExtension({ packageName: 'widgets', permissions }).rbac.map((each) => each.toJson());
  expect(clusterRole.rules).toEqual([
    wide,
    { nonResourceURLs: ['/metrics'], verbs: ['get'] },
    {
      apiGroups: ['olm.operatorframework.io'],
      resources: ['clusterextensions/finalizers'],
      resourceNames: ['widgets'],
      verbs: ['update'],
    },
  ]);
  expect(role).toMatchObject({ kind: 'Role', metadata: { namespace: 'ops' }, rules: [local] });
});

test('an existing account and namespace leave only the extension', () => {
  const permissions = InstallerPermissions.existingServiceAccount('mine');
  const objects = objectsOf({ packageName: 'widgets', permissions, createNamespace: false });
  expect(objects.map(({ spec }) => spec.serviceAccount)).toEqual([{ name: 'mine' }]);
});

test('OLM 1.11 gets no account', () => {
  const [namespace, extension] = objectsOf({ bundle: bundleOf(), olm: OlmRelease.upstream('1.11.0') });
  expect([namespace.kind, extension.spec]).toEqual([
    'Namespace',
    { namespace: 'ops', source: { sourceType: 'Catalog', catalog: { packageName: 'widgets', version: '1.0.0' } } },
  ]);
});

test('a release, a package and permissions are never guessed', () => {
  expect(() => newExtension({ ...admin, olm: undefined })).toThrow('operators/widgets: the OLM release of the cluster');
  expect(() => newExtension({ ...admin, packageName: undefined })).toThrow('operators/widgets: say what to install');
  expect(() => newExtension({ packageName: 'widgets' })).toThrow(
    'operators/widgets: OLM 1.10.0 installs with an account',
  );
});

test.each([App, FleetApp])('it works with no chart above it (%#)', (Root) => {
  const outdir = scratchFolder();
  const app = new Root({ outdir });
  new OperatorExtension(app, 'widgets', {
    ...admin,
    version: '1.x',
    olm: OlmRelease.upstream('1.10.0'),
    installNamespace: 'ops',
  });
  app.synth();
  const files = (readdirSync(outdir, { recursive: true }) as string[]).filter((file) => file.endsWith('.yaml'));
  expect(files.map((file) => readFileSync(join(outdir, file), 'utf8')).join('')).toContain('kind: ClusterExtension');
});

test("clusters give their release, and share one bundle's CRDs", () => {
  const [app, bundle] = [new FleetApp(), bundleOf()];
  const versions = ['4.17', '4.18'].map((version, index) => {
    const cluster = new ExistingCluster(app, `ocp${index}`, { olm: OlmRelease.openShift(version) });
    return new OperatorExtension(cluster, 'widgets', { installNamespace: 'ops', bundle }).clusterExtension.apiVersion;
  });
  expect(versions).toEqual(['olm.operatorframework.io/v1alpha1', 'olm.operatorframework.io/v1']);
  const [first, second] = collectManifests(app).provided.filter(({ kind }) => kind === 'CustomResourceDefinition');
  expect(first.json).toBe(second.json);
});

test("the bundle's CRDs check custom resources", () => {
  const chart = newChart();
  newExtension(
    { bundle: bundleOf({ manifests: [crd({ type: 'object', properties: { size: { type: 'integer' } } })] }) },
    chart,
  );
  new ApiObject(chart, 'one', {
    apiVersion: 'example.com/v1',
    kind: 'Widget',
    metadata: { name: 'one', namespace: 'ops' },
    spec: { size: 'big' },
  });
  expect(Checks.of(chart).run()).toMatchObject([{ object: { kind: 'Widget' }, field: 'spec.size' }]);
});

test('allowPrune reaches its objects', () => {
  const allowed = [true, undefined].map((allowPrune) =>
    pruneAllowed.of(newExtension({ ...admin, allowPrune }).clusterExtension),
  );
  expect(allowed).toEqual([true, undefined]);
});

test.each([
  [{ bundle: 'bundles/widgets' }, 'bundle must be'],
  [{ catalog: 'in-house' }, 'catalog must be'],
  [{ installNamespace: undefined }, 'installNamespace must'],
  [{ permissions: 'cluster-admin' }, 'permissions must be'],
  [{ upgradesFrom: ['1.0.0'] }, 'upgradesFrom[0] must be a bundle'],
  [{ upgradesFrom: {} }, 'upgradesFrom must be a list'],
])('in a program whose types are not checked, %j is named', (props: object, message) => {
  expect(() => newExtension({ ...admin, ...props })).toThrow(`operators/widgets: ${message}`);
});

test("text in place of a release is not passed over for the cluster's", () => {
  const cluster = new ExistingCluster(new FleetApp(), 'ocp', {
    kubernetesVersion: '1.31.4',
    olm: OlmRelease.openShift('4.18'),
  });
  expect(() => newExtension({ ...admin, olm: '4.17' as never }, cluster)).toThrow("OlmRelease.openShift('4.18')");
});

test("OLM v0's channel is not dropped without a word", () => {
  const extension = newExtension({ ...admin, version: '1.x', channel: 'stable' } as object);
  expect(Checks.of(extension).run()).toMatchObject([{ rule: 'unknown-prop', fix: 'Did you mean channels?' }]);
});

test("a mount needs a volume of its own or of the bundle's", () => {
  const volumeMounts = [{ name: 'ca', mountPath: '/ca' }];
  const rulesFor = (deploymentConfig: object) =>
    findingsOf({ bundle: bundleOf(), deploymentConfig }).map(({ rule }) => rule);
  expect(rulesFor({ volumeMounts })).toContain('invalid-deployment-config');
  expect(rulesFor({ volumeMounts, volumes: [{ name: 'ca', emptyDir: {} }] })).not.toContain(
    'invalid-deployment-config',
  );
});
