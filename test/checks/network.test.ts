import { FleetApp, ControlPlaneEndpoint, PreprovisionedClusterStack } from '../../src';
import { adopted, bundleOf } from '../adopt/adopted';
import { calico, kubeObject, yamlFile } from '../support/addon-objects';
import { findingsIn } from '../support/manifests';
import { changesBetween, cluster, copyOf, headlines, machine } from '../support/plan';
import { hosts, objectsOf } from '../support/stack';

const pool = kubeObject('metallb.io/v1beta1', 'IPAddressPool', 'lb', {
  metadata: { namespace: 'metallb-system' },
  spec: { addresses: ['192.0.2.30/31'] },
});

type Site = [name: string, network: string | undefined, workers: number[], controlPlane?: number];

function fleet(...sites: Site[]) {
  const app = new FleetApp();
  const stacks = sites.map(([name, network, workers, first = 11]) => {
    const stack = new PreprovisionedClusterStack(app, name, {
      network,
      kubernetesVersion: '1.34.3',
      endpoint: ControlPlaneEndpoint.virtualIp(`192.0.2.${first - 1}`, { networkInterface: 'eth0' }),
      ssh: { user: 'konvoy' },
      controlPlane: { hosts: hosts(first, first + 1) },
    });
    stack.addWorkerPool('general', { hosts: hosts(...workers), replicas: 1 });
    if (first === 11) stack.addAddon('a', { manifests: [yamlFile(calico(), pool)] });
    return stack;
  });
  return copyOf(objectsOf(stacks[0]));
}

const errors = (objects: any[], provided: any[] = []) =>
  [
    ...new Set(findingsIn(objects, { provided }).flatMap(({ severity, rule }) => (severity === 'error' ? rule : []))),
  ].sort();

test.each<[string | undefined, string | undefined, boolean]>([
  ['north', 'north', true],
  [undefined, undefined, true],
  ['north', 'south', false],
  ['north', undefined, false],
])('addresses in the networks %s and %s clash: %s', (a, b, clash) => {
  const twins = errors(fleet(['a', a, [21]], ['b', b, [21]]));
  expect(twins).toEqual(clash ? ['endpoint-used-twice', 'host-in-two-pools', 'metallb-overlap'] : []);
  const neighbours = errors(fleet(['a', a, [21]], ['b', b, [10, 30], 61]));
  expect(neighbours).toEqual(clash ? ['metallb-range', 'virtual-ip-is-host'] : []);
});

test('a host in two pools of one site is still found', () => {
  expect(errors(fleet(['a', 'north', [21]], ['b', 'south', [11]]))).toEqual(['host-in-two-pools']);
});

test("a provided cluster's hosts are in its own network", () => {
  const beside = (network: string) => errors(fleet(['a', 'north', [21]]), fleet(['b', network, [21], 61]));
  expect([beside('north'), beside('south')]).toEqual([['host-in-two-pools'], []]);
});

test('naming the network is one safe change', () => {
  expect(headlines(changesBetween(cluster(), cluster({ network: 'north' })))).toEqual(['safe Cluster prod']);
});

describe('a plan', () => {
  const messages = (before: any[], after: any[], machines?: any[]) =>
    changesBetween(before, after, machines)
      .map(({ message }) => message)
      .join();

  test.each([
    ['north', 'north', 'north', true],
    [undefined, 'north', 'north', true],
    ['north', 'north', 'south', false],
  ])('from %s to %s sees a move to a pool in %s: %s', (was, is, other, isMove) => {
    const before = fleet(['a', was, [21, 22]], ['b', was && other, [41], 61]);
    const after = fleet(['a', is, [22]], ['b', other, [41, 21], 61]);
    expect(messages(before, after).includes('Moves 1 host')).toBe(isMove);
  });

  test.each([
    ['north', true],
    ['south', false],
  ])('sees that a new cluster in %s takes hosts: %s', (network, takes) => {
    const after = fleet(['a', 'north', [21]], ['b', network, [21]]);
    expect(messages(fleet(['a', undefined, [21]]), after).includes('Takes hosts')).toBe(takes);
  });

  test.each([
    ['north', true],
    ['south', false],
  ])('sees that a host in %s has a live machine: %s', (network, takes) => {
    const sites = (...workers: number[]) => fleet(['prod', 'north', [21]], ['b', network, workers, 61]);
    expect(messages(sites(41), sites(41, 42), [machine('gpu', 42)]).includes('Takes hosts')).toBe(takes);
  });
});

test('adopt gives the prop', () => {
  const { source } = adopted(bundleOf(cluster({ network: 'north' })));
  expect(source).toContain("network: 'north'");
  expect(source).not.toContain('JsonPatch');
});
