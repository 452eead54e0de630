import { cpSync } from 'node:fs';
import { join } from 'node:path';
import {
  Checks,
  core_v1,
  DeviceClass,
  ExistingCluster,
  type ExistingClusterProps,
  type IDelivery,
  InstallerPermissions,
  OlmRelease,
  OperatorBundle,
  OperatorExtension,
  Plan,
} from '../../src';
import { addOperator, newFleet, synth } from '../support/fleet';
import { DELIVERIES } from '../support/history';
import { bundleOf, findingsOf, newExtension, upstreamBundles } from '../support/operators';
import { scratchFolder } from '../support/scratch';
import { describeUpstream } from '../support/upstream';

const olm = OlmRelease.openShift('4.20');
const newCluster = (props: ExistingClusterProps = { olm }, app = newFleet()) => new ExistingCluster(app, 'ocp', props);

test.each([
  ['4.19', 'v1beta1'],
  ['4.21', 'v1'],
  ['5.0', 'v1'],
])('OpenShift %s implies the Kubernetes that serves devices as %s', (version, api) => {
  const app = newFleet();
  new DeviceClass(newCluster({ olm: OlmRelease.openShift(version) }, app), 'gpu');
  expect(synth(app).find('DeviceClass', 'gpu').apiVersion).toBe(`resource.k8s.io/${api}`);
});

test("a Kubernetes version that is not the release's is an error once a device object depends on it", () => {
  const conflicts = (cluster: ExistingCluster) =>
    Checks.of(cluster)
      .run()
      .filter(({ rule }) => rule === 'openshift-version-conflict');
  const clusters = [
    { olm, kubernetesVersion: '1.34.3' },
    { kubernetesVersion: '1.34.3' },
    { olm, kubernetesVersion: '1.33.5' },
  ].map((props) => newCluster(props));
  for (const cluster of clusters) addOperator(cluster, 'backup', { olm });
  const warned = [{ severity: 'warning', message: expect.stringContaining('OpenShift 4.20 is Kubernetes 1.33') }];
  expect(clusters.map(conflicts)).toMatchObject([warned, warned, []]);
  new DeviceClass(clusters[0], 'gpu');
  expect(conflicts(clusters[0])).toMatchObject([{ severity: 'error', object: { kind: 'DeviceClass' } }]);
});

test.each([
  ['openshift-operators', olm, false],
  ['openshift-machine-api', olm, false],
  ['openshift', olm, false],
  ['openshift-adp', olm, true],
  ['openshift-operators-redhat', olm, true],
  ['openshift-operators', OlmRelease.upstream('1.10.0'), true],
])('the namespace %s on %j is written: %s', (installNamespace, release, isWritten) => {
  const app = newFleet();
  addOperator(newCluster({ olm: release }, app), 'backup', { olm: release, installNamespace });
  const { find, printed } = synth(app);
  expect(find('Namespace', installNamespace) !== undefined).toBe(isWritten);
  expect(printed).not.toContain('Namespace');
});

describe('the step from a tree of 6d4cb80 that holds openshift-operators', () => {
  const [[, kubectl], [, flux], [, argoCd]] = DELIVERIES;
  const old = (name: string) => join(__dirname, 'trees-of-6d4cb80', name);
  function copyOf(name: string) {
    const outdir = join(scratchFolder(), 'dist');
    cpSync(old(name), outdir, { recursive: true });
    return outdir;
  }
  function write(outdir: string, delivery: IDelivery, allowPrune: boolean, ownNamespace = false) {
    const app = newFleet(delivery, outdir);
    const ocp = newCluster({ olm }, app);
    new OperatorExtension(ocp, 'backup', {
      installNamespace: 'openshift-operators',
      packageName: 'backup-operator',
      version: '1.0.0',
      permissions: InstallerPermissions.clusterAdmin(),
      allowPrune,
    });
    if (ownNamespace) new core_v1.Namespace(ocp, 'operators', { metadata: { name: 'openshift-operators' } });
    return synth(app).find('Namespace', 'openshift-operators');
  }
  const harmsIn = (before: string, after: string) =>
    Plan.between(before, after).changes.filter(({ impact }) => !['safe', 'no-effect'].includes(impact));

  test.each([
    ['kubectl-false', kubectl],
    ['flux-false', flux],
    ['argoCd-false', argoCd],
  ])('%s lets it go, and deletes nothing', (name, delivery) => {
    const outdir = copyOf(name);
    expect(write(outdir, delivery, false)).toBeUndefined();
    expect(harmsIn(old(name), outdir)).toEqual([]);
  });

  test.each([
    ['flux-true', flux],
    ['argoCd-true', argoCd],
  ])('%s, where allowPrune left it unguarded, is refused until a commit has guarded it', (name, delivery) => {
    const outdir = copyOf(name);
    expect(() => write(outdir, delivery, true)).toThrow(/OpenShift's own namespaces[^]*core_v1\.Namespace\s+for\s+one/);
    expect(JSON.stringify(write(outdir, delivery, true, true))).toMatch(/prune":"disabled|Prune=false,Delete=false/);
    expect(harmsIn(old(name), outdir)).toEqual([]);
    expect(write(outdir, delivery, true)).toBeUndefined();
  });
});

test('powers that the user cannot change are one line of the summary, and explainPermissions() has their rules', () => {
  const app = newFleet();
  const ocp = newCluster({ olm }, app);
  const [, vault] = ['*', 'secrets', 'pods'].map((resource, index) => {
    const name = ['root', 'vault', 'meek'][index];
    const rules = [{ apiGroups: ['*'], resources: [resource], verbs: ['*'] }];
    return newExtension(
      { olm, installNamespace: name, bundle: bundleOf({ packageName: name, rules, manifests: [] }) },
      ocp,
      name,
    );
  });
  const { printed } = synth(app);
  expect(printed).toContain('0 warnings');
  expect(printed).toContain('ask for: root can act as cluster-admin; vault can read all Secrets. See explain');
  expect(vault.explainPermissions().filter(({ power }) => power)).toMatchObject([
    { power: 'read all Secrets', rule: { resources: ['secrets'] } },
  ]);
});

describeUpstream('on real bundles', () => {
  test.each([
    ['bpfman-operator', 'ops', ['bundle-not-for-namespace']],
    ['bpfman-operator', 'bpfman', []],
    ['keda', 'ops', []],
  ])('%s in %s has the findings %j', (name, installNamespace, rules) => {
    const bundle = OperatorBundle.fromDirectory(upstreamBundles().get(name)![0]);
    const findings = findingsOf({ olm: OlmRelease.openShift('4.22'), bundle, installNamespace });
    expect(findings.map(({ rule }) => rule)).toEqual(rules);
  });
});
