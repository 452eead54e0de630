import { join } from 'node:path';
import { ApiObject } from 'cdk8s';
import type { Construct } from 'constructs';
import fc from 'fast-check';
import {
  ControlPlaneEndpoint,
  Delivery,
  FleetApp,
  Hosts,
  type IDelivery,
  InstallerPermissions,
  OlmRelease,
  OperatorExtension,
  type OperatorExtensionProps,
  PreprovisionedClusterStack,
  type PreprovisionedClusterStackProps,
} from '../../src';
import { provide } from '../../src/core/notes';
import { filesIn, objectsIn } from './examples';
import { scratchFolder } from './scratch';

export const repositoryUrl = 'https://git.example.com/fleet.git';
export const flux = () => Delivery.flux({ repositoryUrl });
export const argoCd = () => Delivery.argoCd({ repositoryUrl });

export function newFleet(delivery?: IDelivery, outdir = join(scratchFolder(), 'dist')): FleetApp {
  return new FleetApp({ delivery, outdir });
}

/** A cluster with three control plane hosts, named after it, in a namespace of its own. */
export function addCluster(scope: Construct, name: string, props: Partial<PreprovisionedClusterStackProps> = {}) {
  return new PreprovisionedClusterStack(scope, name, {
    namespace: name,
    kubernetesVersion: '1.34.3',
    endpoint: ControlPlaneEndpoint.loadBalancer(`${name}.example.com`),
    ssh: { user: 'konvoy' },
    controlPlane: { hosts: hostsNamed(`${name}-master`, 3) },
    ...props,
  });
}

export function hostsNamed(prefix: string, count: number): Hosts {
  return Hosts.of(Array.from({ length: count }, (_, index) => `${prefix}-${index}.example.com`));
}

/** A plain cdk8s object. */
export function addObject(scope: Construct, type: string, name: string, namespace?: string, body: object = {}) {
  const [apiVersion, kind] = type.split(' ');
  return new ApiObject(scope, `${kind}-${name}`, { apiVersion, kind, metadata: { name, namespace }, ...body });
}

export const WIDGET = 'example.com/v1 Widget';
export const WIDGET_CRD_SPEC = {
  group: 'example.com',
  names: { kind: 'Widget', plural: 'widgets' },
  scope: 'Namespaced',
  versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }],
};

export function addWidgetCrd(scope: Construct) {
  const type = 'apiextensions.k8s.io/v1 CustomResourceDefinition';
  return addObject(scope, type, 'widgets.example.com', undefined, { spec: WIDGET_CRD_SPEC });
}

/** An operator whose bundle is not known. */
export function addOperator(scope: Construct, name: string, props: Partial<OperatorExtensionProps> = {}) {
  return new OperatorExtension(scope, name, {
    olm: OlmRelease.upstream('1.10.0'),
    installNamespace: name,
    packageName: name,
    version: '1.0.0',
    permissions: InstallerPermissions.fromRules([{ apiGroups: [''], resources: ['configmaps'], verbs: ['get'] }]),
    ...props,
  });
}

/** An operator that brings the Widget CRD. */
export function addWidgetOperator(scope: Construct) {
  const operator = addOperator(scope, 'widgets');
  const json = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'widgets.example.com' },
    spec: WIDGET_CRD_SPEC,
  };
  provide(operator, { objects: () => [{ json, originOf: () => 'bundle' }], by: operator.clusterExtension });
  return operator;
}

/** A Secret in the shape that SOPS gives it, with a comment and an order of keys that only a copy keeps. */
export function sopsSecret(namespace: string): string {
  const value = 'ENC[AES256_GCM,data:AA==,iv:AA==,tag:AA==,type:str]';
  return `# The fleet's key\nkind: Secret\napiVersion: v1\nmetadata: {namespace: ${namespace}, name: key}\ndata:\n    ssh-privatekey: ${value}\nsops:\n    mac: ${value}\n`;
}

/** Synthesizes, and gives what was printed and written. */
export function synth(app: FleetApp) {
  let printed = '';
  const stderr = jest.spyOn(process.stderr, 'write').mockImplementation((text) => Boolean((printed += text)));
  try {
    app.synth();
  } finally {
    stderr.mockRestore();
  }
  const objects = (folder = '') => objectsIn(join(app.outdir, folder));
  return {
    printed,
    files: filesIn(app.outdir),
    objects,
    names: (folder: string) => objects(folder).map(({ kind, metadata }) => `${kind} ${metadata.name}`),
    find: (kind: string, name: string) => objects().find((each) => each.kind === kind && each.metadata.name === name),
  };
}

const AWKWARD = [
  ...'yes No ON off y N true NULL ~ = << 0o777 0777 0X1F 0b11 1_000 1:20 1e3 e3 +.5 .5 1. .inf -.INF .NaN'.split(' '),
  ...'2024-01-01 1.2 1.2.3 --- ... - -- --flag ? : # ! & * | > % @ ` " \' \\ { } [ ] , a __proto__'.split(' '),
  ...['2001-12-14 21:59:43.10 -5', '', ' ', '  ', '\t', '\n', '\n\n', '\r', '\r\n', ': ', ' #', '- ', '\n---\n'],
  ...['\0', '\x1b', '\x7f', '\x85', '\xa0', '\u2028', '\u2029', '\ufeff', '\uffff', '\ufffd', 'é', '😀'],
];

/** Text that YAML readers are apt to take for something else. */
export const awkwardText = fc.oneof(
  fc.constantFrom(...AWKWARD),
  fc.array(fc.constantFrom(...AWKWARD), { maxLength: 5 }).map((parts) => parts.join('')),
  fc.array(fc.constantFrom('a', 'b c', ' ', '\t', '\n', '#', '---'), { maxLength: 8 }).map((parts) => parts.join('')),
  fc.string({ unit: 'binary', maxLength: 6 }),
  fc.string({ unit: fc.constantFrom(...'0123456789._-+:eExob') }),
);
