import { withNode } from '../../support/boot';
import { bootstrapData } from '../../support/boot/bootstrap-data';
import { RELEASES } from '../../support/control-plane';
import { EXAMPLES, objectsIn, synthExample } from '../../support/examples';

/** The objects of each cluster in the examples, with all of its example's pools. */
const clusters: { example: string; objects: any[] }[] = [];

beforeAll(() => {
  for (const example of EXAMPLES) {
    const all = objectsIn(synthExample(example));
    for (const cluster of all.filter(({ kind }) => kind === 'Cluster')) {
      clusters.push({ example, objects: [cluster, ...all.filter(({ kind }) => kind.startsWith('KubeadmCon'))] });
    }
  }
});

/** One of each group of items that have the same key. */
const distinct = <T>(items: T[], keyOf: (item: T) => unknown) => [
  ...new Map(items.map((item) => [JSON.stringify(keyOf(item)), item])).values(),
];

test.each(['1.30', '1.34'])(
  'every example boots on %s',
  async (minor) => {
    // A cluster's name and endpoint reach only its certificates and kubeconfigs, and ../examples.test.ts validates them.
    const settingsOf = ({ objects, pool }: { objects: any[]; pool?: number }) => {
      const { cluster, init, files } = bootstrapData(objects, RELEASES[minor], { pool });
      const rest = pool === undefined && { ...cluster, clusterName: '', controlPlaneEndpoint: '' };
      return [rest, init, files.filter(({ path }) => !path.includes('kube-vip'))];
    };
    const pools = clusters.flatMap((each) =>
      each.objects.filter(({ kind }) => kind === 'KubeadmConfigTemplate').map((_, pool) => ({ ...each, pool })),
    );
    expect(Math.min(clusters.length, pools.length)).toBeGreaterThan(4);
    for (const { example, objects } of distinct(clusters, settingsOf)) {
      expect({ example, ...(await withNode(minor, (node) => node.boot(objects))) }).toEqual({ example });
    }
    for (const { example, objects, pool } of distinct(pools, settingsOf)) {
      const refusal = await withNode(
        minor,
        async (node) => (await node.render(objects, { pool })) ?? node.loadKubelet(),
      );
      expect({ example, ...refusal }).toEqual({ example });
    }
  },
  1_800_000,
);
