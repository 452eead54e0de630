import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { App, Chart } from 'cdk8s';
import { dump } from 'js-yaml';
import { Checks, OlmRelease, OperatorBundle, OperatorExtension, type OperatorExtensionProps } from '../../src';
import { type Release, releaseOf } from '../../src/inputs/olm/releases';
import { scratchFile, scratchFolder } from './scratch';
import { upstream } from './upstream';

export const release = (id: string) => releaseOf(id) as Release;

export function crd(spec: object = { type: 'object' }, overrides: object = {}) {
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'widgets.example.com' },
    spec: {
      group: 'example.com',
      names: { kind: 'Widget', plural: 'widgets' },
      scope: 'Namespaced',
      versions: [{ name: 'v1', served: true, storage: true, schema }],
      ...overrides,
    },
  };
}

export interface BundleOptions {
  readonly packageName?: string;
  readonly version?: string;
  readonly modes?: readonly string[];
  /** The operator's cluster-wide rules. */
  readonly rules?: readonly object[];
  /** More of the CSV's spec. */
  readonly spec?: object;
  readonly manifests?: readonly object[];
  readonly files?: Record<string, string | Uint8Array>;
}

const installModes = (modes: readonly string[]) => modes.map((type) => ({ type, supported: true }));

export function csv({
  packageName = 'widgets',
  version = '1.0.0',
  modes = ['AllNamespaces'],
  rules,
  spec,
}: BundleOptions = {}) {
  const entry = (granted: readonly object[]) => [{ serviceAccountName: packageName, rules: granted }];
  const install = {
    clusterPermissions: entry(rules ?? [{ apiGroups: ['example.com'], resources: ['widgets'], verbs: ['list'] }]),
    permissions: entry([{ apiGroups: [''], resources: ['events'], verbs: ['create'] }]),
    deployments: [{ name: packageName, spec: {} }],
  };
  return {
    apiVersion: 'operators.coreos.com/v1alpha1',
    kind: 'ClusterServiceVersion',
    metadata: { name: `${packageName}.v${version}` },
    spec: { install: { spec: install }, installModes: installModes(modes), ...spec, version },
  };
}

export function bundleFolder(options: BundleOptions = {}): string {
  const annotations = { 'operators.operatorframework.io.bundle.package.v1': options.packageName ?? 'widgets' };
  const others = (options.manifests ?? [crd()]).map((each) => dump(each)).join('---\n');
  return scratchFolder({
    'metadata/annotations.yaml': dump({ annotations }),
    'manifests/csv.yaml': dump(csv(options)),
    ...(others && { 'manifests/others.yaml': others }),
    ...options.files,
  });
}

export const bundleOf = (options?: BundleOptions) => OperatorBundle.fromDirectory(bundleFolder(options));

export const WEBHOOK = {
  type: 'ValidatingAdmissionWebhook',
  generateName: 'check.example.com',
  deploymentName: 'widgets',
};

export interface CatalogOptions {
  /** By channel, its versions. Each replaces the one before it, unless `edges` has something for it. */
  readonly channels?: Record<string, readonly string[]>;
  readonly edges?: Record<string, object>;
  /** By version, more properties. */
  readonly properties?: Record<string, readonly object[]>;
  readonly deprecated?: readonly { schema: string; name?: string }[];
}

export function catalogDocuments(options: CatalogOptions = {}): object[] {
  const { channels = { stable: ['1.0.0', '1.1.0', '1.2.0'] }, edges = {}, properties = {}, deprecated = [] } = options;
  const entries = (versions: readonly string[]) =>
    versions.map((version, index) => ({
      name: `widgets.v${version}`,
      ...(edges[version] ?? (index > 0 && { replaces: `widgets.v${versions[index - 1]}` })),
    }));
  return [
    { schema: 'olm.package', name: 'widgets', defaultChannel: 'stable' },
    ...Object.entries(channels).map(([name, versions]) => ({
      schema: 'olm.channel',
      package: 'widgets',
      name,
      entries: entries(versions),
    })),
    ...[...new Set(Object.values(channels).flat())].map((version) => ({
      schema: 'olm.bundle',
      package: 'widgets',
      name: `widgets.v${version}`,
      properties: [{ type: 'olm.package', value: { packageName: 'widgets', version } }, ...(properties[version] ?? [])],
    })),
    {
      schema: 'olm.deprecations',
      package: 'widgets',
      entries: deprecated.map((reference) => ({ reference, message: 'Too old.' })),
    },
  ];
}

export function catalogFile(options?: CatalogOptions): string {
  return scratchFile(
    'catalog.json',
    catalogDocuments(options)
      .map((each) => JSON.stringify(each))
      .join('\n'),
  );
}

export const newChart = () => new Chart(new App(), 'operators');

/** An extension named `widgets` in the namespace `ops`, on OLM 1.10. */
export function newExtension(props: Partial<OperatorExtensionProps>, chart = newChart(), id = 'widgets') {
  return new OperatorExtension(chart, id, { olm: OlmRelease.upstream('1.10.0'), installNamespace: 'ops', ...props });
}

export const findingsOf = (props: Partial<OperatorExtensionProps>) => Checks.of(newExtension(props)).run();

/** The folders of upstream's bundles, by package. Call it inside `describeUpstream`. */
export function upstreamBundles(): Map<string, string[]> {
  const root = upstream('olm', 'bundles');
  const versionsOf = (name: string) => readdirSync(join(root, name)).map((version) => join(root, name, version));
  return new Map(readdirSync(root).map((name) => [name, versionsOf(name)]));
}
