import { App } from 'cdk8s';
import {
  Checks,
  ControlPlaneEndpoint,
  Hosts,
  Inventory,
  NodeFile,
  PreprovisionedClusterStack,
  SshKey,
} from '../../src';
import { scratchFile } from '../support/scratch';
import { hosts, newStack, stackWithEveryProp } from '../support/stack';

const stack = (props: any) => newStack(props);
const untyped = (value: unknown): any => value;
const withPool = (options: object) => {
  const prod = newStack();
  prod.addWorkerPool('gpu', { hosts: hosts(21, 22), ...options });
  return prod;
};
const findingsOf = (prod: PreprovisionedClusterStack) =>
  Checks.of(prod)
    .run()
    .filter(({ rule }) => rule !== 'no-cni');
const inventory = () => Inventory.fromFile(scratchFile('hosts.csv', 'address,rack\n192.0.2.21,1\n'));
const manifest = () => scratchFile('a.yaml', 'apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n');

describe('a prop that nothing reads', () => {
  test.each<[string, string, () => PreprovisionedClusterStack]>([
    ['podCidr', 'podCidrs', () => stack({ podCidr: ['172.16.0.0/16'] })],
    ['controlPlane.replica', 'replicas', () => stack({ controlPlane: { hosts: hosts(11, 12, 13), replica: 1 } })],
    ['podSubnet', 'podCidrs', () => stack({ podSubnet: '172.16.0.0/16' })],
    ['labels', 'nodeLabels', () => withPool({ labels: { rack: 'a' } })],
    [
      'options.mode in files[0]',
      'permissions',
      () => withPool({ files: [NodeFile.fromText('/a', 'a', untyped({ mode: '0600' }))] }),
    ],
    ['spare', 'spares', () => withPool({ spare: 1 })],
    ['taints[0].efect', 'effect', () => withPool({ taints: [{ key: 'gpu', efect: 'NoExecute' }] })],
    [
      'options.prot in endpoint',
      'port',
      () => stack({ endpoint: ControlPlaneEndpoint.loadBalancer('example.com', untyped({ prot: 443 })) }),
    ],
    [
      'options.permission in files[0]',
      'permissions',
      () => withPool({ files: [NodeFile.fromText('/a', 'a', untyped({ permission: '0700' }))] }),
    ],
    [
      'stratgy',
      'strategy',
      () => {
        const prod = newStack();
        prod.addAddon('a', untyped({ manifests: [manifest()], stratgy: 'ApplyOnce' }));
        return prod;
      },
    ],
  ])('%s is one error that suggests %s', (path, similar, make) => {
    expect(findingsOf(make())).toMatchObject([
      {
        rule: 'unknown-prop',
        severity: 'error',
        message: `There is no prop ${path}, so it has no effect.`,
        fix: `Did you mean ${similar}?`,
      },
    ]);
  });

  test("a subclass's own props can be suppressed, and no real prop is unknown", () => {
    const prod = stack({ team: 'platform' });
    expect(findingsOf(prod)).toHaveLength(1);
    Checks.of(prod).suppress('unknown-prop', 'The subclass reads team.');
    expect(findingsOf(prod)).toEqual([]);
    expect(findingsOf(stackWithEveryProp()).map(({ rule }) => rule)).not.toContain('unknown-prop');
  });
});

test.each<[string, () => unknown]>([
  ['prod: The props must be an object', () => new PreprovisionedClusterStack(new App(), 'prod', untyped(undefined))],
  ['A pool needs a name', () => newStack().addWorkerPool(untyped({ hosts: hosts(21) }), untyped(undefined))],
  ['prod: proxy must be an object, such as { url: ... }.', () => stack({ proxy: 'http://proxy.example.com' })],
  ['prod: proxy.url must be a string.', () => stack({ proxy: { httpUrl: 'http://proxy.example.com' } })],
  ['prod: proxy.noProxy must be a list.', () => stack({ proxy: { url: 'http://example.com', noProxy: 'a,b' } })],
  ['prod: registryMirrors must be a list.', () => stack({ registryMirrors: { 'docker.io': 'https://example.com' } })],
  ['prod: overrides must be an object', () => stack({ overrides: 'prod-overrides' })],
  ['prod: clusterApiVersion must be "v1beta1" or "v1beta2".', () => stack({ clusterApiVersion: 'V1BETA2' })],
  ['prod: allowPrune must be true or false', () => stack({ allowPrune: 'false' })],
  ['prod: management must be a cluster', () => stack({ management: 'hub' })],
  ['prod: pool gpu: drainTimeout must be a Duration', () => withPool({ drainTimeout: '20m' })],
  ['prod: pool gpu: files[0] must be a NodeFile', () => withPool({ files: [{ path: '/a', content: '' }] })],
  ['prod: pool gpu: kubeletArgs must be an object', () => withPool({ kubeletArgs: ['--max-pods=200'] })],
  ['prod: pool gpu: machineTemplateName must be an object', () => withPool({ machineTemplateName: 'old' })],
  ['prod: addon cni: manifests must be a list.', () => newStack().addAddon('cni', untyped({ manifests: 'a.yaml' }))],
  ['nothing is downloaded', () => newStack().addAddon('cni', { manifests: ['https://example.com/cni.yaml'] })],
  ['options must be an object, such as { port: ... }', () => ControlPlaneEndpoint.loadBalancer('a', untyped(443))],
  ['The file /a: text must be a string.', () => NodeFile.fromText('/a', untyped(undefined))],
  ['options.remoteKey must be a string.', () => SshKey.fromExternalSecret(untyped({ storeName: 'vault' }))],
  ['Hosts.of takes one list', () => Hosts.of(untyped('192.0.2.11'))],
  ['without() takes Hosts', () => hosts(21).without(untyped(['192.0.2.21']))],
  ['takes the value as a string', () => inventory().group('all').where('rack', untyped(1))],
  ['there is no group undefined', () => inventory().group(untyped(undefined))],
  ['Save its sheet as CSV', () => Inventory.fromFile('hosts.xlsx')],
])('a call that cannot mean anything says: %s', (message, call) => expect(call).toThrow(message));

test('a filter that leaves a pool no host is an error, unless the pool asks for no machine', () => {
  const none = inventory().group('all').where('rack', '2');
  expect(findingsOf(withPool({ hosts: none }))).toMatchObject([{ rule: 'empty-pool', severity: 'error' }]);
  expect(findingsOf(withPool({ hosts: none, replicas: 0 }))).toEqual([]);
});

test("a control plane's bad taint is reported once, though init and join both have it", () => {
  const prod = newStack({ controlPlane: { hosts: hosts(11, 12, 13), taints: [{ key: 'a=b' }] } });
  expect(findingsOf(prod)).toMatchObject([{ rule: 'invalid-taint' }]);
});
