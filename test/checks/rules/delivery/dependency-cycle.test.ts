import { Chart } from 'cdk8s';
import type { Construct } from 'constructs';
import { Checks } from '../../../../src';
import { addCluster, addObject, newFleet } from '../../../support/fleet';

const cycles = (scope: Construct) =>
  Checks.of(scope)
    .run()
    .filter(({ rule }) => rule === 'dependency-cycle');

function charts(count: number) {
  const app = newFleet();
  const all = Array.from({ length: count }, (_, index) => new Chart(app, `chart-${index}`));
  all.forEach((chart, index) => addObject(chart, 'v1 ConfigMap', `c${index}`, 'default'));
  all.slice(1).forEach((chart, index) => chart.addDependency(all[index]));
  return all;
}

test('a circle of charts is one finding that spells the circle', () => {
  const all = charts(3);
  expect(cycles(all[0])).toEqual([]);
  all[0].addDependency(all[2]);
  const [finding, ...others] = cycles(all[0]);
  expect(others).toEqual([]);
  expect(finding.message).toBe(
    'ConfigMap default/c0 depends on ConfigMap default/c2, which depends on ConfigMap default/c1, ' +
      'which depends on ConfigMap default/c0. None can be applied first.',
  );
});

test('a circle of 5,000 neither overflows the stack nor fills the screen', () => {
  const all = charts(5000);
  all[0].addDependency(all[4999]);
  expect(cycles(all[0]).map(({ message }) => message)).toEqual([expect.stringContaining('through 4992 more')]);
});

test('a cluster cannot wait for its own workload, but the workload can wait for it', () => {
  const prod = addCluster(newFleet(), 'prod');
  addObject(prod.workload, 'v1 ConfigMap', 'settings', 'default');
  prod.workload.addDependency(prod);
  expect(cycles(prod)).toEqual([]);
  prod.addDependency(prod.workload);
  expect(cycles(prod)).toHaveLength(1);
});

test('a dependency against a plain reference is no circle', () => {
  const prod = addCluster(newFleet(), 'prod');
  prod.controlPlane.kubeadmControlPlane.addDependency(prod.cluster);
  expect(cycles(prod)).toEqual([]);
});

test('the cluster that wrote a shared Namespace can wait for another in it', () => {
  const app = newFleet();
  const [first, second] = ['first', 'second'].map((name) => addCluster(app, name, { namespace: 'clusters' }));
  first.addDependency(second);
  expect(cycles(app)).toEqual([]);
});

test('a chart can depend on its own object, and an object on its own chart', () => {
  const [chart] = charts(1);
  chart.addDependency(addObject(chart, 'v1 ConfigMap', 'first', 'default'));
  addObject(chart, 'v1 ConfigMap', 'last', 'default').addDependency(chart);
  expect(cycles(chart)).toEqual([]);
});
