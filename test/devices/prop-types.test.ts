import * as plus from 'cdk8s-plus-33';
import { Checks, Comparison, DeviceClass, DeviceSelector, ResourceClaim, ResourceClaimTemplate } from '../../src';
import { DRIVER, gpus, newChart, oneGpu } from '../support/devices';

const selector = DeviceSelector.driver(DRIVER);
const asking = (request: object) => ({ requests: [{ name: 'gpu', deviceClass: gpus, ...request }] });

test.each([
  [{}, 'requests takes a list'],
  [asking({ deviceClass: DRIVER }), `deviceClass takes a DeviceClass, or DeviceClass.fromName('${DRIVER}')`],
  [asking({ selectors: selector }), 'selectors go in a list'],
  [asking({ firstAvailable: [{ name: 'a', deviceClass: gpus, selectors: ['true'] }] }), 'selectors go in a list'],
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

test('a slip in a class or a selector is named', () => {
  expect(() => new DeviceClass(newChart(), 'c', { selectors: selector as never })).toThrow('devices/c: selectors go');
  expect(() => DeviceSelector.anyOf(selector as never)).toThrow('selectors go in a list');
  expect(() => DeviceSelector.capacity('a.b/m', Comparison.AT_LEAST, '40Gi' as never)).toThrow('use capacityQuantity');
});

test('a container in place of its workload is named', () => {
  const chart = newChart();
  const [container] = new plus.Pod(chart, 'pod', { containers: [{ image: 'a' }] }).containers;
  const claim = new ResourceClaim(chart, 'c', oneGpu);
  expect(() => claim.attachTo(container as never)).toThrow('devices/c: attachTo takes a workload');
});
