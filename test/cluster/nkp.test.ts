import { ClusterApiVersion, NkpRelease, Plan, type PreprovisionedClusterStackProps } from '../../src';
import { runCli } from '../../src/cli/main';
import { findingsIn } from '../support/manifests';
import { bundleFile, changesBetween, cluster, copyOf, headlines, treeOf, verdicts } from '../support/plan';
import { newStack, objectsOf } from '../support/stack';

describe('a release', () => {
  const findings = (release: string, props: Partial<PreprovisionedClusterStackProps>) =>
    findingsIn(cluster({ nkp: NkpRelease.of(release), ...props })).filter(({ rule }) => rule === 'nkp-release');

  test.each([
    ['2.17.1', '1.34.3', undefined],
    ['2.17', '1.35.2', 'error'],
    ['2.17', '1.33.5', 'warning'],
    ['v2.18', '1.35.2', undefined],
    ['2.18', '1.34.3', undefined],
    ['2.18', '1.33.5', 'error'],
    ['2.12', '1.30.1', 'error'],
    ['2.14', '1.31.4', undefined],
    ['2.14', '1.32.1', 'warning'],
  ])(
    '%s with Kubernetes %s gives %s, and a warning says that it is not sure',
    (release, kubernetesVersion, severity) => {
      const found = findings(release, { kubernetesVersion });
      expect(found.map((each) => `${each.severity} ${each.field}`)).toEqual(
        severity ? [`${severity} spec.version`] : [],
      );
      expect(found.some(({ message }) => message.includes('not confirmed'))).toBe(severity === 'warning');
    },
  );

  test('judges a pool that is held back, the version of Cluster API, and says when it is unknown', () => {
    const v1beta2 = { clusterApiVersion: ClusterApiVersion.V1BETA2 };
    expect(findings('2.18', { workerKubernetesVersion: '1.33.5' })).toMatchObject([
      { object: { name: 'prod-general' } },
    ]);
    expect(findings('2.17', v1beta2)).toMatchObject([{ severity: 'warning', field: 'apiVersion' }]);
    expect(findings('2.18', v1beta2)).toEqual([]);
    expect(findings('2.40', {})).toMatchObject([
      { severity: 'warning', message: expect.stringMatching(/not checked/) },
    ]);
  });

  test.each(['2.8', '1.34', '2.17.x', '', 2.17])('%j is none', (version) => {
    expect(() => NkpRelease.of(version as string)).toThrow("such as '2.17'");
  });

  test('changes only the Cluster, and check finds it in the tree', () => {
    const nkp = NkpRelease.of('2.17');
    expect(verdicts(cluster(), cluster({ nkp }))).toEqual(['safe Cluster']);
    const tree = treeOf((app) => newStack({ nkp, kubernetesVersion: '1.33.5' }, app));
    expect(runCli(['check', tree]).stdout).toMatch(/warning +nkp-release/);
  });
});

describe('a plan from a dump', () => {
  const live = (objects: any[]) =>
    copyOf(objects).map((each) => ({ ...each, metadata: { ...each.metadata, uid: 'u' } }));
  const undoing = (before: any[], after: any[]) =>
    changesBetween(before, after).flatMap(({ object, risks }) =>
      risks.filter(({ id }) => id === 'undone-upgrade').map(({ message }) => `${object.name}: ${message}`),
    );
  const withAddon = (name: string, tag: string, replicas = 1, strategy = 'Reconcile') => {
    const spec = {
      replicas,
      template: { spec: { containers: [{ name: 'a', image: `example.com:5000/cni/operator:${tag}` }] } },
    };
    const payload = JSON.stringify({ apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'a' }, spec });
    const clusterSelector = { matchLabels: { 'konvoy.d2iq.io/cluster-name': 'prod' } };
    return [
      ...cluster(),
      { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data: { 'a.json': payload } },
      {
        apiVersion: 'addons.cluster.x-k8s.io/v1beta1',
        kind: 'ClusterResourceSet',
        metadata: { name },
        spec: { clusterSelector, strategy, resources: [{ kind: 'ConfigMap', name }] },
      },
    ];
  };

  test('says that an earlier version would undo an upgrade, and a later one not', () => {
    const upgraded = cluster({ kubernetesVersion: '1.35.2' });
    expect(undoing(live(upgraded), cluster())).toEqual([
      expect.stringMatching(/^prod-control-plane: It would undo an upgrade: .* v1\.35\.2, .* v1\.34\.3/),
      expect.stringMatching(/^prod-general: It would undo/),
    ]);
    expect(undoing(live(cluster()), cluster({ workerKubernetesVersion: '1.34.1' }))).toHaveLength(1);
    expect(undoing(live(cluster()), upgraded)).toEqual([]);
    expect(undoing(upgraded, cluster())).toEqual([]);
  });

  test("says so of an addon with an older image, and may of any other edit to the vendor's", () => {
    const dump = (name: string) => live(withAddon(name, 'v1.10.0'));
    expect(undoing(dump('prod-cni'), withAddon('prod-cni', 'v1.9.0'))).toEqual([
      expect.stringContaining('operator goes from 1.10.0 to 1.9.0'),
    ]);
    expect(undoing(live(withAddon('cni-prod', 'v1.10.0-d2iq.1')), withAddon('cni-prod', 'v1.10.0'))).toEqual([
      expect.stringContaining('No image shows which side is newer'),
    ]);
    expect(undoing(dump('cni-prod'), withAddon('cni-prod', 'v1.10.0', 2))).toEqual([
      expect.stringContaining('If nkp upgrade addons wrote'),
    ]);
    expect(undoing(dump('cni-prod'), withAddon('cni-prod', 'v1.11.0'))).toEqual([]);
    expect(undoing(dump('prod-cni'), withAddon('prod-cni', 'v1.10.0', 2))).toEqual([]);
    const once = (tag: string) => withAddon('cni-prod', tag, 1, 'ApplyOnce');
    expect(undoing(live(once('v2.0.0')), once('v1.0.0'))).toEqual([]);
  });

  test("does not take Kommander's objects for deleted, unless a tree wrote them", () => {
    const attachment = (annotations = {}) => ({
      apiVersion: 'kommander.mesosphere.io/v1beta1',
      kind: 'KommanderCluster',
      metadata: { name: 'prod', namespace: 'default', annotations },
    });
    const tree = treeOf((app) => newStack({}, app));
    const changesWith = (object: object) =>
      headlines(Plan.between(bundleFile(live([...objectsOf(newStack()), object])), tree).changes).filter((line) =>
        line.includes('KommanderCluster'),
      );
    expect(changesWith(attachment())).toEqual([]);
    expect(changesWith(attachment({ 'kustomize.toolkit.fluxcd.io/prune': 'disabled' }))).toHaveLength(1);
  });
});
