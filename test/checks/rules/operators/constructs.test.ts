import { ApiObject, type Chart } from 'cdk8s';
import {
  Checks,
  ExistingCluster,
  FleetApp,
  InstallerPermissions,
  OlmRelease,
  OperatorCatalog,
  type OperatorExtensionProps,
} from '../../../../src';
import {
  bundleOf,
  catalogFile,
  type CatalogOptions,
  crd,
  findingsOf,
  newChart,
  newExtension,
  WEBHOOK,
} from '../../../support/operators';

type Props = Partial<OperatorExtensionProps>;
/** The props of one extension, or else what to put in a chart. */
type Case = Props | ((chart: Chart) => unknown);

function found(each: Case) {
  if (typeof each !== 'function') return findingsOf(each);
  const chart = newChart();
  each(chart);
  return Checks.of(chart).run();
}

const bundle = bundleOf();
const [v110, v120] = ['1.1.0', '1.2.0'].map((version) => bundleOf({ version }));
const admin = { packageName: 'widgets', version: '>=0.0.0', permissions: InstallerPermissions.clusterAdmin() };
const [ocp417, ocp418, ocp421] = ['4.17', '4.18', '4.21'].map((version) => OlmRelease.openShift(version));
const olm18 = OlmRelease.upstream('1.8.0');

const catalog = (options?: CatalogOptions) => OperatorCatalog.fromName('own', { contents: catalogFile(options) });
const listed = (props: Props, options?: CatalogOptions) => ({ ...admin, catalog: catalog(options), ...props });
const allowing = (...rules: [string, string, ...string[]][]) => ({
  bundle: bundleOf({
    rules: rules.map(([group, resource, ...verbs]) => ({ apiGroups: [group], resources: [resource], verbs })),
  }),
});
const holding = (apiVersion: string, kind: string, more = {}) => ({
  bundle: bundleOf({ manifests: [{ apiVersion, kind, metadata: { name: 'one' }, ...more }] }),
});

const RBAC = 'rbac.authorization.k8s.io';
const twoChannels = { channels: { stable: ['1.0.0'], next: ['2.0.0'] } };
const dependent = { properties: { '1.2.0': [{ type: 'olm.package.required', value: { packageName: 'bolts' } }] } };
const ownOnly = {
  properties: {
    '1.2.0': [{ type: 'olm.csv.metadata', value: { installModes: [{ type: 'OwnNamespace', supported: true }] } }],
  },
};
const hooked = bundleOf({ spec: { webhookdefinitions: [WEBHOOK] } });
const narrow = bundleOf({ modes: ['OwnNamespace'] });
const stricter = {
  bundle: bundleOf({ version: '1.1.0', manifests: [crd({ type: 'object', required: ['size'] })] }),
  upgradesFrom: [bundle],
};
const monitored = holding('monitoring.coreos.com/v1', 'ServiceMonitor');
const crdRef = (name: string) => ({ apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', name });
const derivedRules = newExtension({ bundle })
  .explainPermissions()
  .map(({ rule }) => rule);
const given = (rules: typeof derivedRules) => ({ bundle, permissions: InstallerPermissions.fromRules(rules) });

const shared = (props: Props) => ({ ...props, installNamespace: 'default' });
const aggregating = holding(`${RBAC}/v1`, 'ClusterRole', { aggregationRule: {} });
const besidePod = (namespace: string) => (chart: Chart) => [
  newExtension(allowing(['', 'secrets', 'get']), chart),
  new ApiObject(chart, 'shell', {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'shell', namespace },
    spec: { containers: [{ name: 'shell', image: 'example.com/shell:1' }] },
  }),
];
const permissions = [
  { serviceAccountName: 'widgets', rules: [{ apiGroups: [''], resources: ['secrets'], verbs: ['get'] }] },
];
const local = bundleOf({ modes: ['AllNamespaces', 'OwnNamespace'], spec: { install: { spec: { permissions } } } });
const withFile = (path: string, text: string) => ({ olm: ocp421, bundle: bundleOf({ files: { [path]: text } }) });
const publishedFor = (range: string) =>
  withFile(
    'metadata/annotations.yaml',
    `annotations:\n  operators.operatorframework.io.bundle.package.v1: widgets\n  com.redhat.openshift.versions: ${range}`,
  );
const upTo = (last: string) =>
  withFile('metadata/properties.yaml', `properties: [{type: olm.maxOpenShiftVersion, value: ${last}}]`);
const needing = (minKubeVersion: string) => ({ olm: ocp421, bundle: bundleOf({ spec: { minKubeVersion } }) });
const binding = (name: string, namespace: string) =>
  holding(`${RBAC}/v1`, 'ClusterRoleBinding', { subjects: [{ kind: 'ServiceAccount', name, namespace }] });
const converting = (namespace: string) => {
  const conversion = { strategy: 'Webhook', webhook: { clientConfig: { service: { name: 'hook', namespace } } } };
  const service = { apiVersion: 'v1', kind: 'Service', metadata: { name: 'hook' } };
  return { bundle: bundleOf({ manifests: [crd(undefined, { conversion }), service] }) };
};

const beside = (other: Props) => (chart: Chart) => [
  newExtension({ bundle }, chart),
  newExtension(other, chart, 'other'),
];
const assuming = (name: string, props: Props) => (chart: Chart) =>
  Checks.of(newExtension(props, chart)).assumeExists(crdRef(name));
const withAccount = (name: string) => (chart: Chart) => [
  newExtension({ bundle }, chart),
  new ApiObject(chart, 'mine', { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name, namespace: 'ops' } }),
];
const twoCatalogs =
  (priority: number, props: Props = {}) =>
  (chart: Chart) => {
    const shared = { olm: olm18, image: 'example.com/catalog:v1', contents: catalogFile() };
    new OperatorCatalog(chart, 'a', { ...shared, labels: { tier: 'gold' } });
    new OperatorCatalog(chart, 'b', { ...shared, priority });
    newExtension({ ...admin, ...props }, chart);
  };

test.each<[rule: string, says: string, wrong: Case, nearMiss: Case]>([
  [
    'unsupported-prop',
    'a second channel. Leave it out, or move to OpenShift 4.18',
    { ...admin, olm: ocp417, channels: ['a', 'b'] },
    { ...admin, olm: ocp417, channels: ['a'] },
  ],
  [
    'olm-feature-unavailable',
    'OLM 1.10.0 with the experimental manifest',
    { bundle, watchNamespace: 'apps' },
    { bundle: narrow, watchNamespace: 'ops', olm: olm18 },
  ],
  [
    'installer-account-ignored',
    'limit nothing',
    { ...given([]), olm: OlmRelease.upstream('1.11.0') },
    { ...admin, olm: OlmRelease.upstream('1.11.0') },
  ],
  ['bundle-mismatch', 'belongs to widgets', { bundle, packageName: 'gears' }, { bundle, packageName: 'widgets' }],
  ['bundle-mismatch', 'leaves out 1.0.0', { bundle, version: '2.x' }, { ...admin, bundle, version: '1.x' }],
  ['unknown-package', 'Did you mean widgets?', listed({ packageName: 'widgest' }), listed({})],
  [
    'unknown-channel',
    'Did you mean stable?',
    listed({ channels: ['stabel'], version: '9' }),
    listed({ channels: ['stable'] }),
  ],
  ['no-matching-version', '1.2.0, 1.1.0 or 1.0.0', listed({ version: '1.3' }), listed({ version: '1.2' })],
  [
    'no-matching-version',
    'Use the channel next',
    listed({ version: '2', channels: ['stable'] }, twoChannels),
    listed({ version: '2' }, twoChannels),
  ],
  [
    'deprecated-operator',
    'the package widgets: "Too old."',
    listed({}, { deprecated: [{ schema: 'olm.package' }] }),
    listed({}, { deprecated: [{ schema: 'olm.channel', name: 'stable' }] }),
  ],
  [
    'deprecated-operator',
    'the bundle widgets.v1.0.0',
    listed({ bundle, version: undefined }, { deprecated: [{ schema: 'olm.bundle', name: 'widgets.v1.0.0' }] }),
    listed({}, { deprecated: [{ schema: 'olm.bundle', name: 'widgets.v1.0.0' }] }),
  ],
  [
    'missing-upgrade-edge',
    'set version to "1.1.0 || 1.2.0"',
    { catalog: catalog(), bundle: v120, upgradesFrom: [bundle] },
    { catalog: catalog(), bundle: v120, upgradesFrom: [bundle, v110], version: '1.1.0 || 1.2.0' },
  ],
  [
    'missing-upgrade-edge',
    'set selfCertified',
    { catalog: catalog(), bundle, upgradesFrom: [v110] },
    { catalog: catalog(), bundle, upgradesFrom: [v110], selfCertified: true },
  ],
  ['ambiguous-catalog', 'a and b offer widgets', twoCatalogs(0), twoCatalogs(1)],
  ['ambiguous-catalog', 'same priority, 0', twoCatalogs(0), twoCatalogs(0, { catalogLabels: { tier: 'gold' } })],
  ['bundle-refused', 'or move to OpenShift 4.21', { bundle: hooked, olm: ocp418 }, { bundle: hooked, olm: ocp421 }],
  [
    'bundle-refused',
    'Install this operator without OLM v1',
    { bundle: hooked, olm: ocp418, catalog: catalog() },
    { bundle, olm: ocp418, catalog: catalog() },
  ],
  [
    'bundle-refused',
    'the package bolts. Use 1.1.0, the newest',
    listed({}, dependent),
    listed({ version: '<1.2' }, dependent),
  ],
  [
    'unsupported-install-mode',
    'Set watchNamespace to the install namespace.',
    { bundle: narrow, olm: olm18, watchNamespace: 'apps' },
    { bundle: narrow, olm: olm18, watchNamespace: 'ops' },
  ],
  [
    'unsupported-install-mode',
    'Move to OpenShift 4.19 with TechPreviewNoUpgrade (preview: true)',
    listed({ olm: ocp418 }, ownOnly),
    listed({ olm: ocp418, version: '1.1' }, ownOnly),
  ],
  ['unsafe-crd-upgrade', 'v1 spec: now requires size', stricter, { ...stricter, crdUpgradeSafety: false }],
  [
    'object-owned-twice',
    'CustomResourceDefinition widgets.example.com',
    beside({ bundle: bundleOf({ packageName: 'gears' }) }),
    beside({ bundle: bundleOf({ packageName: 'gears', manifests: [] }) }),
  ],
  ['object-owned-twice', 'widgets also installs', beside({ bundle }), { bundle }],
  [
    'bundle-object-exists',
    'an account of its own named widgets',
    { bundle, serviceAccountName: 'widgets' },
    { bundle, serviceAccountName: 'widgets-olm' },
  ],
  ['bundle-object-exists', 'also comes from operators/mine', withAccount('widgets'), withAccount('mine')],
  [
    'bundle-object-exists',
    'widgets.example.com',
    assuming('widgets.example.com', { bundle }),
    assuming('gears.example.com', { bundle }),
  ],
  ['bundle-needs-crd', 'servicemonitors.monitoring.coreos.com', monitored, { ...monitored, olm: ocp418 }],
  ['bundle-needs-crd', 'assumeExists', monitored, assuming('servicemonitors.monitoring.coreos.com', monitored)],
  ['range-outgrows-rbac', '"1.x" lets OLM', { bundle, version: '1.x' }, { bundle, version: '=1.0.0' }],
  ['operator-is-cluster-admin', '"* *.*"', shared(allowing(['*', '*', '*'])), shared(allowing(['apps', '*', '*']))],
  ['operator-is-cluster-admin', 'cannot be undone', shared(allowing(['*', '*', '*'])), allowing(['*', '*', '*'])],
  [
    'operator-is-cluster-admin',
    'bind clusterroles',
    shared(allowing([RBAC, 'clusterroles', 'bind'], [RBAC, 'clusterrolebindings', 'create'])),
    shared(allowing([RBAC, 'clusterroles', 'create'], [RBAC, 'clusterrolebindings', 'create'])),
  ],
  ['installer-can-escalate', 'The installer of widgets.v1.0.0 can give', shared(aggregating), aggregating],
  [
    'installer-reads-all-secrets',
    'list secrets',
    shared(holding('v1', 'Secret')),
    shared(holding('example.com/v1', 'Secret')),
  ],
  ['installer-reads-all-secrets', 'also holds Pod ops/shell', besidePod('ops'), besidePod('apps')],
  ['installer-reads-all-secrets', 'Set watchNamespace', { bundle: local, olm: olm18 }, { bundle: local }],
  [
    'installer-reads-all-secrets',
    'only because',
    { bundle: local, olm: olm18 },
    { bundle: local, olm: olm18, watchNamespace: 'ops' },
  ],
  [
    'olm-feature-unavailable',
    'cannot be undone',
    { ...admin, olm: ocp421, watchNamespace: 'a' },
    { ...admin, olm: ocp421 },
  ],
  ['unsupported-install-mode', 'cannot be undone', { bundle: narrow, olm: ocp421 }, { bundle, olm: ocp421 }],
  ['bundle-not-for-cluster', 'OpenShift v4.14-v4.18', publishedFor('v4.14-v4.18'), publishedFor('v4.14-v4.21')],
  ['bundle-not-for-cluster', 'OpenShift =v4.20', publishedFor('=v4.20'), publishedFor('v4.19,v4.20')],
  ['bundle-not-for-cluster', 'OpenShift 4.30', publishedFor('4.30'), { ...publishedFor('4.30'), olm: olm18 }],
  ['bundle-not-for-cluster', 'OpenShift >=4.22', publishedFor("'>=4.22'"), publishedFor('v4.9')],
  ['bundle-not-for-cluster', 'olm.maxOpenShiftVersion 4.20', upTo('4.20'), upTo('4.21')],
  ['bundle-not-for-cluster', 'the cluster runs 1.34', needing('1.35.0-0'), needing('1.34.2')],
  [
    'bundle-not-for-namespace',
    'Set installNamespace to home. An installed',
    binding('widgets', 'home'),
    binding('widgets', 'ops'),
  ],
  ['bundle-not-for-namespace', 'ServiceAccount widgets', binding('widgets', 'home'), binding('prometheus', 'home')],
  ['bundle-not-for-namespace', 'widgets.example.com names the Service hook', converting('home'), converting('ops')],
  [
    'bundle-file-skipped',
    'more.yaml: it holds no object',
    withFile('manifests/more.yaml', ''),
    withFile('manifests/.keep', ''),
  ],
  [
    'bundle-file-skipped',
    'dependencies.yaml:2: not valid',
    withFile('metadata/dependencies.yaml', 'a: b\n  c: d'),
    withFile('metadata/README', 'a: b\n  c: d'),
  ],
  [
    'installer-lacks-permission',
    'needs to list serviceaccounts and watch serviceaccounts',
    given(derivedRules.slice(1)),
    given(derivedRules),
  ],
])('%s says %j', (rule, says, wrong, nearMiss) => {
  const findings = found(wrong);
  expect(findings.map((finding) => finding.rule)).toEqual([rule]);
  expect(`${findings[0].message} ${findings[0].fix}`).toContain(says);
  expect(found(nearMiss)).toEqual([]);
});

test('olm-release-conflict fires where an extension contradicts its cluster', () => {
  const [differing, alike, agreeing] = [ocp421, OlmRelease.openShift('4.19'), ocp418].map((olm) =>
    Checks.of(newExtension({ bundle, olm }, new ExistingCluster(new FleetApp(), 'ocp', { olm: ocp418 }))).run(),
  );
  expect(differing).toMatchObject([{ rule: 'olm-release-conflict', severity: 'error' }]);
  expect(alike).toMatchObject([{ rule: 'olm-release-conflict', severity: 'warning' }]);
  expect(agreeing).toEqual([]);
});

test('one operator on two clusters collides with nothing', () => {
  const app = new FleetApp();
  for (const name of ['a', 'b']) newExtension({ bundle }, new ExistingCluster(app, name, {}));
  expect(Checks.of(app).run()).toEqual([]);
});

test('an extension that names only its package stops the synthesis', () => {
  expect(found({ ...admin, version: undefined })).toMatchObject([{ rule: 'floating-version', severity: 'error' }]);
});
