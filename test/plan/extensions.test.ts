import { ExistingCluster, InstallerPermissions, OperatorCatalog, type OperatorExtensionProps, Plan } from '../../src';
import { bundleOf, catalogFile, crd, newExtension } from '../support/operators';
import { changesBetween, headlines, treeOf } from '../support/plan';

const gadgets = {
  ...crd(undefined, { names: { kind: 'Gadget', plural: 'gadgets' } }),
  metadata: { name: 'gadgets.example.com' },
};

function tree(extensions: Record<string, Partial<OperatorExtensionProps>>): string {
  return treeOf((app) => {
    const cluster = new ExistingCluster(app, 'management', { kubernetesVersion: '1.34.3' });
    newExtension({ bundle: bundleOf({ packageName: 'other', manifests: [] }) }, cluster, 'other');
    for (const [id, props] of Object.entries(extensions)) newExtension({ bundle: bundleOf(), ...props }, cluster, id);
  });
}

const guarded = tree({ widgets: {} });
const released = tree({ widgets: { allowPrune: true } });
const ofExtensions = (before: string, after: string) =>
  Plan.between(before, after).changes.filter(({ object }) => object.kind === 'ClusterExtension');
const gainsOf = (before: string, after: string) =>
  Plan.between(before, after).changes.flatMap(
    ({ message }) => /It gains: (.*)\.$/.exec(message)?.[1].split('; ') ?? [],
  );

test('a removed extension takes its CRDs along, unless it is guarded', () => {
  const none = tree({});
  expect(ofExtensions(released, none)).toMatchObject([
    { impact: 'destructive', message: expect.stringContaining('of their kinds: widgets.example.com.') },
  ]);
  expect(headlines(ofExtensions(guarded, none))).toEqual(['no-effect ClusterExtension widgets']);
});

test('a renamed extension is uninstalled, or else stands in the way of the new one', () => {
  const renamed = tree({ gizmos: {} });
  expect(ofExtensions(released, renamed)[0]).toMatchObject({
    impact: 'destructive',
    message: expect.stringMatching(/Renaming it to gizmos.*widgets\.example\.com/),
  });
  expect(headlines(ofExtensions(guarded, renamed))).toEqual([
    'rejected ClusterExtension gizmos',
    'no-effect ClusterExtension widgets',
  ]);
});

test("a dump's CRDs are known by their owner", () => {
  const extension = { apiVersion: 'olm.operatorframework.io/v1', kind: 'ClusterExtension', metadata: { name: 'a' } };
  const ownerReferences = [{ kind: 'ClusterExtension', name: 'a', controller: true }];
  const owned = { ...gadgets, metadata: { ...gadgets.metadata, ownerReferences } };
  expect(changesBetween([extension, owned], [])).toMatchObject([
    { message: expect.stringContaining('gadgets.example') },
  ]);
});

test('an upgrade whose edge nobody checked is a risk, and one that drops a CRD is destructive', () => {
  const larger = tree({ widgets: { bundle: bundleOf({ version: '1.1.0', manifests: [crd(), gadgets] }) } });
  expect(headlines(ofExtensions(guarded, larger))).toEqual(['risk ClusterExtension widgets']);
  expect(ofExtensions(larger, guarded)).toMatchObject([
    { impact: 'destructive', message: expect.stringContaining('kinds: gadgets.example.com.') },
  ]);
});

test('an upgrade is safe from the version whose edge synthesis followed', () => {
  const catalog = OperatorCatalog.fromName('in-house', { contents: catalogFile() });
  const at = (version: string, ...from: string[]) =>
    tree({
      widgets: {
        catalog,
        bundle: bundleOf({ version }),
        upgradesFrom: from.map((each) => bundleOf({ version: each })),
      },
    });
  const newest = at('1.2.0', '1.1.0');
  expect(ofExtensions(at('1.1.0'), newest)).toMatchObject([{ impact: 'safe' }]);
  expect(ofExtensions(at('1.0.0'), newest)[0].impact).not.toBe('safe');
});

describe("an installer's RBAC", () => {
  const granting = (...rules: [string, string][]) => {
    const listed = rules.map(([verbs, resource]) => ({
      apiGroups: [''],
      resources: [resource],
      verbs: verbs.split(' '),
    }));
    return tree({
      widgets: {
        bundle: undefined,
        packageName: 'widgets',
        version: '1.0.0',
        permissions: InstallerPermissions.fromRules(listed),
      },
    });
  };
  const reader = granting(['get list', 'pods'], ['get', 'services']);

  test('is spelt out where it widens, and only there', () => {
    const wider = granting(['get list delete', 'pods'], ['get watch', 'secrets']);
    expect(gainsOf(reader, wider)).toEqual(['delete pods', 'get, watch secrets']);
    expect(gainsOf(granting(['*', '*']), wider)).toEqual([]);
    expect(Plan.between(reader, granting(['get', 'services'], ['get list', 'pods'])).changes).toEqual([]);
  });

  test('widens with a bundle that wants more', () => {
    const rules = [{ apiGroups: [''], resources: ['secrets'], verbs: ['delete'] }];
    expect(gainsOf(guarded, tree({ widgets: { bundle: bundleOf({ rules }) } }))).toContain('delete secrets');
  });

  test('widens with a binding to cluster-admin', () => {
    const admin = tree({ widgets: { permissions: InstallerPermissions.clusterAdmin() } });
    expect(gainsOf(guarded, admin)).toEqual(['* *.*']);
    expect(Plan.between(guarded, admin).toText()).toContain('through cluster-admin');
  });
});
