import { canonicalJson, wireField } from '../../../src/manifests/canonical';
import { setOf } from '../../support/manifests';

const pool = (version: string, spec: object) => ({
  apiVersion: `cluster.x-k8s.io/${version}`,
  kind: 'MachineDeployment',
  metadata: { name: 'a', namespace: 'n' },
  spec: { clusterName: 'c', ...spec },
});

test('what the webhooks add makes no difference', () => {
  const labels = { 'cluster.x-k8s.io/cluster-name': 'c', 'cluster.x-k8s.io/deployment-name': 'a' };
  const reference = { apiVersion: 'example.com/v1', kind: 'T', name: 't' };
  const written = pool('v1beta1', {
    selector: {},
    template: { spec: { version: '1.34.3', infrastructureRef: reference } },
  });
  const stored = pool('v1beta1', {
    replicas: 1,
    minReadySeconds: 0,
    selector: { matchLabels: labels },
    strategy: { type: 'RollingUpdate', rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } },
    template: {
      metadata: { labels },
      spec: { version: 'v1.34.3', infrastructureRef: { ...reference, namespace: 'n' } },
    },
  });
  expect(canonicalJson({ ...stored, status: { phase: 'Running' } })).toEqual(canonicalJson(written));
});

test('a duration is the same in any spelling and version', () => {
  const spelt = (nodeDrainTimeout: string) =>
    canonicalJson(pool('v1beta1', { template: { spec: { nodeDrainTimeout } } }));
  const inSeconds = pool('v1beta2', { template: { spec: { deletion: { nodeDrainTimeoutSeconds: 5400 } } } });
  expect(spelt('1h30m0s')).toEqual(canonicalJson(inSeconds));
  expect(spelt('1.5h')).toEqual(canonicalJson(inSeconds));
  expect(spelt('91m')).not.toEqual(canonicalJson(inSeconds));
});

test("a canonical field leads back to v1beta2's own", () => {
  const kubeletExtraArgs = [{ name: 'v' }, { name: 'max-pods' }];
  const [deployment, template] = setOf([
    pool('v1beta2', {}),
    {
      apiVersion: 'bootstrap.cluster.x-k8s.io/v1beta2',
      kind: 'KubeadmConfigTemplate',
      spec: { template: { spec: { joinConfiguration: { nodeRegistration: { kubeletExtraArgs } } } } },
    },
  ]).objects;
  expect(wireField(deployment, 'spec.strategy.rollingUpdate.maxSurge')).toBe(
    'spec.rollout.strategy.rollingUpdate.maxSurge',
  );
  expect(wireField(deployment, 'spec.strategy.rollingUpdate.deletePolicy')).toBe('spec.deletion.order');
  const flags = 'spec.template.spec.joinConfiguration.nodeRegistration.kubeletExtraArgs';
  expect(wireField(template, `${flags}.max-pods`)).toBe(`${flags}[1]`);
});
