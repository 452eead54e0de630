import { Duration } from 'cdk8s';
import { join } from 'node:path';
import { ClusterApiVersion } from '../../../src';
import { useControlPlane } from '../../support/control-plane';
import { PROJECT } from '../../support/examples';
import { kubeadmConfigs, kubeadmObjections } from '../../support/kubeadm';
import { expectRoundTrip } from '../../support/round-trip';
import { newStack, objectsOf, stackWithEveryProp } from '../../support/stack';
import { describeUpstream, upstream } from '../../support/upstream';

const VERSIONS = [
  { clusterApiVersion: ClusterApiVersion.V1BETA1, release: 'v1.10.10', own: {} },
  {
    clusterApiVersion: ClusterApiVersion.V1BETA2,
    release: 'v1.14.0',
    own: { certificateValidity: Duration.days(400) },
  },
];
const externalEtcd = {
  endpoints: ['https://192.0.2.5:2379'],
  caPath: '/a.crt',
  certificatePath: '/b.crt',
  keyPath: '/b.key',
};

describe.each(VERSIONS)('on Cluster API $release', ({ clusterApiVersion, release, own }) => {
  const clusters = () =>
    [
      stackWithEveryProp({ clusterApiVersion }, own),
      stackWithEveryProp({ clusterApiVersion }, { externalEtcd, etcdArgs: undefined, taints: [] }),
      newStack({ clusterApiVersion }),
    ].map(objectsOf);

  describeUpstream('a real API server', () => {
    const plane = useControlPlane();

    test('stores a cluster with every prop, and one with none, whole', async () => {
      await plane.installCrds([upstream('capi', release), join(PROJECT, 'crds')]);
      const objects = clusters().flat();
      expect(objects.filter(({ kind }) => kind === 'MachineHealthCheck')).toHaveLength(4);
      for (const object of objects) await expectRoundTrip(plane, object);
    });
  });

  test('kubeadm accepts their settings', () => {
    const configs = clusters().flatMap(kubeadmConfigs);
    expect(configs).toHaveLength(10);
    expect(kubeadmObjections(configs)).toEqual([]);
  });
});

test('kubeadm does judge these configs', () => {
  const configs = kubeadmConfigs(objectsOf(newStack({ serviceCidrs: ['10.96.0.0/11'] })));
  expect(kubeadmObjections(configs)).toEqual([expect.stringContaining('serviceSubnet')]);
});
