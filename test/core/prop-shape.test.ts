import { App, Chart } from 'cdk8s';
import * as lib from '../../src';
import { gpus, newPod, oneGpu, sliceOf } from '../support/devices';
import { bundleOf } from '../support/operators';
import { scratchFile } from '../support/scratch';
import { hosts, newStack } from '../support/stack';

// The assembly lists every call that takes a struct, so a new one fails here until it has a shape and a row below.

const { types } = JSON.parse(require('node:fs').readFileSync(require.resolve('../../.jsii'), 'utf8'));
const L: any = lib;
const shortName = (fqn: string) => fqn.slice(fqn.indexOf('.') + 1);
const itemOf = (type: any) => (type.collection?.kind === 'array' ? type.collection.elementtype : type);
const CHART_PROPS = { properties: [{ name: 'disableResourceNameHashes', type: {} }] };
const structOf = (type: any) => {
  const { fqn } = itemOf(type);
  return fqn === 'cdk8s.ChartProps' ? CHART_PROPS : types[fqn]?.datatype && types[fqn];
};
const propsOf = (struct: any): any[] => [
  ...(struct.properties ?? []),
  ...(struct.interfaces ?? []).flatMap((fqn: string) => propsOf(structOf({ fqn }))),
];

/** L1 classes are left out: they keep unknown fields, for the schema rules to report. */
const PARAMETERS: [string, any][] = Object.values<any>(types)
  .filter(({ kind, namespace }) => kind === 'class' && !namespace)
  .flatMap((type) =>
    [{ name: 'new', ...type.initializer }, ...(type.methods ?? [])].flatMap(({ name, parameters = [] }) =>
      parameters
        .filter((each: any) => structOf(each.type))
        .map((each: any) => [`${type.name}.${name}(${each.name})`, each.type]),
    ),
  );

const olm = lib.OlmRelease.upstream('1.10.0');
const file = scratchFile('slices.json', JSON.stringify(sliceOf('a', [])));
const bundle = bundleOf();
const extension = (app: App, props: object) =>
  new L.OperatorExtension(chartIn(app), 'a', { olm, bundle, installNamespace: 'a', ...props });
const chartIn = (app: App) => new Chart(app, `chart${app.node.children.length}`);
const withFile = (app: App, each: lib.NodeFile) => newStack({ files: [each] }, app);

/** Makes each call with the given struct, and uses its result in the app. */
const CALLS: Record<string, (struct: any, app: App) => unknown> = {
  'AddonChart.new(props)': (props, app) =>
    newStack({}, app).addAddon('a', { charts: [newPod(new L.AddonChart('a', props), 'a').chart] }),
  'Checks.assumeExists(ref)': (ref, app) => lib.Checks.of(app).assumeExists(ref),
  'Checks.runOnFiles(options)': (options) => lib.Checks.runOnFiles([file], options),
  'ControlPlane.configure(options)': (options, app) => newStack({}, app).controlPlane.configure(options),
  'ControlPlaneEndpoint.loadBalancer(options)': (options, app) =>
    newStack({ endpoint: L.ControlPlaneEndpoint.loadBalancer('a', options) }, app),
  'ControlPlaneEndpoint.virtualIp(options)': (options, app) =>
    newStack({ endpoint: L.ControlPlaneEndpoint.virtualIp('a', options) }, app),
  'Delivery.argoCd(options)': (options) => L.Delivery.argoCd(options),
  'Delivery.flux(options)': (options) => L.Delivery.flux(options),
  'DeviceClass.new(props)': (props, app) => new L.DeviceClass(chartIn(app), 'a', { driver: 'a.example.com', ...props }),
  'ExistingCluster.new(props)': (props, app) => new L.ExistingCluster(app, 'a', props),
  'FleetApp.new(props)': (props) => new L.FleetApp(props),
  'InstallerPermissions.fromRules(rules)': (rules, app) =>
    extension(app, { permissions: L.InstallerPermissions.fromRules(rules) }),
  'InstallerPermissions.fromRules(options)': (options, app) =>
    extension(app, { permissions: L.InstallerPermissions.fromRules([], options) }),
  'Inventory.fromCsv(options)': (options) => L.Inventory.fromCsv(file, options),
  'NodeFile.fromFile(options)': (options, app) => withFile(app, L.NodeFile.fromFile('/a', file, options)),
  'NodeFile.fromSecret(options)': (options, app) => withFile(app, L.NodeFile.fromSecret('/a', 'a', 'a', options)),
  'NodeFile.fromText(options)': (options, app) => withFile(app, L.NodeFile.fromText('/a', 'a', options)),
  'OlmRelease.openShift(options)': (options, app) => newStack({ olm: L.OlmRelease.openShift('4.18', options) }, app),
  'OlmRelease.upstream(options)': (options, app) =>
    new L.ExistingCluster(app, 'a', { olm: L.OlmRelease.upstream('1.10.0', options) }),
  'OperatorBundle.objects(options)': (options) => bundle.objects(options),
  'OperatorCatalog.new(props)': (props, app) => new L.OperatorCatalog(chartIn(app), 'a', { olm, ...props }),
  'OperatorCatalog.fromName(options)': (options, app) =>
    extension(app, { catalog: L.OperatorCatalog.fromName('a', options) }),
  'OperatorExtension.new(props)': (props, app) => extension(app, props),
  'Plan.between(options)': (options) => L.Plan.between(file, file, options),
  'Plan.objections(gate)': (gate) => L.Plan.between(file, file).objections(gate),
  'PodSchedulingContext.new(props)': (props, app) =>
    new L.PodSchedulingContext(chartIn(app), 'a', { kubernetesVersion: '1.30.0', ...props }),
  'PreprovisionedClusterStack.new(props)': (props, app) => newStack(props, app),
  'PreprovisionedClusterStack.addAddon(options)': (options, app) =>
    newStack({}, app).addAddon('a', { manifests: [file], ...options }),
  'PreprovisionedClusterStack.addWorkerPool(options)': (options, app) => newStack({}, app).addWorkerPool('a', options),
  'PreprovisionedClusterStack.configure(options)': (options, app) => newStack({}, app).configure(options),
  'ResourceClaim.new(props)': (props, app) => new L.ResourceClaim(chartIn(app), 'a', props),
  'ResourceClaim.attachTo(options)': (options, app) =>
    new L.ResourceClaim(chartIn(app), 'a', oneGpu).attachTo(newPod(chartIn(app), 'a'), options),
  'ResourceClaimTemplate.new(props)': (props, app) => new L.ResourceClaimTemplate(chartIn(app), 'a', props),
  'ResourceClaimTemplate.attachTo(options)': (options, app) =>
    new L.ResourceClaimTemplate(chartIn(app), 'a', oneGpu).attachTo(newPod(chartIn(app), 'a'), options),
  'ResourceSliceDump.new(props)': (props, app) => new L.ResourceSliceDump(app, 'a', props),
  'WorkerPool.attract(options)': (options, app) =>
    newStack({}, app)
      .addWorkerPool('a', { hosts: hosts(21) })
      .attract(newPod(chartIn(app), 'a'), options),
  'SshKey.fromExternalSecret(options)': (options, app) =>
    newStack({ ssh: { user: 'a', privateKey: L.SshKey.fromExternalSecret(options) } }, app),
  'WorkerPool.configure(options)': (options, app) =>
    newStack({}, app)
      .addWorkerPool('a', { hosts: hosts(21) })
      .configure(options),
};

/** A Target has one field that `find` reads, and it is required. */
const LOOKUP = 'ManifestSet.find(target)';

/** Values for required props, by their name or by their type. */
const SAMPLES: Record<string, unknown> = {
  ControlPlaneEndpoint: lib.ControlPlaneEndpoint.loadBalancer('a'),
  Hosts: hosts(21),
  IDeviceClass: gpus,
  OlmRelease: olm,
  kubernetesVersion: '1.34.3',
  operations: [],
  path: file,
  repositoryUrl: 'https://git.example.com/fleet.git',
  requests: oneGpu.requests,
  url: 'https://example.com',
};

function sample(type: any, extra: object = {}): unknown {
  if (type.collection) return type.collection.kind === 'array' ? [sample(itemOf(type), extra)] : {};
  if (!structOf(type))
    return type.fqn
      ? SAMPLES[shortName(type.fqn)]
      : { string: 'a', number: 1, boolean: true }[type.primitive as string];
  const required = propsOf(structOf(type)).filter(
    ({ optional, type: each }) => !optional && Object.keys(each).length > 0,
  );
  return {
    ...Object.fromEntries(required.map((each) => [each.name, SAMPLES[each.name] ?? sample(each.type)])),
    ...extra,
  };
}

/** For the struct and each struct within it: a value in which one prop has its last letter doubled. */
function misspelt(type: any): { meant: string; value: unknown }[] {
  const props = propsOf(structOf(type));
  const meant = props[0].name;
  const nested = props
    .filter((each) => structOf(each.type))
    .flatMap((each) =>
      misspelt(each.type).map((inner) => ({ ...inner, value: sample(type, { [each.name]: inner.value }) })),
    );
  return [{ meant, value: sample(type, { [meant + meant.at(-1)]: 'a' }) }, ...nested];
}

function complaintsOf(call: (app: App) => any): string {
  try {
    const app = new lib.FleetApp();
    const result = call(app);
    const findings = lib.Checks.of(result instanceof App ? result : app).run();
    return findings.map(({ severity, message, fix }) => (severity === 'error' ? `${message} ${fix}` : '')).join('\n');
  } catch (error) {
    return (error as Error).message;
  }
}

test('every call that takes a struct is tried here', () => {
  expect([...Object.keys(CALLS), LOOKUP].sort()).toEqual(PARAMETERS.map(([call]) => call).sort());
});

test.each(PARAMETERS.filter(([call]) => call in CALLS))('%s refuses a misspelt prop at any depth', (call, type) => {
  for (const { meant, value } of misspelt(type)) {
    expect(complaintsOf((app) => CALLS[call](value, app))).toMatch(
      new RegExp(`${meant}${meant.at(-1)}\\b.*Did you mean ${meant}\\?`),
    );
  }
});

test.each([
  ['podCIDRs', {}, 'error'],
  ['pod_cidrs', {}, 'error'],
  ['shs', {}, 'error'],
  ['podCIDRs', { podCidrs: ['172.16.0.0/16'] }, 'error'],
  ['serviceCidrList', {}, 'error'],
  ['controlPlaneHosts', {}, 'warning'],
  ['os', {}, 'warning'],
  ['roles', {}, 'warning'],
  ['team', {}, 'warning'],
])('the key %s beside %j is a finding of severity %s', (key, others, severity) => {
  const findings = lib.Checks.of(newStack({ [key]: 'a', ...others })).run();
  expect(findings.filter(({ rule }) => rule === 'unknown-prop')).toMatchObject([{ severity }]);
});
