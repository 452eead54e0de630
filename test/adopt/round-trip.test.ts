import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readRecord } from '../../src/trees/record';
import { Duration } from 'cdk8s';
import { ClusterApiVersion, ControlPlaneEndpoint, Plan } from '../../src';
import { readObjects } from '../../src/files/object-reader';
import { EXAMPLES, filesIn, objectsIn, programFolder } from '../support/examples';
import { bundleFolder } from '../support/operators';
import { hosts, newStack, objectsOf, stackWithEveryProp } from '../support/stack';
import { describeUpstream, upstream } from '../support/upstream';
import { adopted, bundleOf, changesBetween, synthesize, typeErrors, unguardedIn } from './adopted';
import { variedBundle } from './fleet-sample';
import { FLEET, FLUX_FLEET, named, ODD_OBJECTS, vendorCluster } from './samples';

const sorted = (objects: any[]) => objects.map((each) => JSON.stringify(each)).sort();

describeUpstream("the vendor's files", () => {
  const files = readdirSync(upstream('konvoy')).filter((name) => name.endsWith('.yaml'));

  test.each(files)('%s comes back with no change, and the summary names its Secrets', (name) => {
    const path = upstream('konvoy', name);
    const secrets = readObjects(path).filter(({ json }) => json.kind === 'Secret');
    const { dist, summary } = adopted(path);
    expect(Plan.between(path, dist).changes).toEqual([]);
    for (const { json } of secrets as any[]) expect(summary).toContain(`/${json.metadata.name}: its values`);
  });

  /** The published bundles say how long each body was. */
  function withBodies(name: string): string {
    const body = (_: string, length: string) => JSON.stringify('# line\n'.repeat(+length).slice(0, +length));
    const objects = readObjects(upstream('konvoy', name)).map(({ json }): any => json);
    const files = objects.flatMap(({ spec }) => spec?.kubeadmConfigSpec?.files ?? []);
    const policy = files.find(({ path }) => path.includes('audit-policy'));
    policy.content = `apiVersion: audit.k8s.io/v1\nkind: Policy\nrules:\n${'  - level: None\n'.repeat(300)}`;
    return bundleOf(JSON.parse(JSON.stringify(objects).replace(/"placeholder: (\d+) characters removed"/g, body)));
  }

  test('the NKP bundle is under 100 lines of constructs', () => {
    const { source, summary } = adopted(withBodies('nkp-2.17-bundle.yaml'));
    expect(summary).toContain('It has 20 objects: 20 through constructs');
    expect(source.split('\n').length).toBeLessThan(100);
  });

  test('the one with a virtual IP keeps its own script, and its mistake is named', () => {
    const { source, summary } = adopted(withBodies('nkp-2.17-bundle-virtual-ip.yaml'));
    expect(summary).toContain('It has 20 objects: 20 through constructs');
    expect(source).toContain('switchKubeconfig: false');
    expect(source.trimEnd().split('\n').length).toBeLessThan(100);
    expect(source.match(/(?<=suppress\(')[\w-]+/g)).toEqual(['virtual-ip-is-host']);
    expect(source).not.toContain('/spec/hosts');
  });

  test('thirty varied bundles are one short program, with each addon once', () => {
    const bundles = Array.from({ length: 30 }, (_, number) => variedBundle(number));
    const fleet = bundleOf(bundles.flat());
    const { folder, dist, source } = adopted(fleet);
    expect(changesBetween(fleet, dist)).toEqual([]);
    expect(source.split('\n').length).toBeLessThan(400);
    expect(source).not.toContain('files: undefined');
    expect(source.match(/\.addAddon\(/g)).toHaveLength(5);
    // Six ConfigMaps, of which two come in two versions.
    expect(Object.keys(filesIn(join(folder, 'addons'))).filter((path) => path.includes('/'))).toHaveLength(8);
  });

  test('an edit to a pool without its Cluster rolls that pool', () => {
    const { folder, source } = adopted(upstream('konvoy', 'dkp-blog-node-pool.yaml'));
    const edited = source.replace("'cloud-provider': ''", "'cloud-provider': '', 'max-pods': '200'");
    expect(changesBetween(upstream('konvoy', 'dkp-blog-node-pool.yaml'), synthesize(folder, edited))).toEqual([
      'rollout MachineDeployment example-preprovisioned-np',
    ]);
  });
});

test.each(EXAMPLES)('the output of the example %s comes back with no change', (name) => {
  const original = synthesize(programFolder(name));
  const { dist, summary } = adopted(original, '--olm', 'upstream-1.10.0');
  expect(changesBetween(original, dist)).toEqual([]);
  expect(objectsIn(dist)).toHaveLength(objectsIn(original).length);
  expect(summary).not.toMatch(/Suppressed|otherwise/);
});

test.each([
  [ClusterApiVersion.V1BETA1, {}],
  [ClusterApiVersion.V1BETA2, { certificateValidity: Duration.days(400) }],
])('a %s stack with every prop needs no patch but for order', (clusterApiVersion, own) => {
  const objects = objectsOf(stackWithEveryProp({ clusterApiVersion }, own));
  const { dist, source } = adopted(bundleOf(objects));
  expect(unguardedIn(dist)).toEqual(expect.arrayContaining(objects));
  expect(source).not.toMatch(/JsonPatch\.(add|remove|replace)|specHash|_v1/);
});

test('a stack of defaults is written as a person would write it', () => {
  const stack = newStack();
  stack.addWorkerPool('general', { hosts: hosts(21, 22, 23), spares: 1 });
  expect(adopted(bundleOf(objectsOf(stack))).source).toBe(
    `import { ControlPlaneEndpoint, FleetApp, Hosts, PreprovisionedClusterStack } from 'cdk8s-preprovisioned';

const app = new FleetApp();

const prod = new PreprovisionedClusterStack(app, 'prod', {
  kubernetesVersion: '1.34.3',
  endpoint: ControlPlaneEndpoint.virtualIp('192.0.2.10', { networkInterface: 'eth0' }),
  ssh: { user: 'konvoy' },
  controlPlane: { hosts: Hosts.of(['192.0.2.11', '192.0.2.12', '192.0.2.13']) },
});
prod.addWorkerPool('general', { hosts: Hosts.of(['192.0.2.21', '192.0.2.22', '192.0.2.23']), spares: 1 });

app.synth();
`,
  );
});

test.each([
  ['kubectl', 'Delivery.kubectl()'],
  ['Flux', FLUX_FLEET],
  ['Argo CD', "Delivery.argoCd({ repositoryUrl: 'https://git.example.com/f.git', path: 'a/b', autoSync: false })"],
  ['an Argo CD hub', "Delivery.argoCd({ repositoryUrl: 'https://git.example.com/f.git', hub: 'management' })"],
])('a fleet that %s delivers keeps every object, the delivery and its guards', (_, delivery) => {
  const original = synthesize(programFolder(), FLEET.replace('DELIVERY', delivery));
  const { dist, source, summary } = adopted(original);
  expect(sorted(objectsIn(dist))).toEqual(sorted(objectsIn(original)));
  expect(summary).not.toMatch(/Suppressed|otherwise/);
  expect(source).not.toContain('JsonPatch');
  for (const part of ['management: hub', 'selfManaged: true', 'InstallerPermissions.fromRules', 'new OperatorCatalog'])
    expect(source).toContain(part);
  expect(source).toContain('resourceClaimTemplateName: oneGpu.apiObject.name');
  const record = (folder: string) => readRecord(folder)!;
  expect(record(dist).targets).toEqual(record(original).targets);
  expect(record(dist).suppressions).toEqual(record(original).suppressions);
  expect(record(dist).enforced).toEqual([{ rule: 'version-skew' }]);
  expect(record(dist).provided).toEqual(record(original).provided);
});

describe('a dependency that was added by hand', () => {
  const program = (delivery: string) => `
    import { core_v1, Delivery, ExistingCluster, FleetApp } from 'cdk8s-preprovisioned';
    const app = new FleetApp({ delivery: Delivery.${delivery}({ repositoryUrl: 'https://git.example.com/f.git' }) });
    const site = new ExistingCluster(app, 'site', { namespace: 'default' });
    new core_v1.ConfigMap(site, 'late', {}).node.addDependency(new core_v1.ConfigMap(site, 'early', {}));
    app.synth();`;

  test("stays as Argo CD's wave", () => {
    const original = synthesize(programFolder(), program('argoCd'));
    expect(named(objectsIn(original), 'ConfigMap', 'early').metadata.annotations).toBeDefined();
    const configMaps = objectsIn(original).filter(({ kind }) => kind === 'ConfigMap');
    expect(objectsIn(adopted(original).dist)).toEqual(expect.arrayContaining(configMaps));
  });

  test('is pointed out where Flux had a stage for it', () => {
    const { summary } = adopted(synthesize(programFolder(), program('flux')));
    expect(summary).toMatch(/writes these otherwise.*\n {2}site {2}Kustomization flux-system\/fleet-site-workload-02/);
  });
});

test("a bundle's Secret is no change only while the tree uses it", () => {
  const secret = (name: string) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name, namespace: 'default' } });
  const bundle = bundleOf([...objectsOf(newStack()), secret('prod-ssh-key'), secret('unused')]);
  expect(changesBetween(bundle, adopted(bundle).dist)).toEqual([expect.stringContaining('Secret unused')]);
});

test('a version that the OpenShift release implies is not spelt out', () => {
  const program = `
    import { core_v1, ExistingCluster, FleetApp, OlmRelease } from 'cdk8s-preprovisioned';
    const app = new FleetApp();
    for (const [name, kubernetesVersion] of [['implied', undefined], ['stated', '1.31.4']]) {
      const site = new ExistingCluster(app, name, { kubernetesVersion, olm: OlmRelease.openShift('4.18') });
      new core_v1.ConfigMap(site, 'a', { metadata: { namespace: 'default' } });
    }
    app.synth();`;
  const original = synthesize(programFolder(), program);
  const { source, dist } = adopted(original);
  expect(source.match(/kubernetesVersion: '.*?'/g)).toEqual(["kubernetesVersion: '1.31.4'"]);
  expect(readRecord(dist)!.targets).toEqual(readRecord(original)!.targets);
});

test("an extension's OLM release is never guessed", () => {
  const original = synthesize(programFolder('quick-start'));
  const { dist, source, summary } = adopted(original);
  expect(changesBetween(original, dist)).toEqual([]);
  expect(source).toContain('new olm_v1.ClusterExtension');
  expect(summary).toContain('--olm');
  expect(adopted(original, '--olm', 'openshift-4.18').source).toContain('new OperatorExtension');
});

test("a stage that moves Argo CD's waves does not turn the guards into patches", () => {
  const program = `
    import { ApiObject } from 'cdk8s';
    import { Delivery, ExistingCluster, FleetApp, OlmRelease, OperatorBundle, OperatorExtension } from 'cdk8s-preprovisioned';
    const app = new FleetApp({ delivery: Delivery.argoCd({ repositoryUrl: 'https://git.example.com/f.git' }) });
    const site = new ExistingCluster(app, 'site', { olm: OlmRelease.openShift('4.18') });
    const bundle = OperatorBundle.fromDirectory(${JSON.stringify(bundleFolder())});
    new OperatorExtension(site, 'widgets', { installNamespace: 'ops', bundle });
    // Without the bundle, this may be one of the operator's kinds, and so waits for it.
    new ApiObject(site, 'route', { apiVersion: 'other.example.org/v1', kind: 'Route', metadata: { namespace: 'ops' } });
    app.synth();`;
  const original = synthesize(programFolder(), program);
  const { source, summary, dist } = adopted(original);
  expect(summary).toContain('such as dependencies and bundles');
  expect(source).not.toMatch(/sync-options|compare-options|\/prune/);
  expect(named(objectsIn(dist), 'ClusterExtension').metadata.annotations).toMatchObject(
    named(objectsIn(original), 'ClusterExtension').metadata.annotations,
  );
});

test('adopting the output of an adopted program gives the same program', () => {
  const first = adopted(bundleOf(vendorCluster()));
  const second = adopted(first.dist);
  expect(second.source).toBe(first.source);
  expect(filesIn(second.dist)).toEqual(filesIn(first.dist));
});

test('objects that the types refuse come back as they are', () => {
  const { dist, summary } = adopted(bundleOf(ODD_OBJECTS));
  expect(unguardedIn(dist)).toEqual(expect.arrayContaining(ODD_OBJECTS));
  expect(summary).toMatch(/as L1s.*plain ApiObjects.*included files/);
});

describe('a fleet', () => {
  const TEXT = 'a `b` ${process.exit(1)} $ \'c\' "d" \\ \u2028 */';
  const site = (name: string, props: object = {}) => {
    const objects = vendorCluster({
      clusterName: name,
      endpoint: ControlPlaneEndpoint.loadBalancer(`${name}.example.com`),
      network: name,
      postKubeadmCommands: [`echo ${TEXT} $${name} ${name}{`],
      ...props,
    });
    const payload = named(objects, 'ConfigMap');
    payload.metadata.name = named(objects, 'ClusterResourceSet').spec.resources[0].name = `mesh-${name}`;
    payload.data = { 'a.yaml': `apiVersion: v1\nkind: Namespace\nmetadata: {name: net, labels: {site: ${name}}}\n` };
    return objects;
  };
  const sites = () => ['east', 'cluster', 'vendor', 'name'].map((name) => site(name));

  test('spells out the addresses of a cluster that keeps the default ones, where most do not', () => {
    const own = { podCidrs: ['172.16.0.0/16'], namespace: 'team', createNamespace: false };
    const fleet = bundleOf([site('a', own), site('b', own), site('c', { podCidrs: ['192.168.0.0/16'] })].flat());
    const { source, dist } = adopted(fleet);
    expect(changesBetween(fleet, dist)).toEqual([]);
    expect(source).toContain("podCidrs: ['192.168.0.0/16']");
    expect(source).not.toContain(': undefined');
  });

  test('takes back a setting of most only where that changes something, and says what it means', () => {
    const all = ['a', 'b', 'c', 'd', 'e'].map((name) => site(name));
    const pools = all.flat().filter(({ kind }) => kind === 'MachineDeployment');
    for (const { spec } of pools.slice(1)) spec.strategy.rollingUpdate = { maxSurge: 1, maxUnavailable: 0 };
    named(all[1], 'MachineDeployment', 'b-md-0').spec.replicas = 1;
    const fleet = bundleOf(all.flat());
    const { source, dist } = adopted(fleet);
    expect(changesBetween(fleet, dist)).toEqual([]);
    expect(source).toContain("(a, 'md-0', { maxSurge: undefined /* the default */ })");
    expect(source).toContain("(b, 'md-0', { spares: 1 })");
  });

  test('shares the ConfigMaps that the sets of several clusters apply, so that any cluster can leave', () => {
    const all = ['a', 'b', 'c', 'd'].map((name) => site(name));
    const common = structuredClone(named(all[0], 'ConfigMap'));
    const [reference] = named(all[0], 'ClusterResourceSet').spec.resources;
    common.metadata.name = reference.name = 'mesh';
    named(all[1], 'ClusterResourceSet').spec.resources = [reference];
    named(all[2], 'ClusterResourceSet').spec.resources.unshift(reference);
    const fleet = bundleOf([
      common,
      ...all.flat().filter(({ kind, metadata }) => kind !== 'ConfigMap' || !/-[ab]$/.test(metadata.name)),
    ]);
    const { folder, source, dist } = adopted(fleet);
    expect(changesBetween(fleet, dist)).toEqual([]);
    expect(source).toContain("sharedAs: 'mesh'");
    expect(source).not.toMatch(/new \w+\.(ClusterResourceSet|ConfigMap)/);
    const configMapsIn = (name: string) =>
      objectsIn(join(folder, 'dist/management', name)).flatMap(({ kind, metadata }) =>
        kind === 'ConfigMap' ? metadata.name : [],
      );
    expect(['_shared', 'a', 'b', 'c', 'd'].map(configMapsIn)).toEqual([['mesh'], [], [], ['mesh-c'], ['mesh-d']]);
    expect(adopted(dist).source).toBe(source);
  });

  test('says once what differs only in the name, whatever the names and texts are', () => {
    const [one, two, three, four] = sites();
    named(two, 'PreprovisionedInventory', 'cluster-md-0').spec.hosts[0].address = 'node[1:3] ansible_user=x';
    named(three, 'KubeadmControlPlane').spec.kubeadmConfigSpec.ntp = { enabled: true };
    delete named(four, 'KubeadmControlPlane').spec.kubeadmConfigSpec.postKubeadmCommands;
    const fleet = bundleOf([one, two, three, four].flat());
    const { folder, dist, source } = adopted(fleet);
    expect(changesBetween(fleet, dist)).toEqual([]);
    expect(source.match(/new PreprovisionedClusterStack|\.addAddon/g)).toHaveLength(2);
    expect(filesIn(folder)['addons/mesh-__CLUSTER__/a.yaml']).toContain('{site: __CLUSTER__}');
    expect(filesIn(folder)['clusters/hosts.ini']).toContain('[east_md-0]\n192.0.2.21\n192.0.2.22\n');
    expect(filesIn(folder)['clusters/hosts.ini']).not.toContain('ansible_user');
  });

  test("grows by a line in its inventory, and an edit to one cluster's call rolls that one", () => {
    const fleet = bundleOf(sites().flat());
    const { folder, source } = adopted(fleet);
    const inventory = join(folder, 'clusters/hosts.ini');
    writeFileSync(inventory, readFileSync(inventory, 'utf8').replace('[east_md-1]', '$&\n192.0.2.32'));
    const edited = source.replace("(vendor, 'md-0')", "(vendor, 'md-0', { kubeletArgs: { v: '2' } })");
    expect(changesBetween(fleet, synthesize(folder, edited))).toEqual([
      'rollout MachineDeployment vendor-md-0',
      'safe MachineDeployment east-md-1',
      'safe PreprovisionedInventory east-md-1',
    ]);
  });

  test('gets its delivery, its release and the clusters that hold its objects', () => {
    const options = '--management east --self-managed name --nkp 2.17.1 --delivery flux --repository-path a/dist';
    const repository = 'https://git.example.com/fleet.git';
    const { dist } = adopted(bundleOf(sites().flat()), ...options.split(' '), '--repository', repository);
    const clustersOn = (target: string) => objectsIn(join(dist, target)).filter(({ kind }) => kind === 'Cluster');
    expect(
      clustersOn('east')
        .map(({ metadata }) => metadata.name)
        .sort(),
    ).toEqual(['cluster', 'east', 'vendor']);
    expect(clustersOn('name')).toMatchObject([
      { metadata: { name: 'name', annotations: { 'cdk8s-preprovisioned/nkp-release': '2.17' } } },
    ]);
    expect(named(objectsIn(join(dist, 'name')), 'ConfigMap', 'mesh-name')).toBeDefined();
    expect(named(objectsIn(dist), 'GitRepository').spec.url).toBe(repository);
    expect(named(objectsIn(dist), 'Kustomization').spec.path).toContain('a/dist/');
  });

  test('can leave the addons to NKP, and a plan from the dump does not take them for deleted', () => {
    const live = site('east').map((each) => ({ ...each, metadata: { ...each.metadata, uid: 'u' } }));
    const { dist, summary } = adopted(bundleOf(live), '--nkp', '2.17', '--addons', 'leave');
    expect(summary).toContain('nkp upgrade addons to keep:\n  1 ClusterResourceSet object\n  1 ConfigMap object');
    expect(changesBetween(bundleOf(live), dist)).toEqual(['safe Cluster east']);
    expect(named(objectsIn(dist), 'ConfigMap')).toBeUndefined();
  });
});

test('every program compiles in strict mode', () => {
  expect(typeErrors()).toEqual([]);
});
