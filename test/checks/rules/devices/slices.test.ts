import { draObject, DRIVER, sliceOf } from '../../../support/devices';
import { findingsIn } from '../../../support/manifests';
import { counting, drawing, MISTAKES_UP_TO_1_34, slice, tainted } from './slice-cases';

const errorsOn = (kubernetesVersion: string | undefined, object: object) =>
  findingsIn([object], { target: { kubernetesVersion } }).filter(({ severity }) => severity === 'error');
const fieldsOn = (version: string | undefined, object: object) => errorsOn(version, object).map(({ field }) => field);

test.each(MISTAKES_UP_TO_1_34)('up to 1.34, %s', (_, wrong, field, right) => {
  expect(fieldsOn('1.34', wrong)).toEqual([field]);
  expect(fieldsOn('1.34', right)).toEqual([]);
  expect(fieldsOn(undefined, wrong)).toEqual([]);
});

test('from 1.35, counters have slices of their own, and tainted devices have other limits', () => {
  const user = { ...drawing({}), spec: { ...drawing({}).spec, sharedCounters: undefined } };
  expect(fieldsOn('1.35', drawing({}))).toEqual(['spec.sharedCounters']);
  expect(fieldsOn('1.35', slice({}, { ...counting({}), devices: [] }))).toEqual([]);
  expect(['1.34', '1.35', undefined].map((version) => fieldsOn(version, user).length)).toEqual([1, 0, 0]);
  expect([16, 17].map((count) => fieldsOn('1.35', tainted(count, 'None')).length)).toEqual([0, 1]);
  const devices = Array.from({ length: 65 }, (_, index) => ({ ...tainted(1).spec.devices[0], name: `gpu-${index}` }));
  expect(['1.34', '1.35'].map((version) => fieldsOn(version, sliceOf('node', devices)))).toEqual([
    [],
    ['spec.devices'],
  ]);
});

test('a taint rule selects by class only up to 1.34', () => {
  const spec = { deviceSelector: { deviceClassName: DRIVER }, taint: { key: 'a', effect: 'NoSchedule' } };
  const rule = draObject('DeviceTaintRule', 'drain', spec, 'v1alpha3');
  expect(fieldsOn('1.34', rule)).toEqual([]);
  expect(fieldsOn('1.35', rule)).toEqual(['spec.deviceSelector.deviceClassName']);
});

describe('v1alpha2', () => {
  const old = (kind: string, body: object) => ({
    apiVersion: 'resource.k8s.io/v1alpha2',
    kind,
    metadata: { name: 'a' },
    ...body,
  });
  const entry = (selector: string) => ({ driverName: DRIVER, requests: [{ namedResources: { selector } }] });
  const asking = (...driverRequests: object[]) => old('ResourceClaimParameters', { driverRequests });
  const having = (attribute: object) =>
    old('ResourceSlice', {
      driverName: DRIVER,
      namedResources: { instances: [{ name: 'a', attributes: [{ name: 'a', ...attribute }] }] },
    });
  const ATTRIBUTE = 'namedResources.instances[0].attributes[0]';

  test.each([
    [
      'driverRequests[0].requests[0].namedResources.selector',
      asking(entry('device.driver == "a"')),
      asking(entry('attributes.bool["a"]')),
    ],
    ['driverRequests[1].driverName', asking(entry('true'), entry('true')), asking(entry('true'))],
    [
      'filters[0]',
      old('ResourceClassParameters', { filters: [{ driverName: DRIVER }] }),
      old('ResourceClassParameters', {}),
    ],
    [ATTRIBUTE, having({ int: 1, bool: false }), having({ bool: false })],
    [`${ATTRIBUTE}.quantity`, having({ quantity: '1GB' }), having({ quantity: '1G' })],
  ])('a mistake at %s is one finding', (field, wrong, right) => {
    expect(errorsOn('1.30', wrong)).toMatchObject([{ rule: 'invalid-named-resources', field }]);
    expect(errorsOn('1.30', right)).toEqual([]);
  });
});
