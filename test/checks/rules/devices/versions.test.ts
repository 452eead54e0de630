import { draObject, DRIVER, sliceOf } from '../../../support/devices';
import { findingsIn } from '../../../support/manifests';
import { asking, claim, pod, selecting } from './cases';

const on = (kubernetesVersion: string | undefined, ...objects: object[]) =>
  findingsIn(objects, { target: { kubernetesVersion } }).map(
    ({ severity, rule, message }) => `${severity} ${rule} ${message}`,
  );
const only = (pattern: RegExp) => [expect.stringMatching(pattern)];
const flat = (fields: object, version = 'v1beta1') => claim({ requests: [{ name: 'gpu', ...fields }] }, version);
const plain = { deviceClassName: DRIVER };
const old = draObject('ResourceClaim', 'shared', { resourceClassName: DRIVER }, 'v1alpha2');
const nested = [{ name: 'c', source: { resourceClaimName: 'shared' } }];

test('a version that the cluster cannot serve names the first that can, and the Pod is not blamed too', () => {
  expect(on('1.30', claim(), pod())).toEqual(only(/^error dra-version-not-served .* needs Kubernetes 1.34 or later/));
  expect(on('1.31', old, pod(nested))).toEqual(only(/^error dra-version-not-served .* 1.27 to 1.30/));
  expect(on('1.33', flat(plain, 'v1alpha3'), pod())).toEqual([]);
});

test('a field goes by the minor, and not by the API version', () => {
  const alternatives = flat({ firstAvailable: [{ name: 'a', ...plain }] });
  expect(on('1.32', alternatives)).toEqual(
    only(/^error dra-feature-not-in-version firstAvailable needs Kubernetes 1.33/),
  );
  expect(on('1.33', alternatives)).toEqual(only(/^warning dra-off-by-default .* DRAPrioritizedList/));
  expect(on('1.34', alternatives)).toEqual(only(/^warning dra-off-by-default .*v1beta1 only on request/));
  expect(on(undefined, alternatives)).toEqual([]);
});

test('a gate that has become the default is not asked for', () => {
  const share = asking({ capacity: { requests: { memory: '1Gi' } } });
  expect(on('1.35', share)).toEqual(only(/^warning dra-off-by-default capacity needs the gate DRAConsumableCapacity/));
  expect(on('1.36', share)).toEqual([]);
});

test("a Pod's form goes by its cluster, or else by its claim", () => {
  expect(on('1.30', old, pod())).toEqual(only(/^error pod-claim-form/));
  expect(on(undefined, old, pod())).toEqual(only(/^error pod-claim-form/));
  expect(on('1.30', old, pod(nested, [{ name: 'c', request: 'gpu' }]))).toEqual(only(/needs Kubernetes 1.31/));
  expect(on('1.30', old, pod(nested, undefined, { nodeName: 'node' }))).toEqual([]);
});

test('the lenient semver() needs 1.34', () => {
  const lenient = selecting('semver("1", true) == semver("1.0.0")');
  expect(on('1.33', { ...lenient, apiVersion: 'resource.k8s.io/v1beta2' })).toEqual(only(/only from Kubernetes 1.34/));
  expect(on('1.34', lenient)).toEqual([]);
});

test('admin access needs a label from 1.33, and is only a warning in a namespace that is not written here', () => {
  const monitor = { ...flat({ ...plain, adminAccess: true }, 'v1alpha3'), metadata: { name: 'm', namespace: 'ops' } };
  const namespace = (labels: object) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'ops', labels } });
  const about = (found: string[]) => found.filter((each) => each.includes('admin-access-not-allowed'));
  expect(on('1.31', monitor, namespace({}))).toEqual([]);
  expect(about(on('1.33', monitor, namespace({})))).toEqual(only(/^error .* resource.k8s.io\/admin-access/));
  expect(about(on('1.33', monitor, namespace({ 'resource.k8s.io/admin-access': 'true' })))).toEqual([]);
  expect(about(on('1.33', monitor))).toEqual(only(/^warning/));
});

test('a taint rule on 1.36 is not sent to v1, which lacks it', () => {
  const rule = draObject('DeviceTaintRule', 'drain', { taint: { key: 'a', effect: 'None' } }, 'v1beta2');
  expect(findingsIn([rule], { target: { kubernetesVersion: '1.36' } })).toMatchObject([
    { rule: 'dra-off-by-default', fix: expect.stringMatching(/^Add the version .* DRADeviceTaintRules/) },
  ]);
});

describe('attributes that are lists', () => {
  const device = (name: string, ints: number[]) => ({
    name,
    attributes: {
      numa: { ints },
      modes: { strings: ['fp8', name] },
      sdk: { versions: ['1.0.0'] },
      one: { string: 'x' },
    },
  });
  const provided = [sliceOf('node', [device('a', [0, 1]), device('b', [1, 2]), device('c', [2, 0]), device('d', [7])])];
  const rules = (object: object) =>
    findingsIn([object], { target: { kubernetesVersion: '1.38' }, provided }).map(({ rule }) => rule);
  const several = (count: number, constraint: object, fields = {}) =>
    claim({ requests: [{ name: 'gpu', exactly: { ...plain, count, ...fields } }], constraints: [constraint] });

  test.each([
    ['$.modes.includes("b") && $.numa.includes(2) && $.one.includes("x") && $.sdk.includes(semver("1.0.0"))', []],
    ['"fp8" in $.modes', []],
    ['$.modes.includes("fp") || $.one.includes("") || $.numa.includes("1")', ['no-node-meets-claim']],
  ])('are read by %s', (expression, expected) => {
    expect(rules(selecting(expression))).toEqual(expected);
  });

  test('match where all share a value, and are distinct where no two do', () => {
    const found = ['matchAttribute', 'distinctAttribute'].flatMap((key) =>
      [2, 3].map((count) => rules(several(count, { [key]: `${DRIVER}/numa` })).join()),
    );
    expect(found).toEqual(['', 'no-node-meets-claim', '', 'no-node-meets-claim']);
  });

  test('need 1.36, and a gate until 1.38', () => {
    const includes = selecting('$.modes.includes("a")');
    expect(on('1.35', includes)).toEqual(only(/^error .* includes\(\) needs Kubernetes 1.36/));
    expect(on('1.37', includes)).toEqual(only(/^warning .* DRAListTypeAttributes/));
  });

  test('have from 1 to 48 values, in a slice of up to 64 devices', () => {
    const upTo = (length: number) => Array.from({ length }, (_, index) => index);
    const refusals = (...devices: object[]) =>
      rules(sliceOf('other', devices)).filter((rule) => rule !== 'written-resource-slice');
    expect([44, 45, 0].map((count) => refusals(device('a', upTo(count))).length)).toEqual([0, 1, 1]);
    expect(refusals(...upTo(65).map((index) => device(`d${index}`, [0])))).toEqual(['device-limit-exceeded']);
  });

  test('a derived attribute is not looked for on the devices, and needs a constraint', () => {
    const derivedAttributes = [{ name: 'derived/node', expression: '1' }];
    const found = (matchAttribute: string) => rules(several(2, { matchAttribute }, { derivedAttributes }));
    expect(found('derived/node')).toEqual(['dra-off-by-default']);
    expect(found(`${DRIVER}/numa`)).toEqual(['invalid-device-constraint', 'dra-off-by-default']);
  });
});

test('a slice skips only the calls that there are', () => {
  const skipping = (...skipNodeOperations: string[]) => {
    const slice = sliceOf('node', [{ name: 'a' }]);
    return on('1.38', { ...slice, spec: { ...slice.spec, skipNodeOperations } }).filter((each) => /^error/.test(each));
  };
  expect([skipping('*'), skipping('NodePrepare')]).toEqual([[], only(/^error invalid-resource-slice/)]);
});
