import { type ApiObject, Testing } from 'cdk8s';
import { join } from 'node:path';
import { olm_v1alpha1 as olm, preprovisioned_v1alpha1 as konvoy, resource_v1alpha2 as dra } from '../../../src';
import { accepted, useControlPlane } from '../../support/control-plane';
import { scratchFile } from '../../support/scratch';
import { describeUpstream, upstream } from '../../support/upstream';
import { SERVER_1_30 } from './servers';

const chart = Testing.chart();
const machine = {
  address: '192.0.2.21',
  bootstrapped: true,
  inventoryRef: { name: 'pool', namespace: 'default' },
  overrideRef: { name: 'overrides' },
  providerId: 'preprovisioned:////192.0.2.21',
};

/** Each object, with a change to its spec. */
const CASES: [ApiObject, object][] = [
  [
    new konvoy.PreprovisionedCluster(chart, 'cluster', {
      spec: { controlPlaneEndpoint: { host: '192.0.2.10', port: 6443 }, virtualIp: { interface: 'eth0' } },
    }),
    { virtualIP: { interface: 'bond0' } },
  ],
  [
    new konvoy.PreprovisionedInventory(chart, 'inventory', {
      spec: {
        hosts: [{ address: '192.0.2.21' }],
        sshConfig: { port: 22, user: 'konvoy', privateKeyRef: { name: 'key', namespace: 'default' } },
      },
    }),
    { hosts: [{ address: '192.0.2.22' }] },
  ],
  [new konvoy.PreprovisionedMachine(chart, 'machine', { spec: machine }), { bootstrapped: false }],
  [
    new konvoy.PreprovisionedMachineTemplate(chart, 'template', { spec: { template: { spec: machine } } }),
    { template: { spec: { address: '192.0.2.22' } } },
  ],
  [
    new olm.ClusterExtension(chart, 'extension', {
      spec: {
        channel: 'stable',
        installNamespace: 'argocd',
        packageName: 'argocd-operator',
        preflight: { crdUpgradeSafety: { disabled: true } },
        serviceAccount: { name: 'installer' },
        version: '0.6.0',
      },
    }),
    { version: '>=0.7.0' },
  ],
  [
    new dra.PodSchedulingContext(chart, 'context', { spec: { potentialNodes: ['a', 'b'], selectedNode: 'a' } }),
    { selectedNode: 'b' },
  ],
];

describeUpstream('an L1 object on Kubernetes 1.30', () => {
  const server = useControlPlane(SERVER_1_30);
  beforeAll(() => server.installCrds([join(__dirname, '../../../crds'), upstream('olm/crds/v1alpha1')]));

  test.each(CASES.map(([l1, change]) => [l1.kind, l1.toJson(), change]))(
    '%s is created, read, listed, patched and deleted',
    async (kind, json, change) => {
      accepted(await server.create(json));
      expect(accepted(await server.get(json))).toMatchObject(json);
      expect(accepted(await server.list(json))).toMatchObject({ kind: `${kind}List`, items: [{ spec: json.spec }] });
      expect(accepted(await server.patch(json, { spec: change })).spec).toMatchObject(change);
      accepted(await server.delete(json));
      expect((await server.get(json)).status).toBe(404);
    },
  );

  test('a List is one document that kubectl applies', async () => {
    const list = new konvoy.PreprovisionedMachineList(chart, 'list', {
      items: ['a', 'b'].map((name) => ({ metadata: { name }, spec: machine })),
    });
    const file = scratchFile('list.json', JSON.stringify(list.toJson()));
    expect(await server.kubectl('apply', '--validate=strict', '-f', file)).toMatchObject({ status: 0, stderr: '' });
    const { items } = accepted(await server.list(list.toJson().items[0]));
    expect(items.map((item: any) => [item.metadata.name, item.spec.providerID])).toEqual([
      ['a', machine.providerId],
      ['b', machine.providerId],
    ]);
  });
});
