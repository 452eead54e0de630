import { OlmRelease, OperatorBundle, type OperatorExtensionProps } from '../../src';
import { describePermission, permissionsIn } from '../../src/inputs/olm/permissions';
import { bundleOf, newExtension, upstreamBundles } from '../support/operators';
import { describeUpstream } from '../support/upstream';

const rbac = 'rbac.authorization.k8s.io';

function held(props: Partial<OperatorExtensionProps>): string[] {
  const roles = newExtension(props).rbac.map((each) => each.toJson());
  return roles.flatMap(({ rules = [], metadata }) => permissionsIn(rules, metadata.namespace).map(describePermission));
}

const about = (text: string, all: string[]) => all.filter((each) => each.includes(text));

test('a namespaced kind is watched everywhere, created in its namespace and otherwise touched by name', () => {
  expect(about('deployments', held({ bundle: bundleOf() }))).toEqual([
    'list deployments.apps',
    'watch deployments.apps',
    'create deployments.apps in ops',
    ...['get', 'update', 'patch', 'delete'].map((verb) => `${verb} deployments.apps "widgets" in ops`),
  ]);
});

test("what the operator's own rules grant is not granted again", () => {
  const bundle = bundleOf({ rules: [{ apiGroups: ['apps'], resources: ['deployments'], verbs: ['*'] }] });
  expect(about('deployments', held({ bundle }))).toEqual(['* deployments.apps']);
});

test('local rules stay in the watched namespace', () => {
  const props = {
    bundle: bundleOf({ modes: ['SingleNamespace'] }),
    olm: OlmRelease.upstream('1.8.0'),
    watchNamespace: 'apps',
  };
  expect(about('events', held(props))).toEqual(['create events in apps']);
});

test('a role from outside the bundle is bound by name', () => {
  const binding = {
    apiVersion: `${rbac}/v1`,
    kind: 'RoleBinding',
    metadata: { name: 'view' },
    roleRef: { kind: 'ClusterRole', name: 'view' },
  };
  expect(about('bind ', held({ bundle: bundleOf({ manifests: [binding] }) }))).toEqual([
    `bind clusterroles.${rbac} "view" in ops`,
  ]);
});

test('an upgrade may remove the oldest bundle, and apply the steps after it', () => {
  const version = (text: string) =>
    bundleOf({
      version: text,
      rules: [{ apiGroups: [''], resources: [`of-${text}`], verbs: ['get'] }],
      manifests: [{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: text } }],
    });
  const all = held({ bundle: version('1.11.0'), upgradesFrom: [version('1.10.0'), version('1.9.0')] });
  expect(about('1.9.0', all).filter((each) => !each.includes(rbac))).toEqual(
    ['get', 'patch', 'delete'].map((verb) => `${verb} configmaps "1.9.0" in ops`),
  );
  expect(all).toContain('get of-1.10.0');
});

test('the preview runtime owns objects through its revisions', () => {
  const olm = OlmRelease.upstream('1.10.0', { preview: true });
  expect(held({ bundle: bundleOf(), olm })).toContain('update clusterobjectsets/finalizers.olm.operatorframework.io');
});

test('each written rule has its reasons', () => {
  const extension = newExtension({ bundle: bundleOf() });
  const grants = extension.explainPermissions();
  expect(grants.map(({ rule }) => rule)).toEqual(extension.rbac.flatMap((each) => each.toJson().rules ?? []));
  expect(grants.find(({ rule }) => rule.resources?.includes('widgets'))?.reasons).toEqual([
    expect.stringMatching(/^The ClusterRole widgets\.v1\.0\.0-wid\S+ grants it/),
  ]);
});

describeUpstream('real bundles', () => {
  test('an operator without wildcards gets an installer without them', () => {
    const hasWildcard = (rules: unknown) => JSON.stringify(rules).includes('*');
    const plain = [...upstreamBundles().values()]
      .flat()
      .map((folder) => OperatorBundle.fromDirectory(folder))
      .filter(({ _bundle: { csv, manifests } }: any) => {
        const { permissions, clusterPermissions } = csv.json.spec.install.spec;
        return !hasWildcard([permissions, clusterPermissions, manifests.map(({ json }: any) => json.rules)]);
      });
    expect(plain.length).toBeGreaterThan(20);
    expect(plain.filter((bundle) => hasWildcard(held({ bundle }))).map(({ packageName }) => packageName)).toEqual([]);
  });
});
