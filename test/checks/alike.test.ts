import { App } from 'cdk8s';
import { Checks, ControlPlaneEndpoint, Hosts, PreprovisionedClusterStack, type WorkerPoolOptions } from '../../src';
import { Manifest } from '../../src/manifests/manifest';
import { ManifestSet } from '../../src/manifests/manifest-set';
import { runRules } from '../../src/checks/engine';
import { API_VERSIONS, setFlags, soundBundle } from '../support/bundle';

// What several objects have in common is judged once. Each must still get its own findings, and no other's.

const JOIN_FLAGS = 'joinConfiguration.nodeRegistration.kubeletExtraArgs';

/** A cluster for each of the pools, and what is found in them. */
function findingsFor(pools: readonly Partial<WorkerPoolOptions>[], props: (index: number) => object = () => ({})) {
  const app = new App();
  Checks.of(app).suppress('no-cni', 'Not under test.');
  pools.forEach((pool, index) => {
    const hosts = (...names: string[]) => Hosts.of(names.map((name) => `${name}.c${index}.example.com`));
    new PreprovisionedClusterStack(app, `c${index}`, {
      kubernetesVersion: '1.34.3',
      endpoint: ControlPlaneEndpoint.loadBalancer(`api.c${index}.example.com`),
      ssh: { user: 'konvoy' },
      controlPlane: { hosts: hosts('a', 'b', 'c') },
      ...props(index),
    }).addWorkerPool('general', { hosts: hosts('d', 'e'), ...pool });
  });
  return Checks.of(app)
    .run()
    .map(({ rule, origin, field }) => `${rule} ${origin.split('/')[0]} ${field}`);
}

test('a fault in a kubeadm spec is reported for each cluster that has it, at the field of its API version', () => {
  const misspelt = { kubeletArgs: { 'max-pod': '200' } };
  const found = findingsFor([misspelt, { kubeletArgs: { 'max-pods': '200' } }, misspelt, misspelt], (index) => ({
    clusterApiVersion: API_VERSIONS[Number(index === 3)],
  }));
  expect(found).toEqual([
    `misspelt-flag c0 spec.template.spec.${JOIN_FLAGS}.max-pod`,
    `misspelt-flag c2 spec.template.spec.${JOIN_FLAGS}.max-pod`,
    `misspelt-flag c3 spec.template.spec.${JOIN_FLAGS}[1]`,
  ]);
});

test('clusters that share a kubeadm spec are each judged by their own Kubernetes version', () => {
  const pool = { kubeletArgs: { 'cloud-provider': 'vsphere' } };
  const found = findingsFor([pool, pool, pool], (index) => ({ kubernetesVersion: index === 1 ? '1.31.0' : '1.30.0' }));
  expect(found).toEqual([`refused-flag c1 spec.template.spec.${JOIN_FLAGS}.cloud-provider`]);
});

test('a fault in the settings of a rollout is reported for each pool that has it', () => {
  const stuck = { maxSurge: 0, maxUnavailable: 0 };
  expect(findingsFor([stuck, {}, stuck])).toEqual(
    ['c0', 'c2'].map((name) => `invalid-rollout ${name} spec.strategy.rollingUpdate.maxUnavailable`),
  );
});

test('a fleet with more different specs than are remembered loses no finding', () => {
  const isFaulty = (index: number) => index % 7 === 3;
  const pools = Array.from({ length: 80 }, (_, index) => ({
    kubeletArgs: { [isFaulty(index) ? 'max-pod' : 'max-pods']: `${index % 40}` },
  }));
  expect(findingsFor(pools).map((finding) => finding.split(' ')[1])).toEqual(
    pools.flatMap((_, index) => (isFaulty(index) ? `c${index}` : [])),
  );
});

test('JSON that is changed in place between two runs is judged anew', () => {
  const bundle = soundBundle();
  const rulesBroken = () => {
    const manifests = bundle.all.map((json) => Manifest._from({ json, target: { name: 'a' }, originOf: () => 'here' }));
    return runRules(ManifestSet._from(manifests)).findings.map(({ rule }) => rule);
  };
  const flags = { 'provider-id': '{{ .ProviderID }}', v: '7' };
  setFlags(bundle, bundle.poolKubeadm, JOIN_FLAGS, flags);
  expect(rulesBroken()).toEqual([]);
  flags['provider-id'] = 'none';
  expect(rulesBroken()).toEqual(['missing-provider-id']);
});
