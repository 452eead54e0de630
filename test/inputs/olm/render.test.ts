import { readdirSync, readFileSync } from 'node:fs';
import { readBundle } from '../../../src/inputs/olm/bundle-reader';
import { refusalsOf, supportsSite } from '../../../src/inputs/olm/refusals';
import { renderBundle } from '../../../src/inputs/olm/render';
import { readObjects } from '../../../src/files/object-reader';
import { type BundleOptions, bundleFolder, release, WEBHOOK } from '../../support/operators';
import { describeUpstream, upstream } from '../../support/upstream';

function render(folder: string, id: string, namespace = 'ops', watchNamespace?: string): any[] {
  return renderBundle(readBundle(folder), { release: release(id), namespace, watchNamespace }).map(({ json }) => json);
}

const kindsOf = (options: BundleOptions, id: string, watch?: string) =>
  render(bundleFolder({ manifests: [], ...options }), id, 'ops', watch).map(({ kind }) => kind);

test('local permissions become a Role only when one namespace is watched', () => {
  expect(kindsOf({}, 'upstream-1.8.0')).not.toContain('Role');
  expect(kindsOf({}, 'upstream-1.8.0', 'apps')).toEqual(expect.arrayContaining(['Role', 'RoleBinding']));
});

test('a webhook gets a certificate upstream, but not on OpenShift', () => {
  const spec = { webhookdefinitions: [WEBHOOK] };
  expect(kindsOf({ spec }, 'upstream-1.10.0').slice(-4)).toEqual([
    'ValidatingWebhookConfiguration',
    'Service',
    'Issuer',
    'Certificate',
  ]);
  expect(kindsOf({ spec }, 'openshift-4.21').slice(-2)).toEqual(['ValidatingWebhookConfiguration', 'Service']);
});

test('a namespaced manifest moves into the install namespace', () => {
  const manifests = [{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings', namespace: 'elsewhere' } }];
  expect(render(bundleFolder({ manifests }), 'openshift-4.18').at(-1).metadata).toEqual({
    name: 'settings',
    namespace: 'ops',
  });
});

describeUpstream("against OLM's own renderers", () => {
  const json = (path: string) => JSON.parse(readFileSync(upstream('olm/rendered', path), 'utf8'));
  const identity = (apiVersion: string, kind: string, namespace: string | undefined, name: string) =>
    `${apiVersion} ${kind} ${kind.endsWith('WebhookConfiguration') ? '' : (namespace ?? '')}/${name}`;

  test('every bundle gives the same objects, or is refused too', () => {
    let compared = 0;
    for (const file of readdirSync(upstream('olm/rendered/inventories'))) {
      const { bundle, installNamespace: namespace, singleNamespaceTarget, renders } = json(`inventories/${file}`);
      const folder = upstream('olm', bundle);
      for (const [key, { objects, error }] of Object.entries<any>(renders)) {
        const id = key.startsWith('v1.0/')
          ? 'openshift-4.18'
          : key.endsWith('service-ca')
            ? 'openshift-4.22'
            : 'upstream-1.10.0';
        const watchNamespace = key.includes('own')
          ? namespace
          : key.includes('single')
            ? singleNamespaceTarget
            : undefined;
        const site = { release: release(id), namespace, watchNamespace };
        const refused =
          !supportsSite(readBundle(folder), site) ||
          refusalsOf(readBundle(folder), site.release).some((cause) => !/^depends|v1beta1/.test(cause));
        const ours = render(folder, id, namespace, watchNamespace).map(({ apiVersion, kind, metadata }) =>
          identity(apiVersion, kind, metadata.namespace, metadata.name),
        );
        const theirs = objects?.map((each: any) => identity(each.apiVersion, each.kind, each.namespace, each.name));
        expect([file, key, refused ? 'refused' : ours.sort()]).toEqual([file, key, error ? 'refused' : theirs.sort()]);
        compared++;
      }
    }
    expect(compared).toBeGreaterThan(140);
  });

  test('the edge cases of generated names', () => {
    for (const { csvName, entry, name, nameWithNamespacesRule } of json('generated-names.json')) {
      const csv = { apiVersion: 'v1alpha1', kind: 'ClusterServiceVersion', metadata: { name: csvName } };
      const spec = { version: '1.0.0', installModes: [], install: { spec: { permissions: [entry] } } };
      const folder = bundleFolder({ files: { 'manifests/csv.yaml': JSON.stringify({ ...csv, spec }) } });
      const roleOn = (id: string) => render(folder, id).find(({ kind }) => kind === 'ClusterRole').metadata.name;
      expect([roleOn('openshift-4.18'), roleOn('openshift-4.19')]).toEqual([name, nameWithNamespacesRule]);
    }
  });

  test.each([
    ['argocd-operator.v0.6.0', 'all-namespaces', 'argocd-system', undefined],
    ['argocd-operator.v0.6.0', 'single-namespace', 'argocd-system', 'argocd-watch'],
    ['webhook-operator.v0.0.5', 'all-webhook-types', 'webhook-system', undefined],
  ])('%s in %s has the same rules, bindings, webhooks and conversions', (bundle, mode, namespace, watch) => {
    const contents = (objects: any[]) =>
      Object.fromEntries(
        objects.map(({ kind, metadata, rules, roleRef, subjects, webhooks, spec }) => [
          `${kind} ${metadata.name}`,
          [rules, roleRef, subjects, webhooks, spec?.conversion, spec?.ports],
        ]),
      );
    const folder = upstream('olm/rendered/expected-manifests', bundle, mode);
    const theirs = readdirSync(folder).flatMap((file) => readObjects(`${folder}/${file}`).map((each) => each.json));
    const ours = render(upstream('olm/rendered/bundles', bundle), 'openshift-4.22', namespace, watch);
    expect(contents(ours)).toEqual(contents(theirs));
  });
});
