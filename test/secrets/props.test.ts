import { readFileSync } from 'node:fs';
import { Chart } from 'cdk8s';
import * as lib from '../../src';
import { DRIVER, gpus, newPod, oneGpu, sliceOf } from '../support/devices';
import { bundleFolder, bundleOf, catalogDocuments, crd, csv } from '../support/operators';
import { scratchFile, scratchFolder } from '../support/scratch';
import { hosts, newStack } from '../support/stack';
import { leakIn, outputOf, plantsFor, textsIn } from './planting';

// The assembly lists every text that a call takes, so a new prop is tried here at once, and a new class fails until it
// has a row in USES.

const { types } = JSON.parse(readFileSync(require.resolve('../../.jsii'), 'utf8'));
const L: any = lib;
const text = { primitive: 'string' };
const textMap = { collection: { kind: 'map', elementtype: text } };
const optional = (all: object) => Object.entries(all).map(([name, type]) => ({ name, type, optional: true }));
const FOREIGN: any = {
  'cdk8s.ChartProps': { datatype: true, properties: optional({ namespace: text, labels: textMap }) },
  'cdk8s.ApiObjectMetadata': {
    datatype: true,
    properties: optional({ name: text, namespace: text, labels: textMap, annotations: textMap }),
  },
};
const typeNamed = (fqn: string) => types[fqn] ?? FOREIGN[fqn];
const propsOf = (fqn: string): any[] =>
  typeNamed(fqn)?.datatype
    ? [...(typeNamed(fqn).properties ?? []), ...(typeNamed(fqn).interfaces ?? []).flatMap(propsOf)]
    : [];
const shortName = (fqn = '') => fqn.slice(fqn.indexOf('.') + 1);

const olm = lib.OlmRelease.upstream('1.10.0');
const bundle = bundleOf();
const manifest = scratchFile('a.yaml', 'apiVersion: v1\nkind: Namespace\nmetadata: { name: a }\n');
const inventory = scratchFile('hosts.ini', '[a]\n192.0.2.21 a=a\n');
const chartIn = (app: any) => new Chart(app, `chart${app.node.children.length}`);
const claim = (app: any, request: object) =>
  new L.ResourceClaim(chartIn(app), 'a', { requests: [{ ...oneGpu.requests[0], ...request }] });
const extension = (app: any, props: object) =>
  new L.OperatorExtension(chartIn(app), 'a', { olm, bundle, installNamespace: 'a', ...props });
const pool = (app: any, all: lib.Hosts) => newStack({}, app).addWorkerPool('a', { hosts: all });
const stackIn = (app: any) => app.node.tryFindChild('prod') ?? newStack({}, app);
const itself = () => undefined;

/** How what a class's calls return gets into the app. */
const USES: Record<string, (result: any, app: any) => unknown> = {
  AddonChart: (chart, app) => newStack({}, app).addAddon('a', { charts: [newPod(chart, 'a').chart] }),
  Checks: (_, app) => newStack({}, app),
  ControlPlane: itself,
  ControlPlaneEndpoint: (endpoint, app) => newStack({ endpoint }, app),
  Delivery: (delivery, app) => newStack({ delivery, selfManaged: true }, app),
  DeviceClass: (deviceClass, app) => claim(app, { deviceClass }),
  DeviceSelector: (selector, app) => claim(app, { selectors: [selector] }),
  ExistingCluster: (cluster) => newPod(cluster, 'a'),
  FleetApp: itself,
  Hosts: (result, app) => result instanceof lib.Hosts && pool(app, result),
  InstallerPermissions: (permissions, app) => extension(app, { permissions }),
  Inventory: (result, app) => pool(app, result instanceof lib.Hosts ? result : result.group('a')),
  NkpRelease: (nkp, app) => newStack({ nkp }, app),
  NodeFile: (file, app) => newStack({ files: [file] }, app),
  OlmRelease: (release, app) => newPod(new L.ExistingCluster(app, 'a', { olm: release }), 'a'),
  OperatorBundle: (result, app) => Array.isArray(result) || extension(app, { bundle: result }),
  OperatorCatalog: (catalog, app) => extension(app, { catalog }),
  OperatorExtension: itself,
  Plan: (result) => process.stderr.write(Array.isArray(result) ? result.join() : result.toJsonText()),
  PodSchedulingContext: itself,
  PreprovisionedClusterStack: itself,
  RenderedFleet: itself,
  ResourceClaim: itself,
  ResourceClaimTemplate: itself,
  ResourceSliceDump: itself,
  SshKey: (privateKey, app) => newStack({ ssh: { user: 'a', privateKey } }, app),
  TemplateName: itself,
  WorkerPool: itself,
};

/** These only look things up for a rule. */
const LOOKUPS = ['Manifest', 'ManifestSet'];

/** What a method is called on. */
const RECEIVERS: Record<string, (app: any) => unknown> = {
  Checks: (app) => lib.Checks.of(app),
  ControlPlane: (app) => newStack({}, app).controlPlane,
  Hosts: () => lib.Inventory.fromFile(inventory).group('a'),
  Inventory: () => lib.Inventory.fromFile(inventory),
  OperatorBundle: () => bundle,
  Plan: () => lib.Plan.between(manifest, manifest),
  PreprovisionedClusterStack: (app) => newStack({}, app),
  RenderedFleet: (app) => app.render(),
  ResourceClaim: (app) => claim(app, {}),
  ResourceClaimTemplate: (app) => new L.ResourceClaimTemplate(chartIn(app), 'a', oneGpu),
  WorkerPool: (app) => stackIn(app).addWorkerPool('a', { hosts: hosts(21), nodeLabels: { pool: 'a' } }),
};

const sealed = {
  apiVersion: 'bitnami.com/v1alpha1',
  kind: 'SealedSecret',
  metadata: { name: 'a', namespace: 'default' },
  spec: { encryptedData: { 'ssh-privatekey': 'AgB1' } },
};

const embedded = [csv(), crd()].map((each) => ({
  type: 'olm.bundle.object',
  value: { data: btoa(JSON.stringify(each)) },
}));
const embedding = catalogDocuments({ properties: { '1.0.0': embedded } });

/** Sound values, by the call or class and the name, by the name, or by the type. */
const SAMPLES: Record<string, any> = {
  'Checks.enforce ruleId': 'invalid-name',
  'Checks.provide path': manifest,
  'Checks.runOnFiles paths': [manifest],
  'Checks.suppress ruleId': 'no-cni',
  'DeviceSelector name': `${DRIVER}/a`,
  'DeviceSelector.driver name': DRIVER,
  'Inventory.fromCsv path': scratchFile('hosts.csv', 'address,group\n192.0.2.21,a\n'),
  addressColumn: 'address',
  groupColumn: 'group',
  'Inventory.fromFile path': inventory,
  'NkpRelease.of version': '2.17',
  'OlmRelease.openShift version': '4.18',
  'OlmRelease.upstream version': '1.10.0',
  'OperatorBundle.fromCatalog path': scratchFile(
    'catalog.json',
    embedding.map((each) => JSON.stringify(each)).join('\n'),
  ),
  'OperatorBundle.fromDirectory path': bundleFolder(),
  'RenderedFleet.objects targetName': 'management',
  'ResourceSliceDump.new path': scratchFile('slices.json', JSON.stringify(sliceOf('a', []))),
  'SshKey.fromEncryptedFile path': scratchFile('key.json', JSON.stringify(sealed)),
  'WorkerPool.attract workload': (app: any) => newPod(stackIn(app).workload, 'a'),
  ApiObject: (app: any) => newStack({}, app).controlPlane.machineTemplate,
  Construct: (app: any) => chartIn(app),
  ControlPlaneEndpoint: lib.ControlPlaneEndpoint.loadBalancer('api.example.com'),
  Hosts: hosts(21),
  IConstruct: (app: any) => newPod(chartIn(app), 'a'),
  IDeviceClass: gpus,
  NkpRelease: lib.NkpRelease.of('2.17'),
  OlmRelease: olm,
  Size: require('cdk8s').Size.gibibytes(1),
  address: '192.0.2.10',
  addresses: ['192.0.2.21'],
  driver: DRIVER,
  expression: 'true',
  first: '192.0.2.21',
  hostPath: '/a',
  image: 'registry.example.com/a:1',
  kubernetesVersion: '1.34.3',
  last: '192.0.2.22',
  localPath: manifest,
  newPath: manifest,
  oldPath: manifest,
  operations: [],
  packageName: 'widgets',
  path: '/a',
  quantity: '1',
  repositoryUrl: 'https://git.example.com/fleet.git',
  url: 'https://example.com',
  version: '1.0.0',
};

/** Optional props without which a struct is refused or left unused. */
const USUAL: Record<string, object> = {
  ChartProps: { namespace: 'default' },
  PolicyRule: { apiGroups: [''], resources: ['pods'], verbs: ['get'] },
  AddonOptions: { manifests: [manifest] },
  DeviceClassProps: { driver: DRIVER },
  DeviceRequest: { deviceClass: gpus },
  FluxOptions: { repositoryUrl: SAMPLES.repositoryUrl },
  OperatorCatalogProps: { olm },
  OperatorExtensionProps: { olm, bundle },
  PodSchedulingContextProps: { kubernetesVersion: '1.30.0' },
  PreprovisionedClusterStackProps: { ssh: { user: 'a' } },
};

interface Scene {
  call: string;
  app: any;
}

function sample({ name, type }: any, scene: Scene): any {
  const known =
    SAMPLES[`${scene.call} ${name}`] ??
    SAMPLES[`${scene.call.split('.')[0]} ${name}`] ??
    SAMPLES[name] ??
    SAMPLES[shortName(type.fqn)];
  if (known !== undefined) return typeof known === 'function' ? known(scene.app) : known;
  if (type.collection)
    return type.collection.kind === 'map' ? {} : [sample({ type: type.collection.elementtype }, scene)];
  if (type.primitive) return ({ number: 1, boolean: true } as any)[type.primitive] ?? 'a';
  if (types[type.fqn]?.kind === 'enum') return Object.values(L[shortName(type.fqn)])[0];
  const required = propsOf(type.fqn).filter((each) => !each.optional);
  return {
    ...Object.fromEntries(required.map((each) => [each.name, sample(each, scene)])),
    ...USUAL[shortName(type.fqn)],
  };
}

type Place = [path: string, fill: (plant: string, scene: Scene) => unknown];

/** Each text within a type, with a way to make a value that has a credential there. */
function placesIn(type: any): Place[] {
  if (['string', 'any'].includes(type.primitive)) return [['', (plant) => plant]];
  if (type.collection) {
    const { kind, elementtype } = type.collection;
    const wrap = (value: unknown) => (kind === 'map' ? { a: value } : [value]);
    const items = placesIn(elementtype).map(([path, fill]): Place => [`[]${path}`, (...all) => wrap(fill(...all))]);
    const key: Place = ['{key}', (plant, scene) => ({ [plant]: sample({ type: elementtype }, scene) })];
    return kind === 'map' ? [key, ...items] : items;
  }
  return propsOf(type.fqn).flatMap(({ name, type: inner }) =>
    placesIn(inner).map(([path, fill]): Place => [
      `.${name}${path}`,
      (plant, scene) => ({ ...sample({ type }, scene), [name]: fill(plant, scene) }),
    ]),
  );
}

/** An L1 writes its props as they are, as an ApiObject does in the test of inputs. */
const CALLS = Object.values<any>(types)
  .filter(({ kind, namespace, name }) => kind === 'class' && !namespace && !LOOKUPS.includes(name))
  .flatMap((type) =>
    [{ name: 'new', ...type.initializer }, ...(type.methods ?? [])].map((method) => ({
      owner: type.name as string,
      call: `${type.name}.${method.name}`,
      method,
      places: (method.parameters ?? []).flatMap((parameter: any, index: number) =>
        placesIn(parameter.type).map(([path, fill]) => ({ path: parameter.name + path, index, fill })),
      ),
    })),
  )
  .filter(({ places }) => places.length > 0);

const scratch = scratchFolder();
let runs = 0;

function run({ owner, call, method }: (typeof CALLS)[number], place?: any, plant?: string) {
  const outdir = `${scratch}/${runs++}`;
  const output = outputOf(() => {
    const app = new lib.FleetApp({ outdir });
    const scene = { call, app };
    const args = method.parameters.map((each: any, index: number) =>
      index === place?.index ? place.fill(plant, scene) : sample(each, scene),
    );
    if (/Cluster(Stack)?\.new$/.test(call)) args[0] = app;
    const receiver = () => (method.static ? L[owner] : RECEIVERS[owner](app));
    USES[owner](method.name === 'new' ? new L[owner](...args) : receiver()[method.name](...args), app);
    app.synth();
  });
  return { ...output, text: `${output.text}\n${textsIn(outdir)}` };
}

test('every class that takes text is tried here', () => {
  expect(Object.keys(USES).sort()).toEqual([...new Set(CALLS.map(({ owner }) => owner))].sort());
});

describe.each(CALLS)('$call', (call) => {
  test('synthesizes with sound values, so that a planted one would be written', () => {
    const { failed, text: output } = run(call);
    expect(failed && output).toBe(false);
  });

  test('lets no planted credential reach a file or a message', () => {
    const leaks = call.places.flatMap((place: any, index: number) =>
      plantsFor(index + CALLS.indexOf(call)).flatMap(([form, plant]) => {
        const leak = leakIn(run(call, place, plant).text);
        return leak ? [`${place.path}, ${form}: ${leak}`] : [];
      }),
    );
    expect(leaks).toEqual([]);
  });
});
