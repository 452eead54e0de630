import { App, Chart } from 'cdk8s';
import * as ours from '../../src';
import { newStack } from '../support/stack';

// The bundle is a second copy of the code in src/.
const other = require('../../lib/bundle');

const TWICE = /cdk8s-preprovisioned is installed twice.*\n.*peer dependency/;

test.each<[string, () => unknown]>([
  ['a cluster in our FleetApp', () => new other.ExistingCluster(new ours.FleetApp(), 'edge')],
  ['a FleetApp around our cluster', () => new ours.ExistingCluster(new other.FleetApp(), 'edge')],
  ['an L1 in our stack', () => new other.core_v1.ConfigMap(newStack().workload, 'a', {})],
  ['Checks on our plain App', () => other.Checks.of(newStack())],
  ['Hosts', () => newStack({ controlPlane: { hosts: other.Hosts.of(['192.0.2.11']) } })],
  ['an AddonChart', () => newStack().addAddon('a', { charts: [new other.AddonChart('a')] })],
  ['a Delivery', () => new ours.FleetApp({ delivery: other.Delivery.kubectl() })],
])('%s from a second copy is refused by name', (_, call) => expect(call).toThrow(TWICE));

test('a cluster from a release that marks no app is refused at synthesis', () => {
  class ExistingCluster extends Chart {
    static [Symbol.for('jsii.rtti')] = { fqn: 'cdk8s-preprovisioned.ExistingCluster' };
    clusterName = 'edge';
  }
  const app = new ours.FleetApp();
  new ExistingCluster(app, 'edge');
  expect(() => app.synthYaml()).toThrow(TWICE);
});

test('two copies can each have an app of their own', () => {
  for (const copy of [ours, other]) {
    const app = new App();
    new copy.core_v1.ConfigMap(new Chart(app, 'a'), 'settings', {});
    expect(app.synthYaml()).toContain('name: settings');
  }
});
