import { ApiObject } from 'cdk8s';
import { Checks, Inventory } from '../../src';
import { programOf } from '../../src/checks/schema/cel/engine';
import { runCli } from '../../src/cli/main';
import { readText } from '../../src/files/text-file';
import { toYaml } from '../../src/files/yaml-writer';
import { OVER_BUDGET } from '../../src/kubernetes/cel';
import { addCluster, hostsNamed, newFleet, WIDGET_CRD_SPEC } from '../support/fleet';
import { scratchFile } from '../support/scratch';

const loops = (depth: number): string => (depth ? `[1,2,3,4,5,6,7,8].all(v${depth}, ${loops(depth - 1)})` : 'true');
const file = (...objects: object[]) => scratchFile('a.yaml', objects.map(toYaml).join('---\n'));

test('a stream without end is refused at the limit', () => {
  expect(() => readText('/dev/zero', 2 ** 20)).toThrow('limit of 1 MiB');
});

test('an inventory whose hosts merge shared variables is read', () => {
  const hosts = Array.from({ length: 3000 }, (_, index) => `    h${index}.example.com: { <<: *shared }\n`).join('');
  const text = `all:\n  vars: &shared { a: 1, b: 2, c: 3, d: 4, key: ${'k'.repeat(2000)} }\n  hosts:\n${hosts}`;
  expect(Inventory.fromFile(scratchFile('hosts.yaml', text)).group('all').addresses).toHaveLength(3000);
});

test.each([
  ['a pattern that backtracks', `'${'a'.repeat(60)}'.find('(a+)+b') == ''`],
  ['loops', loops(12)],
  ['loops whose error is absorbed', `${loops(12)} || true`],
  ['text that doubles', `['ab']${'.map(a, a + a)'.repeat(40)}.size() > 0`],
  ['lists that double', `[[1]]${'.map(a, [a, a])'.repeat(40)}.all(a, a == a)`],
])('CEL stops at its budget: %s', (_, expression) => {
  expect(programOf(expression)?.({})).toBe(OVER_BUDGET);
  expect(programOf(loops(3))?.({})).toBe(true);
});

test('a CRD rule and a selector past the budget count as not evaluated', () => {
  const openAPIV3Schema = { type: 'object', 'x-kubernetes-validations': [{ rule: loops(12) }] };
  const crd = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'widgets.example.com' },
    spec: { ...WIDGET_CRD_SPEC, versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }] },
  };
  const device = (kind: string, spec: object) => ({
    apiVersion: 'resource.k8s.io/v1',
    kind,
    metadata: { name: 'a' },
    spec,
  });
  const slice = device('ResourceSlice', {
    driver: 'gpu.example.com',
    nodeName: 'a',
    pool: { name: 'a', generation: 1, resourceSliceCount: 1 },
    devices: Array.from({ length: 100 }, (_, index) => ({ name: `gpu-${index}` })),
  });
  const exactly = { deviceClassName: 'gpu.example.com', selectors: [{ cel: { expression: loops(12) } }] };
  const claim = device('ResourceClaim', { devices: { requests: [{ name: 'a', exactly }] } });
  const widgets = Array.from({ length: 100 }, (_, index) => ({
    apiVersion: 'example.com/v1',
    kind: 'Widget',
    metadata: { name: `w${index}` },
  }));
  expect(runCli(['check', file(claim, ...widgets), '--provided', file(crd, slice)]).stdout).toContain(
    'Not evaluated: 2 CEL rules.',
  );
});

test('an inventory is rendered as often for many findings as for one', () => {
  const renderings = (count: number) => {
    const prod = addCluster(newFleet(), 'prod');
    for (const name of ['a', 'b']) prod.addWorkerPool(name, { hosts: hostsNamed('worker', count) });
    const inventories = prod.node
      .findAll()
      .filter(ApiObject.isApiObject)
      .filter(({ kind }) => kind === 'PreprovisionedInventory');
    const spies = inventories.map((each) => jest.spyOn(each, 'toJson'));
    expect(
      Checks.of(prod)
        .run()
        .filter(({ rule }) => rule === 'host-in-two-pools'),
    ).toHaveLength(count);
    return spies.map(({ mock }) => mock.calls.length);
  };
  expect(renderings(50)).toEqual(renderings(1));
});
