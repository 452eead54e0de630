import { ClusterApiVersion } from '../../src';
import { hosts, newStack, objectsOf } from '../support/stack';
import { describeUpstream } from '../support/upstream';
import { type ClusterApi, startClusterApi } from './support/cluster-api';
import { type Server, startServer } from './support/server';

describeUpstream('Cluster API', () => {
  let server: Server;
  let clusterApi: ClusterApi;
  beforeAll(async () => {
    server = await startServer();
    clusterApi = await startClusterApi(server);
  }, 900_000);

  function objects(
    namespace: string,
    clusterApiVersion: ClusterApiVersion,
    kubeletArgs = {},
    kubernetesVersion = '1.34.3',
  ) {
    const controlPlane = { hosts: hosts(11, 12, 13), externalEtcd: { endpoints: ['https://192.0.2.5:2379'] } };
    const stack = newStack({ namespace, clusterApiVersion, kubernetesVersion, controlPlane });
    stack.addWorkerPool('general', { hosts: hosts(21, 22), kubeletArgs });
    return [{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } }, ...objectsOf(stack)];
  }

  const hostOf = ({ spec }: any) => spec.providerID.split('/').pop();
  const ALL_HOSTS = ['192.0.2.11', '192.0.2.12', '192.0.2.13', '192.0.2.21', '192.0.2.22'];

  test.concurrent.each([
    ['first', ClusterApiVersion.V1BETA1],
    ['second', ClusterApiVersion.V1BETA2],
  ])(
    'the %s cluster, in %s, gets a machine on each host, and a worker setting replaces only workers',
    async (namespace, version) => {
      const cluster = { name: 'prod', namespace };
      expect(await clusterApi.apply(objects(namespace, version))).toEqual([]);
      const before = await clusterApi.ready(cluster);
      expect(before.map(hostOf).sort()).toEqual(ALL_HOSTS);

      expect(await clusterApi.apply(objects(namespace, version, { 'max-pods': '200' }))).toEqual([]);
      const outdated = await clusterApi.outdated(cluster);
      expect(new Set(outdated.map(({ metadata }) => metadata.labels['cluster.x-k8s.io/deployment-name']))).toEqual(
        new Set(['prod-general']),
      );
      expect((await clusterApi.ready(cluster)).map(hostOf).sort()).toEqual(ALL_HOSTS);
      const deleted = server.deletions().map(({ uid }) => uid);
      const replaced = before.filter(({ metadata }) => deleted.includes(metadata.uid));
      expect(replaced.map(hostOf).sort()).toEqual(['192.0.2.21', '192.0.2.22']);

      await clusterApi.pause(cluster);
      const skipping = objects(namespace, version, {}, '1.36.0').filter(({ kind }) => kind === 'KubeadmControlPlane');
      expect(await clusterApi.apply(skipping)).toMatchObject([
        { message: expect.stringMatching(/admission webhook.*spec\.version/) },
      ]);
    },
    900_000,
  );
});
