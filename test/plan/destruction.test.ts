import { ControlPlaneEndpoint, type FleetApp, Hosts, Plan } from '../../src';
import { argoCd, flux } from '../support/fleet';
import { addresses, changesBetween, cluster, edited, headlines, machine, treeOf } from '../support/plan';
import { hosts, newStack } from '../support/stack';

const base = cluster();
const INVENTORY = 'PreprovisionedInventory prod-general';
const without = (...kept: number[]) => cluster({}, { hosts: hosts(...kept), replicas: 2, maxSurge: 1 });

describe('a host that leaves its inventory', () => {
  const lost = { conditions: [{ type: 'NodeHealthy', status: 'Unknown', reason: 'NodeConditionsFailed' }] };
  const unreachable = { conditions: [{ type: 'NodeHealthy', status: 'Unknown', reason: 'NodeInspectionFailed' }] };
  const pending = { ...machine('general', 29), spec: { clusterName: 'prod' } };

  test('is destructive, and is the only one named', () => {
    expect(changesBetween(base, without(22, 23))).toMatchObject([
      { impact: 'destructive', pool: 'general', hosts: addresses(21), fields: ['spec.hosts[0]'] },
    ]);
  });

  test.each([
    ['spare', 'safe', [machine('general', 22), machine('general', 23)]],
    ['dead', 'safe', [machine('general', 21, lost), machine('general', 22)]],
    ['in use', 'destructive', [machine('general', 21), machine('general', 22)]],
    ['out of reach', 'destructive', [machine('general', 21, unreachable), machine('general', 22)]],
    ['used by another pool', 'destructive', [machine('general', 22), machine('general', 23), machine('gpu', 21)]],
    ['not accounted for', 'destructive', [machine('general', 22)]],
    ['perhaps being taken', 'destructive', [machine('general', 22), machine('general', 23), pending]],
  ])('and is %s by the live machines is %s', (_, impact, machines) => {
    expect(headlines(changesBetween(base, without(22, 23), machines))).toEqual([`${impact} ${INVENTORY}`]);
    expect(changesBetween([...base, ...machines], without(22, 23))[0].impact).toBe(impact);
  });

  test('is known by a PreprovisionedMachine too', () => {
    const claim = (lastByte: number) => ({
      ...machine('general', lastByte),
      apiVersion: 'infrastructure.cluster.konvoy.d2iq.io/v1alpha1',
      kind: 'PreprovisionedMachine',
      spec: { address: `192.0.2.${lastByte}` },
    });
    expect(changesBetween(base, without(22, 23), [claim(21), claim(22)])[0].message).toContain('a machine runs');
    expect(changesBetween(base, without(22, 23), [claim(23), claim(22)])[0].impact).toBe('safe');
  });

  test('for another pool is a move, which only a spare survives', () => {
    const after = cluster({}, { hosts: hosts(22, 23), replicas: 2, maxSurge: 1 }, { gpu: { hosts: hosts(21) } });
    const changes = changesBetween(base, after);
    expect(headlines(changes)).toEqual([`destructive ${INVENTORY}`, 'safe MachineDeployment prod-gpu']);
    expect(changes[0].message).toContain('Moves 1 host to prod-gpu');
    expect(changesBetween(base, after, [machine('general', 21, lost), machine('general', 22)])[0].impact).toBe(
      'destructive',
    );
    expect(changesBetween(base, after, [machine('general', 22), machine('general', 23)])[0].impact).toBe('safe');
  });

  test('is not one that is spelt otherwise', () => {
    const [before, after] = ['2001:db8::1', '2001:DB8:0::1'].map((host) => cluster({}, { hosts: Hosts.of([host]) }));
    expect(headlines(changesBetween(before, after))).not.toContain(`destructive ${INVENTORY}`);
  });
});

test('a new host is destructive while a machine of a forgotten pool holds it', () => {
  const grown = cluster({}, { hosts: hosts(21, 22, 23, 41), spares: 2 });
  const withPool = cluster({}, {}, { a100: { hosts: hosts(41) } });
  for (const after of [grown, withPool]) {
    expect(changesBetween(base, after, [machine('gpu', 41)])).toMatchObject([
      { impact: 'destructive', hosts: addresses(41), message: expect.stringContaining('prod-gpu-41') },
    ]);
  }
  expect(headlines(changesBetween(base, grown, [machine('general', 41)]))).toEqual([`safe ${INVENTORY}`]);
});

test('a host that is copied into a second pool is destructive', () => {
  expect(changesBetween(base, cluster({}, {}, { gpu: { hosts: hosts(23, 41) } }))).toMatchObject([
    { impact: 'destructive', pool: 'gpu', hosts: addresses(23), message: expect.stringContaining('prod-general') },
  ]);
});

test('a new endpoint is destructive for every host', () => {
  const endpoint = ControlPlaneEndpoint.virtualIp('192.0.2.9', { networkInterface: 'eth0' });
  const changes = changesBetween(base, cluster({ endpoint }));
  expect(headlines(changes)).toEqual(['destructive Cluster prod', 'destructive PreprovisionedCluster prod']);
  expect(changes[0].hosts).toEqual(addresses(11, 12, 13, 21, 22, 23));
});

test.each([{ podCidrs: ['172.20.0.0/16'] }, { serviceCidrs: ['10.200.0.0/16'] }, { serviceDomain: 'example.com' }])(
  'a network with %j is destructive',
  (props) => expect(headlines(changesBetween(base, cluster(props)))).toEqual(['destructive Cluster prod']),
);

test('spelling out what holds anyway is safe', () => {
  const terse = edited(base, 'Cluster', ({ spec }) => delete spec.controlPlaneEndpoint);
  expect(headlines(changesBetween(terse, cluster({ serviceDomain: 'cluster.local' })))).toEqual(['safe Cluster prod']);
});

test('an unguarded pool or cluster is one destructive change, and a new one a safe one', () => {
  const larger = cluster({}, {}, { gpu: { hosts: hosts(41, 42) } });
  expect(changesBetween(larger, base)).toMatchObject([
    { impact: 'destructive', object: { kind: 'MachineDeployment' }, hosts: addresses(41, 42) },
  ]);
  expect(headlines(changesBetween(base, []))).toEqual(['destructive Cluster prod']);
  expect(headlines(changesBetween([], base))).toEqual(['safe Cluster prod']);
});

describe.each([
  ['Flux', flux()],
  ['Argo CD', argoCd()],
])('under %s', (_, delivery) => {
  const fleet = (pools: Record<string, object>, props: object = {}) =>
    treeOf((app: FleetApp) => {
      const stack = newStack({ namespace: 'prod', ...props }, app);
      for (const [name, pool] of Object.entries(pools)) stack.addWorkerPool(name, { hosts: hosts(21, 22), ...pool });
    }, delivery);
  const matters = (before: string, after: string) =>
    headlines(Plan.between(before, after).changes.filter(({ impact }) => impact !== 'safe'));
  const [guarded, released, bare] = [{ gpu: {} }, { gpu: { allowPrune: true } }, {}].map((pools) => fleet(pools));

  test('a guarded pool keeps running, and a released one does not', () => {
    expect(headlines(Plan.between(guarded, bare).changes)).toEqual(['no-effect MachineDeployment prod-gpu']);
    expect(headlines(Plan.between(released, bare).changes)).toEqual(['destructive MachineDeployment prod-gpu']);
  });

  test('lifting a guard is shown, and safe', () => {
    expect(Plan.between(guarded, released).changes).toMatchObject([
      { impact: 'safe', pool: 'gpu', message: expect.stringContaining('Loses its guard') },
    ]);
  });

  test('a renamed pool takes the hosts of the guarded one that keeps running', () => {
    expect(matters(guarded, fleet({ a100: {} }))).toEqual(['destructive MachineDeployment prod-gpu']);
  });

  test('a released cluster takes its guarded parts along', () => {
    const other = treeOf((app) => newStack({ clusterName: 'edge', controlPlane: { hosts: hosts(51) } }, app), delivery);
    expect(matters(guarded, other)).toEqual(['no-effect Namespace prod', 'no-effect Cluster prod']);
    expect(matters(fleet({ gpu: {} }, { allowPrune: true }), other)).toContain('destructive Cluster prod');
  });

  test('a cluster that changes its management cluster needs clusterctl move', () => {
    const { changes } = Plan.between(guarded, fleet({ gpu: {} }, { selfManaged: true }));
    expect(changes[0]).toMatchObject({ impact: 'destructive', message: expect.stringContaining('clusterctl move') });
  });
});

test('no guard holds against a deleted namespace', () => {
  const guard = { annotations: { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' } };
  const before = cluster({ namespace: 'prod' }).map((object) =>
    object.kind === 'Namespace' ? object : { ...object, metadata: { ...object.metadata, ...guard } },
  );
  expect(headlines(changesBetween(before, []))).toEqual(['destructive Namespace prod', 'destructive Cluster prod']);
});
