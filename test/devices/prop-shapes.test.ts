import * as plus from 'cdk8s-plus-33';
import { Checks, Comparison, DeviceClass, DeviceSelector, ResourceClaim, ResourceClaimTemplate } from '../../src';
import { DRIVER, gpus, newChart, oneGpu } from '../support/devices';

const selector = DeviceSelector.driver(DRIVER);
const asking = (request: object) => ({ requests: [{ name: 'gpu', deviceClass: gpus, ...request }] });

test.each([
  [{}, 'requests must be a list'],
  [asking({ deviceClass: DRIVER }), 'requests[0].deviceClass must be a DeviceClass, or DeviceClass.fromName'],
  [asking({ selectors: selector }), 'requests[0].selectors must be a list'],
  [
    asking({ firstAvailable: [{ name: 'a', deviceClass: gpus, selectors: ['true'] }] }),
    'requests[0].firstAvailable[0].selectors[0] must be a selector',
  ],
])('in a program whose types are not checked, a slip in a claim is named (%#)', (props, message) => {
  expect(() => new ResourceClaim(newChart(), 'c', props as never)).toThrow(`devices/c: ${message}`);
  expect(() => new ResourceClaimTemplate(newChart(), 'c', props as never)).toThrow(`devices/c: ${message}`);
});

test('a misspelt prop is not dropped without a word', () => {
  const claim = new ResourceClaimTemplate(newChart(), 'c', asking({ selector: [selector] }));
  expect(Checks.of(claim).run()).toMatchObject([
    { rule: 'unknown-prop', message: expect.stringContaining('requests[0].selector,'), fix: 'Did you mean selectors?' },
  ]);
});

test('a misspelt option of a class or of attachTo is named', () => {
  const chart = newChart();
  const deviceClass = new DeviceClass(chart, 'c', { driver: DRIVER, selector: [selector] } as object);
  expect(Checks.of(deviceClass).run()).toMatchObject([{ rule: 'unknown-prop', fix: 'Did you mean selectors?' }]);
  const pod = new plus.Pod(chart, 'pod', { containers: [{ image: 'a' }] });
  const claim = new ResourceClaim(chart, 'claim', oneGpu);
  expect(() => claim.attachTo(pod, { container: ['main'] } as object)).toThrow('Did you mean containers?');
});

test('a slip in a class or a selector is named', () => {
  expect(() => new DeviceClass(newChart(), 'c', { selectors: selector as never })).toThrow(
    'devices/c: selectors must be a list',
  );
  expect(() => DeviceSelector.anyOf(selector as never)).toThrow('must be a list');
  expect(() => DeviceSelector.capacity('a.b/m', Comparison.AT_LEAST, '40Gi' as never)).toThrow('use capacityQuantity');
});

test('a container in place of its workload is named', () => {
  const chart = newChart();
  const [container] = new plus.Pod(chart, 'pod', { containers: [{ image: 'a' }] }).containers;
  const claim = new ResourceClaim(chart, 'c', oneGpu);
  expect(() => claim.attachTo(container as never)).toThrow('devices/c: attachTo takes a workload');
});
