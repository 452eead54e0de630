import { Duration } from 'cdk8s';
import { Checks, ClusterApiVersion, ControlPlaneEndpoint, type PreprovisionedClusterStack } from '../../src';
import { errorsOf, hosts, newStack } from '../support/stack';

const specOf = (stack: PreprovisionedClusterStack) => stack.controlPlane.kubeadmControlPlane.toJson().spec;
const endpoint = ControlPlaneEndpoint.loadBalancer('192.0.2.11');

test('a host as the endpoint, beside a spare, is refused, and gets no renewal even where that is suppressed', () => {
  const stack = newStack({ endpoint, controlPlane: { hosts: hosts(11, 12) } });
  expect(errorsOf(stack)).toMatchObject([{ rule: 'endpoint-is-host' }]);
  expect(specOf(stack).rolloutBefore).toBeUndefined();
});

test('a spare host is advised only where the endpoint is not the host itself', () => {
  const advice = (lastByte: number) =>
    Checks.of(newStack({ endpoint, controlPlane: { hosts: hosts(lastByte) } }))
      .run()
      .find(({ rule }) => rule === 'no-spare-host')?.fix;
  expect(advice(11)).toContain('a spare would not help');
  expect(advice(12)).toContain('Add a spare host');
});

test.each([
  [14, 7],
  [90, 45],
  [181, 90],
  [365, 180],
  [1000, 180],
])('certificates that last %i days are renewed %i days early', (validity, lead) => {
  const stack = newStack({
    clusterApiVersion: ClusterApiVersion.V1BETA2,
    controlPlane: { hosts: hosts(11, 12, 13), certificateValidity: Duration.days(validity) },
  });
  expect(specOf(stack).rollout.before.certificatesExpiryDays).toBe(lead);
  expect(errorsOf(stack)).toEqual([]);
});
